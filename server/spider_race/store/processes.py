"""What Redis knows of the server processes: that they live, what they follow, and what time it is."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator
from typing import Any, NamedTuple

import msgpack

from . import clock
from .keys import SITE
from .redis.checkup import NEARLY_FULL
from .store import FORMAT, Store

# In Redis's real time, so that moving the clock in a test kills nobody.
LIFE_MS = 15_000


class News(NamedTuple):
    """From another process: entries added to a seat's log, or with no player, a change of the room itself."""

    code: str
    player: str
    offset: int
    entries: bytes


class Announcement(NamedTuple):
    topic: str
    value: Any


async def register(store: Store, process: str, now: int) -> None:
    change = store.transaction(SITE).do("SET", store.keys.site("alive", process), FORMAT, "PX", LIFE_MS)
    await change.due("process", process, now + LIFE_MS).run()


async def beat(store: Store, process: str) -> bool:
    """False if the process has been given up for dead. As a growing write, it also shows that moves can be stored."""
    return bool(await store.redis.call("SET", store.keys.site("alive", process), FORMAT, "PX", LIFE_MS, "XX"))


async def alive(store: Store) -> set[str]:
    """The names of the processes that have a heartbeat. Each has a due entry, by which it is swept when it dies."""
    names = [name async for some in store.with_due_work("process", [SITE]) for name in some]
    beats = await asyncio.gather(*(store.redis.call("EXISTS", store.keys.site("alive", name)) for name in names))
    return {name for name, beat in zip(names, beats, strict=True) if beat}


async def is_there(store: Store, process: str) -> bool:
    """Whether it lives and hears its news. A killed process is missed at once, as its subscription ends with it."""
    inbox = store.keys.inbox(store.keys.numbered[0], process)
    return bool(await life_left(store, process) and await store.redis.call("SPUBLISH", inbox, msgpack.packb([])))


async def probe(store: Store) -> None:
    """Writes on each node of a cluster, as one can be full while the others are not."""
    keys = store.redis.one_for_each_node([store.keys.key(shard, "fence") for shard in store.keys.shards])
    await asyncio.gather(*(store.redis.call("SET", key, 1, "PX", LIFE_MS) for key in keys))


async def retire(store: Store, process: str) -> None:
    await store.transaction(SITE).do("DEL", store.keys.site("alive", process)).due("process", process, 0).run()


async def life_left(store: Store, process: str) -> int:
    return max(0, int(await store.redis.call("PTTL", store.keys.site("alive", process))))


async def some_followed(store: Store, process: str) -> list[str]:
    keys = [store.keys.followed(shard, process) for shard in store.keys.numbered]
    return [code.decode() for key in keys for code in await store.redis.call("SRANDMEMBER", key, 8)]


async def announce(store: Store, topic: str, value: Any = None) -> int:
    """Tells all processes, this one too, and counts them. It is a hint: one that is cut off never hears it."""
    return int(await store.redis.call("SPUBLISH", store.keys.site("all"), msgpack.packb([topic, value])))


async def listen(store: Store, process: str) -> AsyncGenerator[list[News] | Announcement | None]:
    """Yields None once subscribed. Raises `Unavailable` when anything may have been missed."""
    everyone = store.keys.site("all")
    inboxes = [store.keys.inbox(shard, process) for shard in store.keys.numbered]
    async with contextlib.aclosing(store.redis.listen([everyone, *inboxes])) as messages:
        async for heard in messages:
            if heard is None:
                yield None
            elif heard[0].decode() == everyone:
                yield Announcement(*msgpack.unpackb(heard[1]))
            else:
                flat = iter(msgpack.unpackb(heard[1], raw=True))
                rows = zip(flat, flat, flat, flat, strict=True)
                yield [News(code.decode(), player.decode(), offset, entries) for code, player, offset, entries in rows]


async def read_clock(store: Store) -> int:
    """The site's time in ms, for one who keeps no clock."""
    return (await clock.read(store)).now


async def move_clock(store: Store, ms: int) -> None:
    await store.redis.call("INCRBY", store.keys.site("clock"), ms)
    await announce(store, "clock")


async def nearly_full(store: Store) -> bool:
    """The last tenth of Redis's memory is kept for the races that are running."""
    return await store.redis.memory_used() > NEARLY_FULL
