"""A player's side of the daily: the attempts that they have claimed, and the days on which they have played.

Both lie in the player's shard, and so do the attempts' rooms, so each is written in the same step as its room.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from ....live.rooms import Rooms
from ....race.room import SUIT_COUNTS, Room
from ....store import players
from ....store.store import DAY_MS, Store
from ....store.transaction import Transaction
from ...rounds import Claims, Entries
from ..rules import days
from ..rules.challenge import Challenge
from ..rules.days import Streak
from . import deals
from .leaderboard import Leaderboard


class Claim(NamedTuple):
    date: str
    suits: int
    code: str


def _claims(store: Store, player: str) -> Claims:
    """A round's name is DATE:SUITS."""
    return Claims(store, player, "daily")


def _calendar(store: Store, player: str) -> str:
    return store.keys.player(player, "days")


async def take(rooms: Rooms, player: str, today: Challenge, new_room: Callable[[str], Room]) -> str:
    name = f"{today.date}:{today.rules.suits}"
    return await _claims(rooms.store, player).take(rooms, name, new_room)


async def release(store: Store, player: str, claim: Claim) -> None:
    await _claims(store, player).release(f"{claim.date}:{claim.suits}", claim.code)


def mark_played(store: Store, room: Room, change: Transaction) -> None:
    assert room.day is not None
    player = room.players[0].player
    _claims(store, player).keep(change).do("SETBIT", _calendar(store, player), days.number(room.day), 1)


async def has_played(store: Store, player: str, date: str) -> bool:
    return bool(await store.redis.call("GETBIT", _calendar(store, player), days.number(date)))


async def claims_on(store: Store, player: str, *dates: str) -> list[Claim]:
    wanted = [(date, suits) for date in dates for suits in SUIT_COUNTS]
    codes = await _claims(store, player).codes(*(f"{date}:{suits}" for date, suits in wanted))
    return [Claim(date, suits, code) for (date, suits), code in zip(wanted, codes, strict=True) if code]


async def claims(store: Store, player: str) -> list[Claim]:
    """Oldest first."""
    split = ((*name.partition(":"), code) for name, code in (await _claims(store, player).all()).items())
    return sorted(Claim(date, int(suits), code) for date, _, suits, code in split)


async def streak(store: Store, player: str, now: int) -> Streak:
    calendar = await store.redis.call("GET", _calendar(store, player))
    last = await deals.last_day(store)
    return days.streak(calendar, days.date_at(last, now)) if calendar and last else Streak()


async def _boards(store: Store, player: str) -> list[Leaderboard]:
    return [Leaderboard(store, claim.date, claim.suits) for claim in await claims(store, player)]


async def follow_ban(store: Store, player: str) -> None:
    await Entries(store, player).follow_ban(await _boards(store, player))


async def export(store: Store, player: str) -> list[dict[str, Any]]:
    return [
        {"date": board.date, "suits": board.suits, **entry}
        for board in await _boards(store, player)
        if (entry := await Entries(store, player).exported(board))
    ]


async def forget(store: Store, player: str) -> None:
    """Follows a player's deletion, and can be run again after a failure."""
    await Entries(store, player).forget(await _boards(store, player))
    await store.redis.call("DEL", _calendar(store, player))
    today = await deals.last_day(store)
    kept = [f"{today.date}:{suits}" for suits in SUIT_COUNTS] if today and await players.may_return(store) else []
    await _claims(store, player).forget(kept, 3 * DAY_MS)
