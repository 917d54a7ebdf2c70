"""One run: racers play friendly races, matches and dailies while faults come one after another."""

import asyncio
import contextlib
import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any

from bench.crowd import proven
from bench.storm import audit
from bench.storm.fleet import Balancer, Server
from bench.storm.harm import Harm
from bench.storm.racers import History, Racer
from bench.storm.redises import Redises
from spider_race.game.shuffle import commitment
from spider_race.settings import StoreSettings
from spider_race.store import pool, processes
from spider_race.store.store import Store

_SHARDS = 4  # few, so that a slot which moves has races in it


@dataclass(frozen=True)
class Plan:
    seed: int
    faults: int
    servers: int = 3
    tables: int = 4  # for each: a friendly race of two to four, two racers who want matches, one on the daily
    wait_replicas: int = 0
    only: tuple[str, ...] = ()  # the faults to choose from, if not all
    prelude: str = ""  # see `Server`
    patience: float = 90  # seconds for anything that must happen unaided


@dataclass
class Outcome:
    history: History = field(default_factory=History)
    stored: audit.Stored = field(default_factory=audit.Stored)
    faults: Counter[str] = field(default_factory=Counter)
    recoveries: list[float] = field(default_factory=list)  # seconds from a fault's end until actions are answered
    problems: list[str] = field(default_factory=list)


async def storm(redises: Redises, plan: Plan, tell: Callable[[str], object] = lambda line: None) -> Outcome:
    """The seed fixes the faults and the racers' choices. How they fall in time is the machine's doing."""
    store = await Store.open(redises.url, StoreSettings(shards=_SHARDS))
    async with contextlib.aclosing(_Storm(store, plan)) as run, _fleet(redises, plan) as (servers, balancer, url):
        await run.stock(3 * plan.faults * plan.tables + 100)
        run.seat_racers(url)
        try:
            await run.rage(Harm(redises, servers, balancer, store.keys, f"{plan.seed} harm"), tell)
            await run.wind_down()
        except _Stuck as stuck:
            run.outcome.problems.append(str(stuck))
        await run.check()
        logged = [line for server in servers for line in server.log]
        for number in (number for number, line in enumerate(logged) if " ERROR " in line):
            run.outcome.problems.append("a server logged: " + "\n".join(logged[number : number + 30]))
        return run.outcome


@contextlib.asynccontextmanager
async def _fleet(redises: Redises, plan: Plan) -> AsyncIterator[tuple[list[Server], Balancer, str]]:
    flags = ["--redis-url", redises.url, "--wait-replicas", str(plan.wait_replicas)]
    flags += ["--rate-limits", "off", "--pool-size", "0"]
    servers = [Server(flags, plan.prelude) for _ in range(plan.servers)]
    balancer = Balancer(servers, random.Random(plan.seed))
    async with contextlib.AsyncExitStack() as stack:
        for server in servers:
            stack.push_async_callback(server.close)
            server.keep_running()
        url = await balancer.open()
        stack.push_async_callback(balancer.close)
        async with asyncio.timeout(120):
            await asyncio.gather(*(server.started.wait() for server in servers))
        yield servers, balancer, url


class _Stuck(Exception):
    pass


