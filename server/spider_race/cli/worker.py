"""A worker: a process of its own that serves on the sockets that it is given, for as long as its parent lives.

It reads its orders from standard input, and answers there in lines: an empty one each second while it serves, or else
why it cannot. Until then it sends `STARTING` each second, since an upgrade of the store can take any time.
"""

import asyncio
import contextlib
import os
import pickle
import shutil
import signal
import socket
import sys
import threading
from collections.abc import AsyncIterator

from ..app import FEATURES
from ..game.refusal import Refusal
from ..live import metrics
from ..net.server import running
from . import logs
from .ending import Ending
from .process import serve_until_ended
from .workers import STARTING, WORKER_SECONDS, Orders


def main() -> None:
    ending = Ending(WORKER_SECONDS)
    try:
        orders: Orders = pickle.load(sys.stdin.buffer)
    except (EOFError, OSError):
        return
    parent = _adopt(os.dup(0))
    logs.configure(orders.settings)
    metrics.share(orders.metrics_folder, orders.number)
    threading.Thread(target=_follow_parent, args=[orders.metrics_folder], daemon=True).start()
    metrics_listener = None if orders.metrics_listener is None else _adopt(orders.metrics_listener)
    server = running(FEATURES, orders.settings, orders.redis_url, _adopt(orders.listener), metrics_listener)
    try:
        serve_until_ended(_heard_starting(server, parent), ending, lambda: _beat(parent))
    except Refusal as refusal:
        _tell(parent, refusal.message)
        sys.exit(1)


def _adopt(descriptor: int) -> socket.socket:
    os.set_inheritable(descriptor, False)
    return socket.socket(fileno=descriptor)


@contextlib.asynccontextmanager
async def _heard_starting(
    server: contextlib.AbstractAsyncContextManager[object], parent: socket.socket
) -> AsyncIterator[None]:
    async def beat() -> None:
        while True:
            await asyncio.sleep(1)
            with contextlib.suppress(OSError):
                parent.send(STARTING, socket.MSG_DONTWAIT)

    beating = asyncio.create_task(beat())
    async with server:
        beating.cancel()
        yield


def _beat(parent: socket.socket) -> None:
    """Goes on for as long as the event loop turns."""
    _tell(parent, "")
    asyncio.get_running_loop().call_later(1, _beat, parent)


def _tell(parent: socket.socket, line: str) -> None:
    """Never waits, since a parent that is suspended reads nothing."""
    with contextlib.suppress(OSError):
        parent.send(" ".join(line.split()).encode() + b"\n", socket.MSG_DONTWAIT)


def _follow_parent(metrics_folder: str) -> None:
    """The line closes however the parent ends."""
    with contextlib.suppress(OSError):
        os.read(0, 1)
    shutil.rmtree(metrics_folder, ignore_errors=True)  # a parent that was killed could not
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    main()
