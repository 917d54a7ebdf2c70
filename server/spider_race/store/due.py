"""The due sets: work that any process may do once its time has come."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from msgspec import Struct, msgpack

from .redis.scripts import CLAIM
from .store import DAY_MS, Store
from .transaction import Transaction, pairs

# Work that a process has taken is due again after this, unless the process renews its lease.
LEASE_MS = 5000
_AT_ONCE = 8
_MOST_SHOWN = 100  # of one shard's failures


class Work(NamedTuple):
    shard: str
    kind: str
    name: str
    was_due: int
    lease: int

    @property
    def entry(self) -> str:
        return f"{self.kind}:{self.name}"


class Failure(Struct, frozen=True):
    """How a piece of work has fared since it last succeeded."""

    tries: int
    since: int


async def claim(store: Store, shards: Sequence[str], now: int) -> tuple[list[Work], int | None]:
    """Some of the work that is due, and when there is more."""
    lease = now + LEASE_MS
    soonest, *found = await store.redis.run(CLAIM, [store.keys.due(shard) for shard in shards], now, lease, _AT_ONCE)
    work = []
    for index, entry, at in found:
        kind, _, name = entry.decode().partition(":")
        work.append(Work(shards[index], kind, name, int(at), lease))
    return work, soonest if soonest >= 0 else None


def _while_held(store: Store, work: Work) -> Transaction:
    """A change that does nothing if the entry has been written anew, or taken by another process."""
    return store.transaction(work.shard).expect(work.lease, "ZSCORE", store.keys.due(work.shard), work.entry)


def _failures(store: Store, shard: str) -> str:
    return store.keys.key(shard, "due", "failures")


async def renew(store: Store, work: Work, lease: int) -> None:
    await _while_held(store, work).do("ZADD", store.keys.due(work.shard), lease, work.entry).run()


async def finish(store: Store, work: Work, again_at: int | None) -> None:
    change = _while_held(store, work).do("HDEL", _failures(store, work.shard), work.entry)
    if again_at is None:
        await change.do("ZREM", store.keys.due(work.shard), work.entry).run()
    else:
        await change.due(work.kind, work.name, again_at).run()


async def next_failure(store: Store, work: Work, now: int) -> Failure:
    """The work's record, with one more failed try."""
    found = await store.redis.call("HGET", _failures(store, work.shard), work.entry)
    before = msgpack.decode(found, type=Failure) if found else Failure(0, now)
    return Failure(before.tries + 1, before.since)


async def postpone(store: Store, work: Work, failure: Failure, until: int) -> None:
    key = _failures(store, work.shard)
    change = _while_held(store, work).do("HSET", key, work.entry, msgpack.encode(failure)).do("PEXPIRE", key, DAY_MS)
    await change.due(work.kind, work.name, until).run()


async def failing(store: Store) -> AsyncIterator[tuple[str, Failure]]:
    """The kind and the record of work whose last try failed: all of it, or a sample where there is very much."""
    for shard in store.keys.shards:
        sample = store.transaction(shard).do("HRANDFIELD", _failures(store, shard), _MOST_SHOWN, "WITHVALUES")
        if records := dict(pairs((await sample.commit())[0])):
            # An entry can be removed without being run, as when its room is deleted.
            (scores,) = await store.transaction(shard).do("ZMSCORE", store.keys.due(shard), *records).commit()
            for entry, score in zip(records, scores, strict=True):
                if score is not None:
                    yield entry.partition(":")[0], msgpack.decode(records[entry], type=Failure)


async def names(store: Store, kind: str, most: int) -> list[str]:
    """The first of `Store.with_due_work`."""
    found: list[str] = []
    async for some in store.with_due_work(kind):
        if len(found := found + some) >= most:
            break
    return found[:most]
