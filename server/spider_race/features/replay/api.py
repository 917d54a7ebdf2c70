"""The replay of a race whose deal is public."""

import math
from typing import Annotated

from cachetools import LRUCache

from ...live.compute import Lane
from ...net.call import Call
from ...net.endpoint import Answer
from ...race import log
from ...race.replay import require_public
from ...race.replay.document import Replay
from ...store.rooms import Snapshot
from .rules import replay_file

_FEW_ACTIONS = 600
_MOST_KEPT_MB = 32


def _whole_mb(body: bytes) -> int:
    return math.ceil(len(body) / 2**20)


class ReplayEncoder:
    """Encodes replays, and keeps the newest for a crowd. A long one is made in a worker process."""

    def __init__(self, workers: Lane) -> None:
        self._workers = workers
        self._kept: LRUCache[tuple[object, ...], bytes] = LRUCache(_MOST_KEPT_MB, getsizeof=_whole_mb)

    async def encoded(self, snapshot: Snapshot, asker: Call) -> bytes:
        room, logs = snapshot
        require_public(room, asker.hub.clock.now())
        names = await asker.hub.rooms.names(room)
        key = (room.code, room.version, room.changed_at, *names.values())
        if body := self._kept.get(key):
            return body
        actions = sum(map(log.length, logs.values()))
        asker.limits.work.spend(asker.address, actions)
        if actions <= _FEW_ACTIONS:
            body = replay_file(room, logs, names)
        else:
            body = await self._workers.run(replay_file, room, logs, names)
        if _whole_mb(body) <= _MOST_KEPT_MB:
            self._kept[key] = body
        return body


async def get_replay(encoder: ReplayEncoder, call: Call) -> Annotated[bytes, Answer(shape=Replay)]:
    """The replay of a race whose deal is public."""
    snapshot = await call.read_room(call.path["code"])
    call.name_file(f"spider-race-{snapshot.room.code}.json", "inline")
    return await encoder.encoded(snapshot, call)
