"""A room and its rematches. They share a shard, so a rematch and the pointer to it are made in one step."""

from msgspec.structs import replace

from ..race import lobby
from ..race.room import Logs, Room, RoomDeal
from ..store.transaction import Transaction
from .rooms import Rooms


async def newest(rooms: Rooms, code: str) -> str:
    """The latest room of this one's series that still exists: an abandoned rematch expires."""
    room = (await rooms.read(code)).room
    if room.next:
        for later in reversed((await rooms.records.series(room.series))[-2:]):
            if await rooms.records.read(later):
                return later
    return code


async def rematch(rooms: Rooms, old: Room, asker: str, deal: RoomDeal) -> str:
    """The code of the next room, whoever made it."""
    code = rooms.new_code(rooms.store.keys.shard_of(old.code))

    def point(room: Room, logs: Logs, now: int) -> Room:
        return replace(room, next=code) if room.next == old.next else room

    def create(before: Room | None, after: Room, change: Transaction, now: int) -> None:
        room = lobby.rematch(after, code, asker, deal, now)
        rooms.creation(room, {}, change)
        rooms.records.add_to_series(room, now, change)

    return (await rooms.change(old.code, point, create)).room.next or code
