"""The life of a server: the port, Redis, the event loop and the signals that end it."""

import asyncio
import contextlib
import gc
import logging
import signal
import socket
import sys

from ..net.addresses import Addresses, listen_host
from ..net.server import bind, running
from ..settings import Settings
from ..store.private import default_data_dir, private_redis


def run(settings: Settings) -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    _lift_file_limit()
    with contextlib.ExitStack() as stack:
        listener = stack.enter_context(bind(listen_host(settings), settings.port))
        url = settings.redis_url or stack.enter_context(private_redis(settings.data_dir or default_data_dir()))
        with asyncio.Runner(loop_factory=_new_loop) as runner:
            runner.run(_serve(settings, url, listener))


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


def _lift_file_limit() -> None:
    if sys.platform != "win32":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        for wanted in (hard, 65536, 10240):  # macOS says "unlimited" and then refuses it
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return


async def _serve(settings: Settings, url: str, listener: socket.socket) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        with contextlib.suppress(NotImplementedError):
            loop.add_signal_handler(number, stop.set)
    async with running(settings, url, listener) as site:
        # What is loaded by now lives for ever, and need not be looked at in every collection.
        gc.freeze()
        gc.set_threshold(20_000, 10, 20)
        _announce(site.addresses)
        await stop.wait()


def _announce(addresses: Addresses) -> None:
    print(f"Spider Race is at {addresses.local}", flush=True)
    if addresses.invite_base:
        print(f"Friends can join at {addresses.invite_base}", flush=True)
    elif not addresses.reachable:
        print("Only this machine can reach it. Add --lan for your home network, or --public-url.", flush=True)
