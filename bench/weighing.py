"""What a finished race takes of Redis's memory, before and after it has gone to the archive. A part of the soak."""

import asyncio
import contextlib
import re
from collections import Counter
from collections.abc import Sequence

from bench.crowd import every_key, nothing_due, pass_time, proven
from spider_race.features.archive.service import SWEEP
from spider_race.store import pool, processes
from spider_race.store.keys import SITE
from spider_race.store.store import DAY_MS, Store
from spider_race_client import Client

ACTIONS = 150  # of each racer
_PAIRS = 16
_OF_A_RACE = re.compile(r"[^}]*}:(?!player:|ratings:|score:|pool:|process|alive:|followed:)([a-z_]+)")


async def weigh_races(store: Store, url: str, kind: str, each: int) -> tuple[Counter[str], Counter[str]]:
    """Bytes for one race, by the kind of key. Every pair of players has `each` races, of the kind friendly or match."""
    deal, empty = proven("crowd"), await _bytes_by_kind(store)
    async with contextlib.AsyncExitStack() as stack:
        players = [await stack.enter_async_context(Client(url)) for _ in range(2 * _PAIRS)]
        for turn in range(each):
            for _ in range(_PAIRS):
                await pool.add(store, 1, deal)
            for seat in range(_PAIRS):  # with a new opponent each time
                await _sit_down(players[seat], players[_PAIRS + (seat + turn) % _PAIRS], kind)
            await processes.move_clock(store, 5000)
            await asyncio.gather(*map(_play, players))
    await nothing_due(store)
    before = await _bytes_by_kind(store)
    await pass_time(store, DAY_MS // 12)
    await all_archived(store)
    await pass_time(store, 2 * DAY_MS)  # tickets and the like last a day, with an archive or without
    await nothing_due(store)
    races = each * _PAIRS
    shares = [
        Counter({key: size // races for key, size in (it - empty).items()})
        for it in (before, await _bytes_by_kind(store))
    ]
    return +shares[0], +shares[1]


async def _sit_down(one: Client, other: Client, kind: str) -> None:
    if kind == "match":
        await asyncio.gather(*(racer.request({"type": "match"}, "room") for racer in (one, other)))
    else:
        await other.join((await one.create()).code)
        await asyncio.gather(one.ready(), other.ready())


async def _play(racer: Client) -> None:
    await racer.started()
    for _ in range(ACTIONS // 2):
        await racer.deal()
        await racer.undo()
    await racer.stop()
    await racer.finished()
    await racer.leave()


async def all_archived(store: Store) -> None:
    """Waits until no log is left in Redis, and nothing in the archive that has expired."""
    now, due = await processes.read_clock(store), store.keys.due(SITE)

    async def swept() -> bool:
        """The entry then waits for the next midnight."""
        return float(await store.redis.call("ZSCORE", due, f"{SWEEP}:all") or 0) >= now - now % DAY_MS + DAY_MS

    async with asyncio.timeout(120):
        while _logs(await every_key(store)) or not await swept():  # noqa: ASYNC110
            await asyncio.sleep(0.2)


def _logs(keys: Sequence[bytes]) -> list[bytes]:
    return [key for key in keys if re.search(rb":room:\w+:", key)]


async def _bytes_by_kind(store: Store) -> Counter[str]:
    """Without the players' own keys, which have their histories, ratings and scores against each other."""
    sizes = Counter[str]()
    for key in await every_key(store):
        if found := _OF_A_RACE.match(key.decode()):
            sizes[found[1]] += await store.redis.call("MEMORY USAGE", key, "SAMPLES", 0) or 0
    return sizes
