"""Runs due work, which is also the one way to have a single process do a job.

The process that takes an entry holds it for as long as the handler runs. Another may still run it afterwards, or
meanwhile if the entry is written anew or the first process stalls, so a second run must change nothing.
"""

import asyncio
import contextlib
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from ..store import due
from ..store.redis.client import Unavailable
from ..store.store import Store
from .clock import Clock, Timer
from .tasks import Tasks, cause_of

logger = logging.getLogger(__name__)

# Takes the entry's name. Returns the instant at which to run again, or None when done.
Handler = Callable[[str], Awaitable[int | None]]

# Finds what other processes wrote and did not live to do.
_POLL_MS = 1000
# Each kind has its own share, so that a heap of one kind delays no other.
_AT_ONCE_OF_A_KIND = 64
_MOST_TAKEN = 4096
_RENEW_SECONDS = 2

STUCK_TRIES = 3  # after so many failures in a row, the operator is told
_LONGEST_WAIT_MS = 3_600_000
_LONGEST_OUTAGE_WAIT_MS = 60_000  # shorter, so that work goes on soon after Redis or the archive is back
# About an hour, in which servers that are restarted one at a time can bring a handler for a new kind.
_TRIES_OF_AN_UNKNOWN_KIND = 60


class _UnknownKind(Unavailable):
    def __init__(self) -> None:
        super().__init__("this server has no handler for its kind")


@dataclass(slots=True)
class _Taken:
    work: due.Work  # with the newest lease
    wanted: bool = True  # it has become due since its last run began


class DueWork:
    def __init__(self, store: Store, clock: Clock, tasks: Tasks) -> None:
        self._store, self._clock, self._tasks = store, clock, tasks
        self.handlers: dict[str, Handler] = {}
        self._alarms: dict[str, _Alarm] = {}
        self._taken: dict[tuple[str, str], _Taken] = {}
        self._turns: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(_AT_ONCE_OF_A_KIND))
        store.on_due = self._soon

    def start(self) -> None:
        for shards in self._store.redis.groups(self._store.keys.shards):
            alarm = _Alarm(self._clock)
            self._alarms |= dict.fromkeys(shards, alarm)
            self._tasks.spawn(self._run(shards, alarm))

    def _soon(self, shard: str, at: int) -> None:
        if alarm := self._alarms.get(shard):
            alarm.set_by(at)

    async def _run(self, shards: Sequence[str], alarm: "_Alarm") -> None:
        while True:
            alarm.set_by(self._clock.now() + _POLL_MS)
            with contextlib.suppress(Unavailable):
                if len(self._taken) < _MOST_TAKEN:
                    found, soonest = await due.claim(self._store, shards, self._clock.now())
                    for work in found:
                        self._take(work)
                    if soonest is not None:
                        alarm.set_by(soonest)
            await alarm.wait()

    def _take(self, work: due.Work) -> None:
        if taken := self._taken.get((work.kind, work.name)):
            # If only our own lease ran out, this has renewed it.
            taken.wanted, taken.work = taken.wanted or work.was_due != taken.work.lease, work
        else:
            taken = self._taken[work.kind, work.name] = _Taken(work)
            self._tasks.spawn(self._do(taken))

    async def _do(self, taken: _Taken) -> None:
        kind, name = taken.work.kind, taken.work.name
        holding = self._tasks.spawn(self._hold(taken))
        try:
            while taken.wanted:
                async with self._turns[kind]:
                    taken.wanted = False
                    if kind not in self.handlers:
                        raise _UnknownKind
                    again_at = await self.handlers[kind](name)
                    if not taken.wanted:
                        await due.finish(self._store, taken.work, again_at)
        except Exception as error:
            holding.cancel()
            with contextlib.suppress(Unavailable):  # the lease then runs out
                await self._back_off(taken.work, error)
        finally:
            holding.cancel()
            del self._taken[kind, name]

    async def _hold(self, taken: _Taken) -> None:
        while True:
            await asyncio.sleep(_RENEW_SECONDS)
            # The new lease is noted first, because a `finish` that is sent meanwhile reaches Redis after the renewal.
            before, taken.work = taken.work, taken.work._replace(lease=self._clock.now() + due.LEASE_MS)
            with contextlib.suppress(Unavailable):
                await due.renew(self._store, before, taken.work.lease)

    async def _back_off(self, work: due.Work, error: Exception) -> None:
        now = self._clock.now()
        failure = await due.next_failure(self._store, work, now)
        if isinstance(error, _UnknownKind) and failure.tries >= _TRIES_OF_AN_UNKNOWN_KIND:
            logger.warning("Due work %s is dropped, as no server knows its kind", work.entry)
            await due.finish(self._store, work, None)
            return
        outage = isinstance(error, Unavailable)
        if failure.tries == 1 and not outage:
            logger.error("Due work %s failed, and will be tried again", work.entry, exc_info=error)
        elif failure.tries == STUCK_TRIES or not outage:
            logger.warning("Due work %s has failed %d times: %s", work.entry, failure.tries, cause_of(error))
        longest = _LONGEST_OUTAGE_WAIT_MS if outage else _LONGEST_WAIT_MS
        await due.postpone(self._store, work, failure, now + min(due.LEASE_MS * 2 ** (failure.tries - 1), longest))


class _Alarm:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._rung = asyncio.Event()
        self._timer: Timer | None = None

    def set_by(self, instant: int) -> None:
        if self._timer is None or instant < self._timer.instant:
            if self._timer:
                self._timer.close()
            self._timer = self._clock.call_at(instant, self._ring)

    def _ring(self) -> None:
        self._timer = None
        self._rung.set()

    async def wait(self) -> None:
        await self._rung.wait()
        self._rung.clear()
