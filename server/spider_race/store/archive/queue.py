"""The finished races that wait for the archive, each with the instant at which to look at it.

They are moved a batch at a time: as due work each, a heap of them behind an archive that is down would delay races.
"""

import asyncio
from collections.abc import AsyncIterator
from typing import NamedTuple

from ...race.names import CODE_LENGTH
from ..keys import SITE
from ..store import DAY_MS, Store
from ..transaction import Transaction, pairs


class Backlog(NamedTuple):
    races: int = 0  # whose time has come, and which are still in Redis
    since: int | None = None  # when the first of them became due


class Queue:
    def __init__(self, store: Store) -> None:
        self._store, self._keys = store, store.keys
        # Lasts for a day after the last process with `--archive`, and without it no race joins the queue.
        self._moving = self._keys.site("archive", "moving")

    def _key(self, shard: str) -> str:
        return self._keys.key(shard, "archive", "queue")

    async def keep_open(self, after_ms: int) -> None:
        change = self._store.transaction(SITE).do("HSET", self._moving, "after", after_ms)
        await change.do("PEXPIRE", self._moving, DAY_MS).run()

    async def after_ms(self) -> int | None:
        """`--archive-after`, or None if nobody moves races."""
        found = await self._store.redis.call("HGET", self._moving, "after")
        return None if found is None else int(found)

    async def searched(self) -> bool:
        """Whether the races that ended before the queue was opened have joined it."""
        return bool(await self._store.redis.call("HEXISTS", self._moving, "searched"))

    async def note_searched(self) -> None:
        change = self._store.transaction(SITE).expect(1, "EXISTS", self._moving)
        await change.do("HSET", self._moving, "searched", 1).run()

    async def add(self, code: str, at: int) -> None:
        await self._store.redis.call("ZADD", self._key(self._keys.shard_of(code)), "LT", at, code)

    def nudging(self, code: str, change: Transaction) -> Transaction:
        """Puts the race at the head if it is not queued. Whoever is at work on it sees that its entry has changed."""
        return change.do("ZINCRBY", self._key(change.shard), -1, code)

    def finishing(self, code: str, was_due: int, again_at: int | None = None) -> Transaction:
        change = self._store.transaction(self._keys.shard_of(code))
        key = self._key(change.shard)
        change.expect(was_due, "ZSCORE", key, code)
        return change.do("ZREM", key, code) if again_at is None else change.do("ZADD", key, again_at, code)

    async def due(self, shard: str, now: int, most: int) -> list[tuple[str, int]]:
        span = ("-inf", now, "BYSCORE", "LIMIT", 0, most, "WITHSCORES")
        (found,) = await self._store.transaction(shard).do("ZRANGE", self._key(shard), *span).commit()
        return [(code, int(at)) for code, at in pairs(found)]

    async def counts(self, now: int) -> dict[str, int]:
        """Of the races that are due, by shard."""
        shards = self._keys.numbered
        found = await asyncio.gather(*(self._store.redis.call("ZCOUNT", self._key(s), "-inf", now) for s in shards))
        return dict(zip(shards, found, strict=True))

    async def backlog(self, now: int) -> Backlog:
        counts = await self.counts(now)
        heads = await asyncio.gather(*(self.due(shard, now, 64) for shard in counts if counts[shard]))
        return Backlog(sum(counts.values()), min((at for head in heads for _, at in head if at > 0), default=None))

    async def every_room(self) -> AsyncIterator[list[str]]:
        """Their codes, some at a time."""
        async for keys in self._store.redis.scan(self._keys.key("*", "room", "?" * CODE_LENGTH), 200):
            yield [key[-CODE_LENGTH:].decode() for key in keys]
