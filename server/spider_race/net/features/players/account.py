"""What only a player may do with their own data. Secrets travel in the Authorization header, and in no URL."""

import asyncio

import segno
from msgspec import Raw, json, to_builtins
from msgspec.structs import asdict
from starlette.requests import Request
from starlette.responses import Response

from ....game.refusal import Refusal
from ....live.careers import Careers
from ....live.hub import Hub
from ....race import course, log
from ....race.room import SUIT_COUNTS
from ....store import history, players
from ....store.ratings import Ratings
from ...query import bearer, link_base
from ...responses import json_response
from ...site import Site
from . import profile

MOST_EXPORTED_ACTIONS = 50_000  # the rest can be had race by race, as replays


async def signed(request: Request) -> tuple[Hub, str, str]:
    """The hub, the player who asks, and their token."""
    hub, token = request.state.site.hub, bearer(request)
    if token is None:
        raise Refusal("bad_token", "This route needs the header `Authorization: Bearer TOKEN`.")
    return hub, (await players.by_token(hub.store, token)).id, token


async def get_me(request: Request) -> Response:
    hub, player, _ = await signed(request)
    fields = await profile.fields_of(hub, player)
    return json_response(await profile.profile(hub, player, fields) | {"devices": len(players.tokens_in(fields))})


async def delete_me(request: Request) -> Response:
    hub, player, _ = await signed(request)
    await Careers(hub).delete(player)
    return json_response({"deleted": player})


async def delete_other_devices(request: Request) -> Response:
    hub, player, token = await signed(request)
    await players.keep_only(hub.store, player, token)
    return json_response({"devices": 1})


async def post_link(request: Request) -> Response:
    hub, player, token = await signed(request)
    secret, expires_at = await players.new_link(hub.store, player, token, hub.clock.now())
    url = f"{link_base(request)}link#{secret}"  # a browser sends no fragment to any server
    qr = segno.make_qr(url, error="m").svg_data_uri(scale=5, border=3, light="white")
    return json_response({"secret": secret, "url": url, "qr": qr, "expires_at": expires_at})


async def use_link(request: Request) -> Response:
    site: Site = request.state.site
    with site.guessing(request.state.address):
        player, token = await players.use_link(site.hub.store, bearer(request) or "", site.hub.clock.now())
    return json_response({"player": player.id, "name": player.name, "token": token})


async def get_export(request: Request) -> Response:
    hub, player, _ = await signed(request)
    request.state.site.limits.rooms.spend(request.state.address)  # it reads up to 200 rooms
    fields = await profile.fields_of(hub, player)
    data = await profile.profile(hub, player, fields)
    data |= {
        "format": "spider-race-player/1",
        "exported_at": hub.clock.now(),
        "tokens": [{"since": at} for at in sorted(players.tokens_in(fields).values())],
        "ratings": [{"suits": suits, **asdict(await Ratings(hub.store, suits).of(player))} for suits in SUIT_COUNTS],
        "races": (await profile.races(hub, player, 0, history.MOST_RACES, own=True))["races"],
    }
    allowance = MOST_EXPORTED_ACTIONS
    for race in data["races"]:  # one at a time, so that races on this process go on between them
        fits = race["replay"] == "ready" and race["seq"] <= allowance
        race["actions"] = await _actions(hub, race["code"], player) if fits else None
        allowance -= race["seq"] if fits else 0
    for part in await asyncio.gather(*(hook(player) for hook in hub.player_hooks.export)):
        data |= part
    return json_response(data, headers={"content-disposition": 'attachment; filename="spider-race.json"'})


async def _actions(hub: Hub, code: str, player: str) -> Raw | None:
    snapshot = await hub.rooms.records.read(code)
    if snapshot is None:
        return None
    played = course.played(*snapshot, hub.clock.now()).get(player, b"")
    return Raw(json.encode([{"ms": entry.ms, **to_builtins(entry.action)} for entry in log.entries(played)]))
