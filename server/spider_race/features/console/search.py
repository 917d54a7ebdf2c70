"""Finds players and rooms by whatever the operator has: a part of a name, an id, a code or a link."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from ...live.hub import Hub
from ...live.operator import MOST_FOUND
from ...net.call import Call
from ...net.operators import AtConsole
from ...race.links import codes_in
from ...race.names import fold
from ...race.view import RoomView
from ...store import players

_ID = re.compile(rf"\b{players.ID.pattern}\b")


class _Search(Struct):
    text: Annotated[str, Meta(max_length=300)] = ""
    banned: bool = False  # only those who are


class FoundPlayer(Struct):
    player: str
    name: str
    bot: bool
    banned: bool


class Findings(Struct):
    players: list[FoundPlayer]
    rooms: list[RoomView]
    more: bool  # the search stopped before it had seen everyone


async def find(call: Call, operator: AtConsole, query: _Search) -> Findings:
    """Players by id, link or a part of their name, and rooms by code or link."""
    store, part = call.hub.store, _folded(query.text)
    found = await players.names(store, _ID.findall(part))
    more = False
    if not found and (part or query.banned):
        found, more = await operator.search(
            lambda each: part in _folded(each.name) and (each.banned or not query.banned)
        )
    rows = [FoundPlayer(player, *each) for player, each in found.items()]
    rows.sort(key=lambda row: (_folded(row.name) != part, _folded(row.name), row.player))
    return Findings(rows[:MOST_FOUND], await _rooms(call.hub, query.text), more)


def _folded(text: str) -> str:
    return " ".join(fold(text).split())


async def _rooms(hub: Hub, text: str) -> list[RoomView]:
    snapshots = [await hub.rooms.records.read(code) for code in codes_in(text)]
    return [await hub.rooms.view(snapshot) for snapshot in snapshots if snapshot]
