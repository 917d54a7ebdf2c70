"""What a club keeps of the daily: on which days each member played, and the tables of the months that are over.

No result is copied here until its month is over. So a ban, a deletion or a ruling needs to reach only the leaderboard.
"""

from typing import NamedTuple

from ....store.store import Store
from ....store.transaction import Transaction, pairs
from ...daily import days
from ..rules import month as months
from ..rules.month import EMPTY_CARD, Cards, Total
from . import clubs

DUE_DAY, DUE_MONTH = "club.day", "club.month"

_PLAYED_BITS = 5


class Month(NamedTuple):
    """One club's month, for one suit count."""

    store: Store
    code: str
    month: str
    suits: int

    @property
    def name(self) -> str:
        return f"{self.month}:{self.suits}"

    def key(self, part: str) -> str:
        return self.store.keys.club(self.code, self.name, part)

    async def cards(self) -> Cards:
        found = await self.store.redis.call("HGETALL", self.key("cards"))
        return {player.decode(): card.decode() for player, card in found.items()}

    async def card(self, player: str) -> str | None:
        found = await self.store.redis.call("HGET", self.key("cards"), player)
        return found.decode() if found else None

    async def size(self) -> int:
        return int(await self.store.redis.call("HLEN", self.key("cards")))

    async def mark(self, change: Transaction, player: str, date: str, letter: str, at: int) -> None:
        """Adds that the player has played on that date, which is then closed at that instant."""
        card = await self.card(player)
        change.expect(card, "HGET", self.key("cards"), player)
        if (after := months.marked(card or EMPTY_CARD, date, letter)) != card:
            change.do("HSET", self.key("cards"), player, after).do("SADD", _list(self.store, self.code), self.name)
            change.do("SETBIT", _calendar(self.store, self.code), days.number(date), 1)
            change.ensure_due(DUE_DAY, f"{self.code}:{date}", at).due(DUE_MONTH, f"{self.code}:{self.name}", at)

    def strike(self, change: Transaction, player: str) -> Transaction:
        return change.do("HDEL", self.key("cards"), player).do("ZREM", self.key("table"), player)

    def close(self, change: Transaction, cards: Cards, totals: list[Total]) -> Transaction:
        """It fails if somebody has been struck since `cards` were read."""
        change.expect(len(cards), "HLEN", self.key("cards"))
        for player, halves, played in totals:
            change.do("ZADD", self.key("table"), halves << _PLAYED_BITS | played, player)
        return change

    async def final_table(self, most: int | None = None) -> list[Total]:
        """Empty until the month is closed."""
        look = clubs.change(self.store, self.code)
        (found,) = await look.do("ZRANGE", self.key("table"), 0, (most or 0) - 1, "REV", "WITHSCORES").commit()
        return [Total(player, *divmod(int(score), 1 << _PLAYED_BITS)) for player, score in pairs(found)]


def _list(store: Store, code: str) -> str:
    return store.keys.club(code, "months")


def _calendar(store: Store, code: str) -> str:
    return store.keys.club(code, "days")


async def played(store: Store, code: str) -> list[Month]:
    """The newest first."""
    names = sorted(map(bytes.decode, await store.redis.call("SMEMBERS", _list(store, code))), reverse=True)
    return [Month(store, code, name[:7], int(name[8:])) for name in names]


async def streak(store: Store, code: str, today: str) -> days.Streak:
    return days.streak(await store.redis.call("GET", _calendar(store, code)) or b"", today)


async def delete(store: Store, code: str) -> None:
    change = clubs.change(store, code)
    for month in await played(store, code):
        change.do("DEL", month.key("cards")).do("DEL", month.key("table"))
    await change.do("DEL", _list(store, code)).do("DEL", _calendar(store, code)).commit()
