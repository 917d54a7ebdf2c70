"""The replay of a race whose deal is public."""

import asyncio

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from ...game.refusal import Refusal
from ...live.rooms import unchanged
from ...race import log
from ...race.names import clean_code
from ...race.replay import replay_of, require_public
from ...store.rooms import Snapshot
from ..responses import json_response
from ..site import Site

_FEW_ACTIONS = 1000
_MOST_WAITING = 32
_MOST_KEPT, _MOST_KEPT_BYTES = 16, 16 * 2**20


class _Encoder:
    """Encodes replays, and keeps the newest for a crowd. A long one is made off the event loop, one at a time."""

    def __init__(self) -> None:
        self._turn, self._waiting = asyncio.Lock(), 0
        self._kept: dict[tuple[str, int, int], bytes] = {}

    async def encoded(self, snapshot: Snapshot, now: int) -> bytes:
        def encode() -> bytes:
            return msgspec.json.encode(replay_of(*snapshot, now))

        room, logs = snapshot
        require_public(room, now)
        key = (room.code, room.version, room.changed_at)
        if key in self._kept or sum(map(log.length, logs.values())) <= _FEW_ACTIONS:
            return self._keep(key, self._kept.get(key) or encode())
        if self._waiting >= _MOST_WAITING:
            raise Refusal("server_full", "The server is busy with other long replays. Try again in a moment.")
        self._waiting += 1
        try:
            async with self._turn:
                return self._keep(key, self._kept.get(key) or await asyncio.to_thread(encode))
        finally:
            self._waiting -= 1

    def _keep(self, key: tuple[str, int, int], body: bytes) -> bytes:
        self._kept.pop(key, None)
        self._kept[key] = body
        while len(self._kept) > _MOST_KEPT or sum(map(len, self._kept.values())) > _MOST_KEPT_BYTES:
            del self._kept[next(iter(self._kept))]
        return body


def install(site: Site) -> None:
    encoder = _Encoder()

    async def get_replay(request: Request) -> Response:
        snapshot = await read_ended(site, request.state.address, request.path_params["code"])
        body = await encoder.encoded(snapshot, site.hub.clock.now())
        name = f'inline; filename="spider-race-{snapshot.room.code}.json"'
        return json_response(msgspec.Raw(body), headers={"content-disposition": name})

    site.route("/api/rooms/{code}/replay", get_replay)


async def read_ended(site: Site, address: str, code: str) -> Snapshot:
    """A room, finished first if its time is up and the due work has not come to it yet."""
    with site.guessing(address):
        room, _ = snapshot = await site.hub.rooms.read(clean_code(code))
    if room.phase != "finished" and room.ends_at is not None and site.hub.clock.now() >= room.ends_at:
        return await site.hub.rooms.change(room.code, unchanged, fresh=True)
    return snapshot
