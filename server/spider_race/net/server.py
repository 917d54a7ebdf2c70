"""Puts one process together: store, hub, features and uvicorn."""

import asyncio
import contextlib
import errno
import socket
from collections.abc import AsyncIterator, Iterator
from functools import partial
from typing import Any, cast

import uvicorn

from ..game.refusal import Refusal
from ..live.hub import Hub
from ..settings import Settings
from ..store.store import Store
from . import features
from .connection import Connection
from .http import application
from .site import Site

_BACKLOG = 4096
_SHUTDOWN_SECONDS = 5


def bind(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=_BACKLOG
        )
    except (OSError, OverflowError) as error:
        in_use = getattr(error, "errno", None) == errno.EADDRINUSE
        cause = "the port is in use. Stop what uses it, or choose another with --port" if in_use else error
        raise Refusal("bad_setting", f"Cannot listen on {host} port {port}: {cause}.") from None


@contextlib.asynccontextmanager
async def running(settings: Settings, redis_url: str, listener: socket.socket) -> AsyncIterator[Site]:
    """Serves until the block is left, then finishes the writes under way and closes every socket with 1012."""
    hub = Hub(await Store.open(redis_url, settings), settings)
    try:
        site = Site(hub, listener.getsockname()[1])
        features.install(site)
        server = _Server(_config(site))
        await hub.start()
        serving = asyncio.create_task(server.serve([listener]))
        try:
            await asyncio.wait([serving, server.up], return_when=asyncio.FIRST_COMPLETED)
            if not serving.done():
                yield site
        finally:
            server.stopping.set()
            await serving
    finally:
        await hub.stop()


def _config(site: Site) -> uvicorn.Config:
    return uvicorn.Config(
        application(site),
        ws=cast(Any, partial(Connection, site)),
        lifespan="off",
        log_config=None,
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        backlog=_BACKLOG,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        ssl_certfile=site.settings.tls_cert,
        ssl_keyfile=site.settings.tls_key,
    )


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
