"""A worker: a process of its own that serves on the sockets that it is given, for as long as its parent lives.

It reads its orders from standard input, and answers there with one line: empty once it is up, or else why it is not.
"""

import contextlib
import os
import pickle
import signal
import socket
import sys
import threading

from ..game.refusal import Refusal
from ..live.tally import Tally
from ..net.server import running
from . import logs
from .ending import Ending
from .process import serve_until_ended
from .workers import WORKER_SECONDS, Orders


def main() -> None:
    ending = Ending(WORKER_SECONDS)
    try:
        orders: Orders = pickle.load(sys.stdin.buffer)
    except (EOFError, OSError):
        return
    logs.configure(orders.settings)
    threading.Thread(target=_follow_parent, daemon=True).start()
    sheet = Tally(orders.settings.workers, orders.tally), orders.number
    metrics = None if orders.metrics_listener is None else _adopt(orders.metrics_listener)
    server = running(orders.settings, orders.redis_url, _adopt(orders.listener), metrics, sheet)
    try:
        serve_until_ended(server, ending, lambda: _tell(""))
    except Refusal as refusal:
        _tell(refusal.message)
        sys.exit(1)


def _adopt(descriptor: int) -> socket.socket:
    os.set_inheritable(descriptor, False)
    return socket.socket(fileno=descriptor)


def _tell(line: str) -> None:
    with contextlib.suppress(OSError):
        os.write(0, " ".join(line.split()).encode() + b"\n")


def _follow_parent() -> None:
    """The line closes however the parent ends."""
    with contextlib.suppress(OSError):
        os.read(0, 1)
    os.kill(os.getpid(), signal.SIGTERM)


if __name__ == "__main__":
    main()
