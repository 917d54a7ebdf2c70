"""One run: every kind of player races while faults come one after another."""

import asyncio
import contextlib
import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field

from bench.crowd import nothing_due, pass_time
from bench.storm import audit
from bench.storm.archives import Archive
from bench.storm.fleet import Balancer, Server
from bench.storm.harm import Harm
from bench.storm.kinds import KINDS
from bench.storm.racers import History
from bench.storm.redises import Redises
from bench.storm.stage import Stage
from spider_race.settings import StoreSettings
from spider_race.store import processes
from spider_race.store.store import DAY_MS, Store

_SHARDS = 4  # few, so that a slot which moves has races in it


@dataclass(frozen=True)
class Plan:
    seed: int
    faults: int
    servers: int = 3
    tables: int = 4  # each has every kind of player
    flags: tuple[str, ...] = ()  # for the servers, which otherwise have the defaults
    archive: Archive | None = None
    gap_days: int = 0  # for which the site is switched off at the end
    only: tuple[str, ...] = ()  # the faults to choose from, if not all
    prelude: str = ""  # see `Server`
    patience: float = 90  # seconds for anything that must happen unaided
    another: Callable[[], bool] = lambda: True  # asked before each fault, so that storms can share a number


@dataclass
class Outcome:
    history: History = field(default_factory=History)
    stored: audit.Stored = field(default_factory=audit.Stored)
    faults: Counter[str] = field(default_factory=Counter)
    recoveries: list[float] = field(default_factory=list)  # seconds from a fault's end until actions are answered
    outlasted: int = 0  # how many records were compared across the gap
    problems: list[str] = field(default_factory=list)


async def storm(redises: Redises, plan: Plan, tell: Callable[[str], object] = lambda line: None) -> Outcome:
    """The seed fixes the faults and the racers' choices. How they fall in time is the machine's doing."""
    store = await Store.open(redises.url, StoreSettings(shards=_SHARDS))
    async with (
        contextlib.AsyncExitStack() as last,
        _fleet(redises, plan) as (servers, balancer, url),
        contextlib.aclosing(_Storm(url, store, plan)) as run,
    ):
        last.push_async_callback(store.close)
        try:
            await run.rage(Harm(redises, servers, balancer, store.keys, f"{plan.seed} harm"), tell)
            await run.wind_down()
            await run.check()
            if plan.gap_days and not run.outcome.problems:
                await run.lie_unused(servers)
        except _Stuck as stuck:  # games are still under way, so the store is not compared with them
            run.outcome.problems += [str(stuck), *run.outcome.history.problems]
            run.outcome.problems += ["a server's log ends: " + "\n".join(server.log[-3:]) for server in servers]
        logged = [line for server in servers for line in server.log]
        for line in (line for line in logged if " level=error " in line):
            run.outcome.problems.append("a server logged: " + line)
        return run.outcome


@contextlib.asynccontextmanager
async def _fleet(redises: Redises, plan: Plan) -> AsyncIterator[tuple[list[Server], Balancer, str]]:
    flags = ["--redis-url", redises.url, *plan.flags]
    flags += ["--rate-limits", "off", "--pool-size", "0", *(plan.archive.flags if plan.archive else ())]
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
    def __init__(self, url: str, store: Store, plan: Plan) -> None:
        self._store, self._plan, self.outcome = store, plan, Outcome()
        self._history = self.outcome.history
        self._stage = stage = Stage(url, store, self._history)
        self._tasks = [asyncio.create_task(stage.keep_stocked())]
        kinds = [kind for kind in KINDS.values() for _ in range(kind.AT_A_TABLE)] * plan.tables
        for number, kind in enumerate(kinds):
            self._tasks.append(asyncio.create_task(kind.play(stage, random.Random(f"{plan.seed} {number}"))))

    async def rage(self, harm: Harm, tell: Callable[[str], object]) -> None:
        chance, faults = random.Random(self._plan.seed), harm.faults()
        if archive := self._plan.archive:
            faults |= {name: harm.lasting(outage) for name, outage in archive.outages.items()}
        names: list[str] = []
        await self._flowing("the start")
        for number in range(1, self._plan.faults + 1):
            if not self._plan.another():
                break
            # Every kind has its turn before any comes again.
            names = names or chance.sample(self._plan.only or list(faults), len(self._plan.only or faults))
            name = names.pop()
            try:
                await faults[name]()
            except TimeoutError as error:
                raise _Stuck("\n".join([f"{name}: {error}", *getattr(error, "__notes__", ())])) from None
            self.outcome.faults[name] += 1
            if chance.random() < 0.75:  # the others strike during the recovery
                ended = time.monotonic()
                await self._flowing(name)
                self.outcome.recoveries.append(time.monotonic() - ended)
                await asyncio.sleep(chance.uniform(0, 1))
            tell(f"{number} {name}: {self._history.answered} answered, {len(self._history.problems)} problems")
        await self._flowing("the last fault")
        await asyncio.to_thread(harm.set_clock, 0)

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
        self._stage.calm_down()
        await self._until(lambda: not self._history.playing, "some racers could not finish their games")
        self._history.clock_moved = True
        await processes.move_clock(self._store, 1_000_000)
        await self._until(lambda: all(task.done() for task in self._tasks), "some racers never heard their race end")

    async def check(self) -> None:
        """Settling is due work, and a dead server's players are marked away only when its name has expired."""
        deadline = time.monotonic() + self._plan.patience / 2
        while True:
            self.outcome.stored = await audit.read(self._store)
            found = audit.problems(self._history.games, self.outcome.stored)
            if self._plan.archive:
                found += await self._plan.archive.problems(self._store, self.outcome.stored)
            if not found or self._history.problems or time.monotonic() > deadline:
                self.outcome.problems += self._history.problems + found
                return
            await asyncio.sleep(1)

    async def lie_unused(self, servers: Sequence[Server]) -> None:
        """The same to Redis as one start with the clock that far ahead. Rooms expire, and what lasts must not."""
        rooms = [room for room, _ in self.outcome.stored.rooms.values()]
        before = await audit.lasting(self._store, rooms)
        await asyncio.gather(*(server.close() for server in servers))
        await pass_time(self._store, self._plan.gap_days * DAY_MS)
        for server in servers:
            server.keep_running()
        await self._until(lambda: all(server.up for server in servers), "a server did not start after the gap")
        await nothing_due(self._store)
        after = await audit.lasting(self._store, rooms)
        self.outcome.outlasted = len(before)
        self.outcome.problems += [f"the gap changed {what}" for what in before if before[what] != after.get(what)]

    async def aclose(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