class _Storm:
    def __init__(self, store: Store, plan: Plan) -> None:
        self._store, self._plan, self.outcome = store, plan, Outcome()
        self._history = self.outcome.history
        self._deals = {commitment(seed): proven(seed) for seed in ("storm 1", "storm 2", "storm 3")}
        self._tasks: list[asyncio.Task[None]] = []
        self._queueing: set[asyncio.Task[Any]] = set()
        self._calm = False
        self._url = ""

    async def stock(self, count: int) -> None:
        deals = list(self._deals.values())
        await asyncio.gather(*(pool.add(self._store, 1, deals[number % len(deals)]) for number in range(count)))

    def seat_racers(self, url: str) -> None:
        self._url = url
        habits: list[Callable[[random.Random], Coroutine[Any, Any, None]]]
        habits = [self._friends, self._matches, self._matches, self._dailies] * self._plan.tables
        for number, habit in enumerate(habits):
            self._tasks.append(asyncio.create_task(habit(random.Random(f"{self._plan.seed} {number}"))))

    def _racer(self, chance: random.Random) -> Racer:
        return Racer(self._url, self._deals, self._history, random.Random(chance.random()))

    async def _friends(self, chance: random.Random) -> None:
        while not self._calm:
            host, *guests = racers = [self._racer(chance) for _ in range(chance.randint(2, 4))]
            deal = {"seed": chance.choice(list(self._deals.values())).seed}
            rules = {"countdown": chance.choice([0, 1]), "time_limit": 25, "grace": chance.choice([1, 10])}
            self._history.playing += 1
            code = await host.enter({"type": "create", "seats": len(racers), "deal": deal, "rules": rules})
            await asyncio.gather(*(guest.enter({"type": "join", "code": code}) for guest in guests))
            self._history.playing -= 1
            await asyncio.gather(*(racer.race(_length(chance), chance.random() < 0.1) for racer in racers))

    async def _matches(self, chance: random.Random) -> None:
        task = asyncio.current_task()
        assert task
        while not self._calm:
            racer = self._racer(chance)
            for _ in range(6):
                if self._calm:
                    return
                self._queueing.add(task)
                try:
                    await racer.enter({"type": "match", "suits": 1})
                except asyncio.CancelledError:
                    racer.hang_up()
                    return
                self._queueing.remove(task)
                await racer.race(chance.randint(5, 60))

    async def _dailies(self, chance: random.Random) -> None:
        while not self._calm:
            racer = self._racer(chance)
            self._history.playing += 1
            await racer.enter({"type": "daily", "suits": 1})
            self._history.playing -= 1
            await racer.race(_length(chance), chance.random() < 0.1)

    async def rage(self, harm: Harm, tell: Callable[[str], object]) -> None:
        chance, faults = random.Random(self._plan.seed), harm.faults()
        names: list[str] = []
        await self._flowing("the start")
        for number in range(1, self._plan.faults + 1):
            # Every kind has its turn before any comes again.
            names = names or chance.sample(self._plan.only or list(faults), len(self._plan.only or faults))
            name = names.pop()
            await faults[name]()
            self.outcome.faults[name] += 1
            if number == self._plan.faults or chance.random() < 0.75:  # the others strike during the recovery
                ended = time.monotonic()
                await self._flowing(name)
                self.outcome.recoveries.append(time.monotonic() - ended)
                await asyncio.sleep(chance.uniform(0, 1))
            tell(f"{number} {name}: {self._history.answered} answered, {len(self._history.problems)} problems")

    async def _flowing(self, after: str) -> None:
        enough = self._history.answered + 20
        await self._until(lambda: self._history.answered >= enough, f"no action was answered after {after}")

    async def _until(self, check: Callable[[], bool], otherwise: str) -> None:
        deadline = time.monotonic() + self._plan.patience
        while not check():
            if self._history.problems:
                raise _Stuck("the run was ended at its first problem")
            for task in self._tasks:
                if task.done() and not task.cancelled():
                    task.result()
            if time.monotonic() > deadline:
                raise _Stuck(otherwise)
            await asyncio.sleep(0.02)

    async def wind_down(self) -> None:
        """Races that someone has abandoned end by the clock, which is moved past their time limit."""
        self._calm = True
        for task in self._queueing:
            task.cancel()
        await self._until(lambda: not self._history.playing, "some racers could not finish their games")
        await processes.move_clock(self._store, 1_000_000)
        await self._until(lambda: all(task.done() for task in self._tasks), "some racers never heard their race end")

    async def check(self) -> None:
        """Settling is due work, and a dead server's players are marked away only when its name has expired."""
        deadline = time.monotonic() + min(self._plan.patience, 45)
        while True:
            self.outcome.stored = await audit.read(self._store)
            found = audit.problems(self._history.games, self.outcome.stored)
            if not found or self._history.problems or time.monotonic() > deadline:
                self.outcome.problems += self._history.problems + found
                return
            await asyncio.sleep(1)

    async def aclose(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._store.close()


def _length(chance: random.Random) -> int:
    """Enough actions to win, or fewer."""
    return 1000 if chance.random() < 0.4 else chance.randint(5, 80)
