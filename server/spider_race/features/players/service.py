"""Writes finished races into their players' histories, and deletes players."""

import asyncio

from ...live.hub import Hub
from ...race.room import Seat
from ...store import players
from ...store.rooms import Snapshot
from . import store as history
from .rules import raced


async def note_race(hub: Hub, snapshot: Snapshot) -> None:
    """A rated race joins the history only when it is rated, which may be days later. Its racers last from now on."""
    room, logs = snapshot

    async def note(seat: Seat) -> None:
        await players.keep(hub.store, seat.player)
        await players.note_visit(hub.store, seat.player, hub.clock.now())  # A program may race for weeks on one socket.
        if not (room.policy.rated or room.carried_off or room.played_on_from(logs.get(seat.player, b""))):
            await history.add(hub.store, seat.player, raced(room, logs, seat))

    await asyncio.gather(*(note(seat) for seat in room.players if not seat.scripted))


async def delete(hub: Hub, player: str) -> None:
    """When it returns, the player is off every leaderboard, and their name is gone."""
    await history.delete_player(hub.store, player)
    await hub.players.follow_deletion(player)
