"""A score is stored once, in the shard of its pair, so it moves for both players or for neither.

Each player has a list of their rivals in their own shard. It is written first, so it leads to every score of theirs.
"""

import asyncio
from typing import cast

from msgspec import msgpack

from ....store.store import Store
from ....store.transaction import Transaction, retried
from ..rules import Meeting, Outcome, Pair, Score, pair_of, recounted

_VOID = "void"
_FORGOTTEN_AT_ONCE = 100
_decoder = msgpack.Decoder(Score)


class Scores:
    def __init__(self, store: Store) -> None:
        self._store, self._call = store, store.redis.call

    def _rivals(self, player: str) -> str:
        return self._store.keys.player(player, "rivals")

    def _changing(self, pair: Pair) -> tuple[Transaction, str]:
        """An empty change in the pair's shard, and the key of their score."""
        shard = self._store.keys.shard_of(":".join(pair))
        return self._store.transaction(shard), self._store.keys.key(shard, "score", *pair)

    async def between(self, player: str, other: str) -> Score | None:
        """As `player` sees it. None if they are not rivals."""
        pair = pair_of(player, other)
        if not (stored := await self._call("GET", self._changing(pair)[1])):
            return None
        return _decoder.decode(stored) if player == pair[0] else _decoder.decode(stored).turned()

    async def rivals(self, player: str, offset: int, limit: int) -> tuple[int, list[str]]:
        """How many rivals the player has, and some of them, the last met first."""
        look, key = self._store.transaction(self._store.keys.shard_of(player)), self._rivals(player)
        total, some = await look.do("ZCARD", key).do("ZRANGE", key, offset, offset + limit - 1, "REV").commit()
        return total, [other.decode() for other in some]

    async def count(self, met: Meeting, keep: int, *, anew: bool = False) -> None:
        """A race's first outcome stands, unless it is counted `anew`. That is remembered for `keep` ms."""
        for player, other in (met.pair, met.pair[::-1]) if met.outcome else ():
            await self._call("ZADD", self._rivals(player), "GT", met.at, other)
        await self._move(met, keep, anew)

    @retried
    async def _move(self, met: Meeting, keep: int, anew: bool) -> None:
        change, key = self._changing(met.pair)
        mark = self._store.keys.key(change.shard, "scored", met.race)
        stored, counted = await self._changing(met.pair)[0].do("GET", key).do("GET", mark).commit()
        if counted and not anew:
            return
        was = cast(Outcome, counted.decode()) if stored and counted and counted.decode() != _VOID else None
        change.expect(stored, "GET", key).expect(counted, "GET", mark)
        if stored or met.outcome:
            change.do("SET", key, msgpack.encode(recounted(_decoder.decode(stored) if stored else Score(), met, was)))
        await change.do("SET", mark, met.outcome or _VOID, "PX", keep).commit()

    async def forget_pair(self, gone: str, other: str) -> None:
        """The entry of the one who is gone goes last, so that work which is cut short is found again."""
        await self._call("DEL", self._changing(pair_of(gone, other))[1])
        await self._call("ZREM", self._rivals(other), gone)
        await self._call("ZREM", self._rivals(gone), other)

    async def forget(self, player: str) -> None:
        while some := (await self.rivals(player, 0, _FORGOTTEN_AT_ONCE))[1]:
            await asyncio.gather(*(self.forget_pair(player, other) for other in some))
