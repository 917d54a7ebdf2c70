"""Reads players in order, a page at a time: a sorted set, lowest score first, beside a hash of their records."""

from typing import Generic, NamedTuple, TypeVar

from msgspec import msgpack

from .redis.scripts import Script
from .store import Store

_PAGE = Script("page")
_SLACK = 16  # players who may be removed between finding a place and reading there

Entry = TypeVar("Entry")


class Row(NamedTuple, Generic[Entry]):
    place: int  # equal scores share one
    player: str
    entry: Entry
    score: float


class Page(NamedTuple, Generic[Entry]):
    total: int
    offset: int
    rows: list[Row[Entry]]


class Ranking(Generic[Entry]):
    def __init__(self, store: Store, order: str, records: str, decoder: "msgpack.Decoder[Entry]") -> None:
        self._redis, self._order, self._records, self._decoder = store.redis, order, records, decoder

    async def count(self) -> int:
        return int(await self._redis.call("ZCARD", self._order))

    async def index(self, player: str) -> int | None:
        found: int | None = await self._redis.call("ZRANK", self._order, player)
        return found

    async def page(self, offset: int, count: int) -> Page[Entry]:
        return await self._read(offset, count, "")

    async def around(self, player: str, count: int) -> Page[Entry]:
        """It has no rows if the player is not ranked."""
        return await self._read(0, count, player)

    async def row(self, player: str) -> Row[Entry] | None:
        return next(iter((await self.around(player, 1)).rows), None)

    async def after(self, last: Row[Entry] | None, count: int) -> list[Row[Entry]]:
        """The rows that follow one. Unlike an offset, this neither skips nor repeats while the ranking changes."""
        if last is None:
            return (await self.page(0, count)).rows
        offset = await self.index(last.player)
        if offset is None:
            offset = int(await self._redis.call("ZCOUNT", self._order, "-inf", f"({last.score}"))
        offset = max(0, offset - _SLACK)
        while rows := (await self.page(offset, count + _SLACK)).rows:
            if later := [row for row in rows if (row.score, row.player) > (last.score, last.player)]:
                return later
            offset += count
        return []

    async def _read(self, offset: int, count: int, player: str) -> Page[Entry]:
        total, offset, ahead, *found = await self._redis.run(_PAGE, [self._order, self._records], offset, count, player)
        rows: list[Row[Entry]] = []
        for position, (member, score, record) in enumerate(found, offset + 1):
            place = ahead + 1 if not rows else rows[-1].place if rows[-1].score == float(score) else position
            rows.append(Row(place, member.decode(), self._decoder.decode(record), float(score)))
        return Page(total, offset, rows)
