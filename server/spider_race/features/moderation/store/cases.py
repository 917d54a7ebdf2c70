"""The queue: one hash of cases, small enough to be read whole."""

from collections.abc import Awaitable, Callable

from msgspec import msgpack

from ....store.keys import SITE
from ....store.store import DAY_MS, Store
from ....store.transaction import retried
from ..rules.cases import KEPT_MS, MOST_CASES, Case, merged

DUE = "cases"

_SWEEP_MS = 3_600_000
_decoder = msgpack.Decoder(Case)


class Cases:
    def __init__(self, store: Store, now: Callable[[], int]) -> None:
        self._store, self._now, self._key = store, now, store.keys.site("moderation", "cases")

    async def _stored(self) -> list[Case]:
        return [_decoder.decode(record) for record in await self._store.redis.call("HVALS", self._key)]

    async def all(self) -> list[Case]:
        """The most urgent first, and among equals the oldest."""
        kept = (case for case in await self._stored() if self._now() < case.kept_until)
        return sorted(kept, key=lambda case: (case.urgency, -case.opened_at), reverse=True)

    async def add(self, news: Case, waiting: Callable[[], Awaitable[list[Case]]]) -> bool:
        """A full queue gives up a case that no longer waits, or else a less urgent one. False if there is none."""
        look = self._store.transaction(SITE).do("HEXISTS", self._key, news.id).do("HLEN", self._key)
        known, count = await look.commit()
        if not known and count >= MOST_CASES:
            await self.sweep()
            waits = {case.id for case in await waiting()}
            for least in sorted(await self.all(), key=lambda case: case.id not in waits)[MOST_CASES - 1 :]:
                if least.id in waits and least.urgency >= news.urgency:
                    return False
                await self.amend(least.id, lambda _: None)
        await self.amend(news.id, lambda stored: merged(stored, news))
        return True

    @retried
    async def amend(self, name: str, amended: Callable[[Case | None], Case | None]) -> None:
        record, now = await self._store.redis.call("HGET", self._key, name), self._now()
        before = _decoder.decode(record) if record else None
        after = amended(before if before and now < before.kept_until else None)
        if after == before:
            return
        change = self._store.transaction(SITE).expect(record, "HGET", self._key, name)
        if after is None:
            change.do("HDEL", self._key, name)
        else:
            change.do("HSET", self._key, name, msgpack.encode(after)).do("PEXPIRE", self._key, KEPT_MS + DAY_MS)
            change.due(DUE, "all", now - now % _SWEEP_MS + _SWEEP_MS)
        await change.commit()

    async def sweep(self, _: str = "") -> int | None:
        """Due work: deletes the cases whose time is up."""
        stored = await self._stored()
        for case in stored:
            if self._now() >= case.kept_until:
                await self.amend(case.id, lambda kept: kept)
        return min((case.kept_until for case in stored if self._now() < case.kept_until), default=None)
