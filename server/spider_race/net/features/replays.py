"""The replay of a race whose deal is public."""

import asyncio

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from ...live.rooms import unchanged
from ...race.names import clean_code
from ...race.replay import replay_of, require_public
from ...store.rooms import Snapshot
from ..responses import json_response
from ..site import Site


def install(site: Site) -> None:
    # The largest replay has a third of a million actions: make them off the event loop, and one at a time.
    turn = asyncio.Lock()

    async def get_replay(request: Request) -> Response:
        room, logs = await read_ended(site, request.state.address, request.path_params["code"])
        now = site.hub.clock.now()
        require_public(room, now)
        async with turn:
            body = await asyncio.to_thread(lambda: msgspec.json.encode(replay_of(room, logs, now)))
        name = f'inline; filename="spider-race-{room.code}.json"'
        return json_response(msgspec.Raw(body), headers={"content-disposition": name})

    site.route("/api/rooms/{code}/replay", get_replay)


async def read_ended(site: Site, address: str, code: str) -> Snapshot:
    """A room, finished first if its time is up and the due work has not come to it yet."""
    with site.guessing(address):
        room, _ = snapshot = await site.hub.rooms.read(clean_code(code))
    if room.phase != "finished" and room.ends_at is not None and site.hub.clock.now() >= room.ends_at:
        return await site.hub.rooms.change(room.code, unchanged, fresh=True)
    return snapshot
