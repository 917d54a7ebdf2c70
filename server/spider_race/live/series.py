"""A room and its rematches. They share a shard, so a rematch and the pointer to it are made in one step."""

from msgspec.structs import replace

from ..race import lobby
from ..race.room import Logs, Room, RoomDeal
from ..store.transaction import Transaction
from .mirror import no_such_room
from .rooms import Rooms


async def newest(rooms: Rooms, code: str) -> Room:
    """The latest room of this one's series that still exists: an abandoned rematch expires.

    The code of each earlier round leads here, even after its room has expired, and without asking the archive for it.
    """
    room = await rooms.records.record(code, archived=False)
    if room is None or room.next:
        first = room.series if room else await rooms.records.series.first(code)
        for later in reversed((await rooms.records.series.codes(first))[-2:]):
            if found := await rooms.records.record(later):
                return found
    if (room := room or await rooms.records.record(code)) is None:
        raise no_such_room(code)
    return room


async def resumed_by(rooms: Rooms, code: str, player: str) -> str:
    """Where a link takes this player: to the newest room of the series, unless the link is a match's."""
    latest = await newest(rooms, code)
    if latest.code == code or latest.member(player):
        return latest.code
    room = await rooms.records.record(code)
    return code if room and not room.policy.hosted else latest.code


async def rematch(rooms: Rooms, old: Room, asker: str, deal: RoomDeal) -> tuple[str, bool]:
    """The code of the next room, and whether it was made here, with this deal."""
    code = rooms.new_code(rooms.store.keys.shard_of(old.code))
    _, *rematches = await rooms.records.series.codes(old.series)

    def point(room: Room, logs: Logs, now: int) -> Room:
        return replace(room, next=code) if room.next == old.next else room

    def create(before: Room | None, after: Room, change: Transaction, now: int) -> None:
        room = lobby.rematch(after, code, asker, deal, now, keep_seats=old.policy.ranked)
        rooms.creation(room, {}, change)
        rooms.records.series.add(room, rematches, rooms.records.kept_for(room, now), change)

    stored = (await rooms.change(old.code, point, create)).room.next or code
    return stored, stored == code
