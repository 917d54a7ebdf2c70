"""Puts one process together: store, hub, features and uvicorn."""

import asyncio
import contextlib
import socket
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from functools import partial
from typing import Any, cast

import uvicorn
from starlette.routing import Router
from starlette.types import ASGIApp

from ..live.hub import Hub
from ..settings import Settings
from ..store import migrations
from ..store.admission import admit
from ..store.store import Store
from . import gauges
from .api import health, hello, pages, racing, rooms, schema
from .connection import Connection
from .feature import Feature
from .http import application
from .http_connection import HttpConnection
from .ports import BACKLOG
from .ports import bind as bind
from .site import Site

_SHUTDOWN_SECONDS = 5.5  # a socket has 3 s to be answered and 2 s to close
# uvloop accepts one connection a turn from each listening socket. A crowd costs less when it goes through each step
# together, so a server listens on this many copies of its socket.
_ACCEPTED_AT_ONCE = 32


@contextlib.asynccontextmanager
async def running(
    features: Iterable[Callable[[Hub], Feature]],
    settings: Settings,
    redis_url: str,
    listener: socket.socket,
    metrics_listener: socket.socket | None = None,
) -> AsyncIterator[Site]:
    """Serves until the block is left, then finishes the writes under way and closes every socket with 1012."""
    hub = Hub(await Store.open(redis_url, settings, admit=partial(admit, settings=settings)), settings)
    async with contextlib.AsyncExitStack() as stack:
        stack.push_async_callback(hub.stop)
        await migrations.upgrade(hub.store, redis_url, settings)
        site = Site(hub, listener.getsockname()[1])
        core = (hello.feature(site), rooms.feature(), racing.feature(), schema.feature(site))
        for feature in (*core, *(declare(hub) for declare in features)):
            site.install(feature)
        site.install(health.feature(site))
        pages.install(site)
        await hub.start()
        hub.tasks.spawn(gauges.keep_reading(site))
        if metrics_listener:
            private = _serving(site, Router(health.on_metrics_port(site)), metrics_listener, ws="none")
            await stack.enter_async_context(private)
        tls = {"ssl_certfile": settings.tls_cert, "ssl_keyfile": settings.tls_key}
        public = _serving(site, application(site), listener, ws=partial(Connection, site), **tls)
        await stack.enter_async_context(public)
        yield site


@contextlib.asynccontextmanager
async def _serving(site: Site, app: ASGIApp, listener: socket.socket, **options: Any) -> AsyncIterator[None]:
    server = _Server(
        uvicorn.Config(
            app,
            http=cast(Any, partial(HttpConnection, site, OrderedDict())),
            lifespan="off",
            log_config=None,
            log_level="warning",
            access_log=False,
            server_header=False,
            proxy_headers=False,
            backlog=BACKLOG,
            timeout_graceful_shutdown=cast(int, _SHUTDOWN_SECONDS),
            **options,
        )
    )
    listener.setblocking(False)  # or `dup` would make it block for all who share it, and hang a worker in `accept`
    copies = [listener.dup() for _ in range(_ACCEPTED_AT_ONCE - 1)]
    serving = asyncio.create_task(server.serve([listener, *copies]))
    try:
        await asyncio.wait([serving, server.up], return_when=asyncio.FIRST_COMPLETED)
        if not serving.done():
            yield
    finally:
        server.stopping.set()
        await serving


class _Server(uvicorn.Server):
    """Leaves signals to its owner, and wakes once a second, not ten times."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.up = asyncio.get_running_loop().create_future()
        self.stopping = asyncio.Event()

    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield

    async def main_loop(self) -> None:
        self.up.set_result(None)
        while not self.stopping.is_set():
            await self.on_tick(0)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(1):
                    await self.stopping.wait()
