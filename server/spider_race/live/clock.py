"""The one clock: Redis's, followed by an offset."""

import asyncio
import contextlib
import time
from collections.abc import Callable

from ..store import processes
from ..store.store import Store


class Clock:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._offset = 0.0
        self._timers: set[Timer] = set()

    def now(self) -> int:
        return int(time.monotonic() * 1000 + self._offset)

    async def sync(self) -> None:
        asked = time.monotonic() * 1000
        told = await processes.read_clock(self._store)
        answered = time.monotonic() * 1000
        # Redis read its clock between question and answer. An offset that fits that is left alone,
        # so a slow round trip cannot make it worse.
        offset = min(max(self._offset, told - answered), told + 1 - asked)
        if offset != self._offset:
            jumped, self._offset = abs(offset - self._offset) > 5, offset
            for timer in list(self._timers) if jumped else ():
                timer.arm()

    def call_at(self, instant: int, callback: Callable[[], object]) -> "Timer":
        """Calls back once `now()` has reached the instant, also when the clock is moved there."""
        return Timer(self, instant, callback)

    async def wait(self, event: asyncio.Event, until: int) -> None:
        """Returns when the event is set or the instant has come, and clears the event."""
        with contextlib.closing(self.call_at(until, event.set)):
            await event.wait()
        event.clear()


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
