"""The replay of a race whose deal is public."""

from typing import Annotated

from ...live.compute import Lane
from ...net.call import Call
from ...net.endpoint import Answer
from ...race import log
from ...race.replay import require_public
from ...race.replay.document import Replay
from ...store.rooms import Snapshot
from .rules import replay_file

_FEW_ACTIONS = 600
_MOST_KEPT, _MOST_KEPT_BYTES = 16, 32 * 2**20


class ReplayEncoder:
    """Encodes replays, and keeps the newest for a crowd. A long one is made in a worker process."""

    def __init__(self, workers: Lane) -> None:
        self._workers = workers
        self._kept: dict[tuple[object, ...], bytes] = {}

    async def encoded(self, snapshot: Snapshot, asker: Call) -> bytes:
        room, logs = snapshot
        require_public(room, asker.hub.clock.now())
        names = await asker.hub.rooms.names(room)
        key = (room.code, room.version, room.changed_at, *names.values())
        if key in self._kept:
            return self._keep(key, self._kept[key])
        actions = sum(map(log.length, logs.values()))
        asker.limits.work.spend(asker.address, actions)
        if actions <= _FEW_ACTIONS:
            return self._keep(key, replay_file(room, logs, names))
        return self._keep(key, await self._workers.run(replay_file, room, logs, names))

    def _keep(self, key: tuple[object, ...], body: bytes) -> bytes:
        self._kept.pop(key, None)
        self._kept[key] = body
        while len(self._kept) > _MOST_KEPT or sum(map(len, self._kept.values())) > _MOST_KEPT_BYTES:
            del self._kept[next(iter(self._kept))]
        return body


async def get_replay(encoder: ReplayEncoder, call: Call) -> Annotated[bytes, Answer(shape=Replay)]:
    """The replay of a race whose deal is public."""
    snapshot = await call.read_room(call.path["code"])
    call.name_file(f"spider-race-{snapshot.room.code}.json", "inline")
    return await encoder.encoded(snapshot, call)
