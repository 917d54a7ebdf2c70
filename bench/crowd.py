"""One wave of visitors who between them use every kind of room, and all leave again, most of them untidily."""

import asyncio
import contextlib
import itertools
from collections.abc import Awaitable, Callable, Sequence

from spider_race.game.actions import pack_line
from spider_race.game.shuffle import shuffled
from spider_race.game.solver import prove
from spider_race.race.room import RoomDeal
from spider_race.store import pool, processes
from spider_race.store.store import Store
from spider_race_client import Client

VISITORS = 11  # for each table
_RULES = {"countdown": 0}


def proven(seed: str) -> RoomDeal:
    proof = prove(shuffled(seed, 1))
    assert proof
    return RoomDeal(seed, line=pack_line(proof.line))


class Crowd:
    def __init__(self, urls: Sequence[str], store: Store) -> None:
        self._urls, self._store, self._deal = itertools.cycle(urls), store, proven("crowd")

    async def wave(self, tables: int) -> None:
        while await pool.depth(self._store, 1) < 5 * tables + 1:
            await pool.add(self._store, 1, self._deal)
        async with contextlib.AsyncExitStack() as self._leaving:
            await self._each(tables, self._friends, self._loiterer)
            waiting = await self._each(tables, self._queuer, self._queuer, self._daily, self._against_bot)
            await processes.move_clock(self._store, 5000)
            await asyncio.gather(*(_play(racer, stop=number % 3 > 0) for number, racer in enumerate(waiting)))
            await self._each(tables, self._stranger)
            await (await self._visitor()).request({"type": "match", "suits": 2}, "queued")

    async def _each(self, tables: int, *habits: Callable[[], Awaitable[Client]]) -> list[Client]:
        return await asyncio.gather(*(habit() for habit in habits * tables))

    async def _visitor(self) -> Client:
        return await self._leaving.enter_async_context(Client(next(self._urls)))

    async def _friends(self) -> Client:
        host, guest, spectator = [await self._visitor() for _ in range(3)]
        room = await host.create(rules=_RULES, public=True, spectate="open", delay=1)
        await guest.join(room.code)
        await spectator.watch(room.code)
        await asyncio.gather(host.ready(), guest.ready())
        await asyncio.gather(_play(host), _play(guest))
        await host.finished()
        await host.rematch()
        return host

    async def _loiterer(self) -> Client:
        host, guest = await self._visitor(), await self._visitor()
        await guest.join((await host.create(seated=False, deal={"seed": "crowd"})).code)
        await guest.leave()
        return host

    async def _queuer(self) -> Client:
        racer = await self._visitor()
        await racer.request({"type": "match"}, "room")
        return racer

    async def _daily(self) -> Client:
        racer = await self._visitor()
        await racer.request({"type": "daily_board", "follow": True}, "daily_board")
        await racer.request({"type": "daily", "suits": 1}, "room")
        await racer.ready()
        return racer

    async def _against_bot(self) -> Client:
        racer = await self._visitor()
        await racer.request({"type": "race_bot"}, "room")
        await racer.ready()
        return racer

    async def _stranger(self) -> Client:
        await self._visitor()
        return await self._visitor()


async def _play(racer: Client, stop: bool = True) -> None:
    await racer.started()
    for _ in range(3):
        await racer.deal()
    if stop:
        await racer.stop()


async def pass_time(store: Store, ms: int) -> None:
    """Moves the servers' clock. Redis expires keys by the real one, so each is aged by hand.

    Keys with less than ten minutes left are signs of life, and are left to real time.
    """
    await processes.move_clock(store, ms)

    async def age(key: bytes) -> None:
        if (left := await store.redis.call("PTTL", key)) > 600_000:
            await store.redis.call("PEXPIRE", key, left - ms)

    await asyncio.gather(*map(age, await every_key(store)))


async def every_key(store: Store) -> list[bytes]:
    return [key for keys in (await store.redis.call_each("KEYS", f"{store.keys.prefix}:*")).values() for key in keys]


async def nothing_due(store: Store) -> None:
    """Waits until the work that is due, or leased, is done."""
    async with asyncio.timeout(120):
        while True:
            soon = await processes.read_clock(store) + 5000
            waiting = [
                store.redis.call("ZRANGE", store.keys.due(s), "-inf", soon, "BYSCORE") for s in store.keys.shards
            ]
            if all(work.startswith(b"process:") for found in await asyncio.gather(*waiting) for work in found):
                return
            await asyncio.sleep(0.02)
