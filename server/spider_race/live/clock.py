"""The one clock: Redis's, followed by an offset, and steered past its steps."""

import asyncio
import contextlib
import logging
import sys
import time
from collections.abc import Callable

from msgspec.structs import replace

from ..store import clock, processes
from ..store.clock import Reading, Steering
from ..store.store import Store
from ..store.transaction import retried
from .steering import DRIFT_MS, HOLD_MS, ROUND_TRIP_MS, Expectation, steered

logger = logging.getLogger(__name__)

_NOTED_EVERY_MS = 1000
_OTHERS_SECONDS = 3


class Clock:
    """While a step of Redis's clock is held off, `now` runs on evenly. docs/operators/durability.md has more."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.racing: Callable[[], bool] = lambda: False  # whether a jump would change the time of a game here
        self._offset = 0.0
        self._doubt = 0.0  # the true offset may be this much more
        self._steering: Steering | None = None
        self._slept = _slept()
        self._syncing = asyncio.Lock()
        self._timers: set[Timer] = set()

    def now(self) -> int:
        return int(time.monotonic() * 1000 + self._offset)

    async def sync(self) -> None:
        async with self._syncing:
            if self._steering is None:
                await self._let_others_steer()
            await self._read_and_steer()

    async def look(self) -> None:
        """For a command that runs for a moment: it takes the time as it is, and writes nothing."""
        self._offset = (await clock.read(self._store)).now - time.monotonic() * 1000

    async def _let_others_steer(self) -> None:
        """A process that has just started cannot tell a step ahead from a time when none ran. A running one can."""
        first = await clock.read(self._store)
        if 0 < first.steering.seen < first.now - ROUND_TRIP_MS and await processes.announce(self._store, "clock") > 1:
            deadline = time.monotonic() + _OTHERS_SECONDS
            while time.monotonic() < deadline and (await clock.read(self._store)).stored == first.stored:  # noqa: ASYNC110
                await asyncio.sleep(0.05)

    @retried
    async def _read_and_steer(self) -> None:
        asked = time.monotonic() * 1000
        reading = await clock.read(self._store)
        answered, slept = time.monotonic() * 1000, _slept()
        offset = self._offset + (slept - self._slept if slept - self._slept > DRIFT_MS else 0)
        earliest, latest = asked + offset, answered + offset + self._doubt
        expectation = Expectation(earliest, latest, self._steering) if self._steering else None
        steering = steered(reading, expectation, reading.steering.state == "holding" and self.racing())
        if _worth_storing(reading.steering, steering):
            await clock.steer(self._store, reading, steering)
        _report(reading, steering)

        jump = steering.jumped - (self._steering or steering).jumped
        self._steering, self._slept = steering, slept
        # Redis read its clock between question and answer.
        self._follow(offset + jump, steering.seen - answered, steering.seen + 1 - asked, jump)

    def _follow(self, expected: float, least: float, most: float, jump: int) -> None:
        """An offset that fits the reading is left alone, so a slow round trip cannot make it worse."""
        before = self._offset
        if least - self._doubt - DRIFT_MS <= expected <= most + DRIFT_MS:
            least, most = (min(max(offset, least), most) for offset in (expected, expected + self._doubt))
        self._offset, self._doubt = least, most - least
        for timer in list(self._timers) if abs(self._offset - before) > 5 else ():
            timer.instant += min(jump, 0)  # or a look that was due in a second might not come for a year
            timer.arm()

    def call_at(self, instant: int, callback: Callable[[], object]) -> "Timer":
        """Calls back once `now()` has reached the instant, also when the clock is moved there.

        If the clock jumps back, the wait stays as long as it was, and so ends before the instant.
        """
        return Timer(self, instant, callback)

    async def wait(self, event: asyncio.Event, until: int) -> None:
        """Returns when the event is set or the instant has come, and clears the event."""
        with contextlib.closing(self.call_at(until, event.set)):
            await event.wait()
        event.clear()


def _slept() -> float:
    """Grows by the ms for which the machine sleeps. They are no step, though the monotonic clock leaves them out."""
    if sys.platform == "win32":
        return 0  # there it counts them
    counting = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)  # on macOS, the second counts them
    return (time.clock_gettime(counting) - time.monotonic()) * 1000


def _worth_storing(before: Steering, after: Steering) -> bool:
    same = replace(after, seen=before.seen, held_until=before.held_until) == before
    return not same or after.seen - before.seen >= _NOTED_EVERY_MS


def _report(reading: Reading, after: Steering) -> None:
    before = reading.steering
    jump, step = after.jumped - before.jumped - max(0, after.moved - before.moved), before.held - after.held
    if abs(jump) > DRIFT_MS:
        logger.warning("The site's time has jumped by %+.1f s, to that of Redis's clock.", jump / 1000)
    elif abs(step) > DRIFT_MS >= abs(after.held):
        logger.info("Redis's clock agrees with the site's time again.")
    elif abs(step) > DRIFT_MS:
        logger.warning(
            "Redis's clock has stepped by %+.1f s, and is %+.1f s from the site's time, which runs on evenly. "
            "If that lasts %d minutes, the site follows once nobody is racing.",
            *(step / 1000, -after.held / 1000, HOLD_MS // 60_000),
        )


class Timer:
    __slots__ = ("_callback", "_clock", "_handle", "instant")

    def __init__(self, clock: Clock, instant: int, callback: Callable[[], object]) -> None:
        self._clock, self.instant, self._callback = clock, instant, callback
        self._handle: asyncio.Handle | None = None
        clock._timers.add(self)
        self.arm()

    def arm(self) -> None:
        if self._handle:
            self._handle.cancel()
        self._handle = asyncio.get_running_loop().call_later(
            max(0, self.instant - self._clock.now()) / 1000, self._ring
        )

    def _ring(self) -> None:
        if self._clock.now() < self.instant:
            self.arm()
        else:
            self.close()
            self._callback()

    def close(self) -> None:
        self._clock._timers.discard(self)
        if self._handle:
            self._handle.cancel()
            self._handle = None
