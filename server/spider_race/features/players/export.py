"""All that the site keeps of a player, as one file."""

import asyncio
from typing import Any

from msgspec import Raw, json, to_builtins
from msgspec.structs import asdict

from ...live.hub import Hub
from ...live.slices import slices_of_log
from ...race import course, log
from ...store import tokens
from ...store.archive.files import RaceLost
from . import profile
from . import store as history
from .views import TokenAge

MOST_ACTIONS = 50_000  # the rest can be had race by race, as replays


async def export(hub: Hub, player: str, fields: dict[str, str]) -> tuple[dict[str, Any], int]:
    """The data, and how many actions were gone through for it."""
    data: dict[str, Any] = {
        **await profile.profile(hub, player, fields),
        "format": "spider-race-player/1",
        "exported_at": hub.clock.now(),
        "seen_at": int(fields.get("seen", fields["created"])),
        "tokens": [TokenAge(at) for at in sorted(tokens.among(fields).values())],
        "races": list(map(asdict, (await profile.races(hub, player, 0, history.MOST_RACES, own=True)).races)),
    }
    allowance = MOST_ACTIONS
    for race in data["races"]:  # one at a time, so that races on this process go on between them
        fits = race["replay"] == "ready" and race["seq"] <= allowance
        race["actions"] = await _actions(hub, race["code"], player) if fits else None
        allowance -= race["seq"] if fits else 0
    await asyncio.gather(*(feature.export(player, data) for feature in hub.features if feature.export))
    return data, MOST_ACTIONS - allowance


async def _actions(hub: Hub, code: str, player: str) -> Raw | None:
    try:
        snapshot = await hub.rooms.records.read(code)
    except RaceLost:
        return None
    if snapshot is None:
        return None
    played = course.played(*snapshot, hub.clock.now()).get(player, b"")
    actions: list[Raw] = []
    async for some in slices_of_log(hub.tasks, played):
        actions += (Raw(json.encode({"ms": entry.ms, **to_builtins(entry.action)})) for entry in log.entries(some))
    return Raw(json.encode(actions))
