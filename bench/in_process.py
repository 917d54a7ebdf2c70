"""A server inside the benchmark's own process, on an event loop whose longest turn is timed."""

import asyncio
import contextlib
import tempfile
import threading
import time
from collections.abc import AsyncIterator, Coroutine
from pathlib import Path
from typing import Any, TypeVar

import uvloop

from spider_race.app import FEATURES
from spider_race.net.ports import bind
from spider_race.net.server import running
from spider_race.net.site import Site
from spider_race.settings import Settings
from spider_race.store import processes
from spider_race.store.private import private_redis

Result = TypeVar("Result")


class TimedLoop:
    """It runs in a thread. `longest` is the most CPU, in seconds, that the thread used between two runs of a timer."""

    def __init__(self) -> None:
        self.loop = uvloop.new_event_loop()
        self.longest = self._last = 0.0
        self.loop.call_soon(self._turn)
        threading.Thread(target=self.loop.run_forever, daemon=True).start()

    def _turn(self) -> None:
        now = time.thread_time()
        self.longest, self._last = max(self.longest, now - self._last), now
        self.loop.call_later(0.001, self._turn)

    async def run(self, work: Coroutine[Any, Any, Result]) -> Result:
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self.loop))


class InProcess:
    def __init__(self, site: Site, port: int, redis_url: str) -> None:
        self.site, self.hub, self.port, self.redis_url = site, site.hub, port, redis_url

    async def advance(self, seconds: float) -> None:
        await processes.move_clock(self.hub.store, round(seconds * 1000))
        await self.hub.clock.sync()


@contextlib.asynccontextmanager
async def serving_on(timed: TimedLoop, outbound_hosts: str = "") -> AsyncIterator[InProcess]:
    with tempfile.TemporaryDirectory() as folder, private_redis(Path(folder)) as url, bind("127.0.0.1", 0) as listener:
        stack, port = contextlib.AsyncExitStack(), listener.getsockname()[1]
        server = running(
            FEATURES, Settings(pool_size=0, rate_limits="off", outbound_hosts=outbound_hosts), url, listener
        )
        try:
            yield InProcess(await timed.run(stack.enter_async_context(server)), port, url)
        finally:
            await timed.run(stack.aclose())
