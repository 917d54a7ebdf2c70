"""The rooms that a player can go back to."""

import asyncio

from ..race.room import Room
from ..race.view import RoomView, room_view
from .rooms import Rooms

MOST_READ = 300
MOST_LISTED = 30


async def among(rooms: Rooms, codes: list[str], player: str) -> list[RoomView]:
    """Running games come first, and then the rooms that changed last."""
    records = await asyncio.gather(*(rooms.records.record(code, archived=False) for code in codes))
    waiting = [room for room in records if room and _awaits(room, player)]
    waiting.sort(key=lambda room: (room.phase == "lobby", -room.changed_at))
    views = []
    for room in waiting[:MOST_LISTED]:
        if snapshot := await rooms.records.read(room.code):
            views.append(room_view(*snapshot, rooms.clock.now()))
    return views


def _awaits(room: Room, player: str) -> bool:
    if seat := room.seat(player):
        return seat.status in ("waiting", "racing")
    return room.phase != "finished" and room.member(player) is not None
