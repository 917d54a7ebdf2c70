"""Background work that ends with the server, and whose failures are logged."""

import asyncio
import contextlib
import logging
import random
import traceback
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from ..store.redis.client import Unavailable

logger = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._closed = False
        self._one_slice = asyncio.Lock()

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        if self._closed:
            task.cancel()  # cancelled work may ask for more as it unwinds, and that must not go on for ever
        self._running.add(task)
        task.add_done_callback(self._done)
        return task

    async def give_way(self) -> None:
        """Comes before each slice of long work. However many are at it, a turn of the event loop runs one slice."""
        async with self._one_slice:
            await asyncio.sleep(0)

    def _done(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            logger.error("Background work failed", exc_info=error)

    async def close(self) -> None:
        self._closed = True
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running, timeout=0.2)


def cause_of(error: BaseException) -> str:
    """One line for the operator, which is never empty."""
    if isinstance(error, BaseExceptionGroup):
        return cause_of(error.exceptions[0])
    return error.cause if isinstance(error, Unavailable) else traceback.format_exception_only(error)[0].strip()


async def wait_for(event: asyncio.Event, seconds: float) -> bool:
    """Returns True when it is set, or False after that long."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    return event.is_set()


async def persist(attempt: Callable[[], Awaitable[object]]) -> None:
    """Repeats something that is safe to repeat until Redis takes it."""
    pause = 0.1
    while True:
        try:
            await attempt()
            return
        except Unavailable:
            await asyncio.sleep(pause * random.uniform(0.5, 1))
            pause = min(2.0, pause * 2)
