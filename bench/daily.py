"""Compares a daily leaderboard of a thousand entries with one of a million, and weighs what Redis keeps.

python bench/daily.py --entries 1000000
"""

import argparse
import asyncio
import contextlib
import json
import random
import statistics
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection, connect

from spider_race.app import FEATURES
from spider_race.features.daily.messages import PageQuery
from spider_race.features.daily.reader import Reader
from spider_race.features.daily.service import Daily
from spider_race.features.daily.store.leaderboard import Leaderboard
from spider_race.features.rounds import Entries, Entry
from spider_race.game.actions import unpack_line
from spider_race.live.hub import Hub
from spider_race.net.server import bind, running
from spider_race.settings import Settings
from spider_race.store import processes
from spider_race.store.private import private_redis
from spider_race.store.store import DAY_MS

SMALL, MOST_RATIO = 1000, 2.0
_CHUNK, _ROUNDS, _CALLS, _RACES = 2000, 15, 40, 30


@contextlib.asynccontextmanager
async def site() -> AsyncIterator[tuple[Hub, int]]:
    """A server with a Redis of its own, which writes nothing: a disk would hide the difference that is measured."""
    with tempfile.TemporaryDirectory() as folder, private_redis(Path(folder)) as url:
        listener = bind("127.0.0.1", 0)
        port = listener.getsockname()[1]
        async with running(FEATURES, Settings(port=port, pool_size=0, rate_limits="off"), url, listener) as front:
            hub = front.hub
            await hub.store.redis.call("CONFIG SET", "appendonly", "no", "save", "")
            await processes.move_clock(hub.store, DAY_MS - hub.clock.now() % DAY_MS + 60_000)
            await hub.clock.sync()
            yield hub, port


class Day:
    """A leaderboard full of made-up results: a third are wins, and one in twenty ties at nothing."""

    def __init__(self, hub: Hub, daily: Daily, date: str) -> None:
        self.hub, self.daily, self.board = hub, daily, Leaderboard(hub.store, date, 1)
        self.chance = random.Random(1)
        self.ids: list[str] = []
        self.entry_bytes = 0.0

    def result(self) -> Entry:
        luck, ms = self.chance.random(), self.chance.randrange(90_000, 900_000)
        if luck < 0.05:
            return Entry("ACDEFGHJ", 0, 0, 0, 0)
        runs = 8 if luck > 2 / 3 else self.chance.randrange(8)
        return Entry("ACDEFGHJ", ms, runs, 140 if runs == 8 else 12 * runs + self.chance.randrange(44), 150)

    async def add_players(self, count: int) -> list[str]:
        store, ids = self.hub.store, [f"{self.chance.getrandbits(64):016x}" for _ in range(count)]
        for start in range(0, count, 16 * _CHUNK):
            changes = {shard: store.transaction(shard) for shard in store.keys.shards}
            for player in ids[start : start + 16 * _CHUNK]:
                changes[store.keys.shard_of(player)].do("HSET", store.keys.player(player), "name", "Swift Heron")
            for change in changes.values():
                await change.run()
        return ids

    async def fill(self, count: int) -> None:
        call, self.ids = self.hub.store.redis.call, await self.add_players(count)
        ranked, entries = self.board.key("ranked"), self.board.key("entries")
        for start in range(0, count, _CHUNK):
            some = [(player, self.result()) for player in self.ids[start : start + _CHUNK]]
            await call("HSET", entries, *(x for player, it in some for x in (player, msgspec.msgpack.encode(it))))
            await call("ZADD", ranked, *(x for player, it in some for x in (it.score, player)))
        self.entry_bytes = (await weigh(self.hub, ranked) + await weigh(self.hub, entries)) / count

    async def measure(self) -> dict[str, tuple[float, float]]:
        """For each operation, the µs that it took in all and of Redis's CPU."""
        view, newcomers = await Reader(self.daily).board(PageQuery()), await self.add_players(_CALLS)
        assert (view.total, len(view.entries)) == (len(self.ids), 50)
        waiting = iter(newcomers)

        async def around() -> None:
            found = await Reader(self.daily).with_player(view, self.chance.choice(self.ids), own=True)
            assert found.me and len(found.around) == 7

        def enter() -> Awaitable[None]:
            return Entries(self.hub.store, next(waiting)).add(self.board, self.result())

        costs = {
            "top page": await self._cost(lambda: Reader(self.daily).board(PageQuery())),
            "page around me": await self._cost(around),
            "new entry": await self._cost(enter),
        }
        assert await self.board.ranking().count() == len(self.ids) + _CALLS
        for player in newcomers:
            await self.board.amend(player, lambda _: None)
        return costs

    async def _cost(self, operation: Callable[[], Awaitable[object]]) -> tuple[float, float]:
        cpu, times = await self.redis_cpu(), []
        for _ in range(_CALLS):
            began = time.perf_counter()
            await operation()
            times.append(time.perf_counter() - began)
        return statistics.median(times) * 1e6, (await self.redis_cpu() - cpu) / _CALLS * 1e6

    async def redis_cpu(self) -> float:
        info = await self.hub.store.redis.call("INFO", "cpu")
        return float(info["used_cpu_sys"] + info["used_cpu_user"])


