"""The rooms that a player can go back to."""

import asyncio

from ..race.view import RoomView
from .rooms import Rooms

MOST_READ = 300
MOST_LISTED = 30


async def among(rooms: Rooms, codes: list[str]) -> list[RoomView]:
    """Running games come first, and then the rooms that changed last."""
    records = await asyncio.gather(*(rooms.records.record(code, archived=False) for code in codes))
    waiting = sorted(filter(None, records), key=lambda room: (room.phase == "lobby", -room.changed_at))
    views = []
    for room in waiting[:MOST_LISTED]:
        if snapshot := await rooms.records.read(room.code):
            views.append(await rooms.view(snapshot))
    return views