async def weigh(hub: Hub, key: str | bytes) -> int:
    return int(await hub.store.redis.call("MEMORY USAGE", key, "SAMPLES", 0) or 0)


async def compare(large: int) -> bool:
    async with contextlib.AsyncExitStack() as stack:
        days = []
        for count in (SMALL, large):
            hub, _ = await stack.enter_async_context(site())
            daily = Daily(hub)
            days.append(Day(hub, daily, (await daily.challenge(1)).date))
            await days[-1].fill(count)
        rounds = [[await day.measure() for day in days] for _ in range(_ROUNDS)]
    print(f"{'µs':28}{SMALL:>10,}{large:>12,}   ratio")
    ratios = []
    for name in rounds[0][0]:
        for index, what in enumerate(("in all", "Redis CPU")):
            few, many = (statistics.median(each[size][name][index] for each in rounds) for size in (0, 1))
            ratios.append(many / few)
            print(f"{f'{name}, {what}':28}{few:10.0f}{many:12.0f}{ratios[-1]:8.2f}")
    print(f"{'bytes an entry':28}{days[0].entry_bytes:10.0f}{days[1].entry_bytes:12.0f}")
    return max(ratios) <= MOST_RATIO


async def ask(socket: ClientConnection, message: dict[str, Any], **answer: object) -> Any:
    await socket.send(json.dumps(message))
    while not answer.items() <= (heard := json.loads(await socket.recv())).items():
        assert heard["type"] != "error", heard
    return heard


async def win(hub: Hub, port: int, kind: str) -> tuple[str, int]:
    """Plays the solver's line through real sockets, as logs that grow by appends take more room than written ones."""
    async with contextlib.AsyncExitStack() as stack:
        url, seats = f"ws://127.0.0.1:{port}/ws", 1 if kind == "daily" else 2
        racers = [await stack.enter_async_context(connect(url, proxy=None, max_queue=None)) for _ in range(seats)]
        for socket in racers:
            await ask(socket, {"type": "hello"}, type="welcome")
        code = (await ask(racers[0], {"type": kind}, type="room"))["code"]
        for socket in racers:
            await ask(socket, {"type": "join", "code": code}, type="room")
            await socket.send('{"type": "ready"}')
            await ask(socket, {"type": "ping"}, type="pong")
        await processes.move_clock(hub.store, 60_000)
        line = msgspec.to_builtins(unpack_line((await hub.rooms.read(code)).room.deal.line or b""))
        for socket in racers:
            await ask(socket, {"type": "join", "code": code}, type="board")
            for seq, action in enumerate(line, 1):
                await ask(socket, {**action, "seq": seq}, type="board", seq=seq)
        await ask(racers[0], {"type": "join", "code": code}, type="room", phase="finished")
    return code, len(line)


async def weigh_races() -> None:
    async with site() as (hub, port):
        for kind, label in (("daily", "a daily attempt"), ("create", "a race of two")):
            races = [await win(hub, port, kind) for _ in range(_RACES)]
            sizes: Counter[str] = Counter()
            for code, _ in races:
                for key in await hub.store.redis.call("KEYS", f"{hub.store.keys.room(code)}*"):
                    sizes["room" if key.endswith(code.encode()) else "logs"] += await weigh(hub, key)
            actions = statistics.mean(length for _, length in races)
            parts = ", ".join(f"{part} {size / _RACES:.0f}" for part, size in sizes.items())
            print(f"{label}, {actions:.0f} actions a racer: {sizes.total() / _RACES:.0f} bytes ({parts})")
            if kind == "daily":
                await weigh_players(hub)


async def weigh_players(hub: Hub) -> None:
    sizes: dict[str, int] = defaultdict(int)
    for key in await hub.store.redis.call("KEYS", "*:player:*"):
        sizes[":".join(key.decode().split(":")[4:]) or "player"] += await weigh(hub, key)
    parts = ", ".join(f"{part} {size / _RACES:.0f}" for part, size in sorted(sizes.items()))
    print(f"a player after one attempt: {sum(sizes.values()) / _RACES:.0f} bytes ({parts})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=1_000_000, help="the large leaderboard's size")
    entries = parser.parse_args().entries
    if entries < SMALL:
        parser.error(f"--entries takes {SMALL} or more")
    within = asyncio.run(compare(entries))
    asyncio.run(weigh_races())
    sys.exit(0 if within else f"An operation cost more than {MOST_RATIO:g} times as much on the large leaderboard.")


if __name__ == "__main__":
    main()
