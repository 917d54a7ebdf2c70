"""`--workers N`: starts the workers, replaces one that dies or hangs, and stops them all.

They are new programs and not forks, which would hold the private Redis's lock and tether after this process had gone.
The listeners stay open here, so connections that are dealt to a dead worker wait for its replacement.

uvicorn's supervisor will not do. Its workers live on when it is killed, and it cannot tell that an event loop has hung.
"""

import contextlib
import logging
import os
import pickle
import selectors
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from prometheus_client.multiprocess import mark_process_dead

from ..game.refusal import Refusal
from ..live import metrics
from ..settings import Settings
from .ending import Ending

logger = logging.getLogger(__name__)

WORKER_SECONDS = 7.5  # in which a worker ends, which leaves the parent time to stop its Redis
HUNG_LOOKS = 30  # a second apart; counted and not timed, so that a machine that was paused loses no worker
LOADING_LOOKS = 120  # for one that does not serve yet
_LONGEST_PAUSE = 10
STARTING = b"\0"  # the sign of life of a worker that does not serve yet


class Orders(NamedTuple):
    """Sent down a socket, since arguments would show the secrets in `ps`. The listeners are file descriptors."""

    settings: Settings
    redis_url: str
    number: int
    listener: int
    metrics_listener: int | None
    metrics_folder: str


def supervise(
    settings: Settings,
    redis_url: str,
    listeners: Sequence[socket.socket],
    metrics_listener: socket.socket | None,
    ending: Ending,
    on_up: Callable[[], object],
) -> None:
    with contextlib.ExitStack() as stack:
        selector = stack.enter_context(selectors.DefaultSelector())
        bell, clapper = map(stack.enter_context, socket.socketpair())
        selector.register(bell, selectors.EVENT_READ)
        ending.on_signal = lambda: clapper.fileno() < 0 or clapper.send(b"!")
        folder = stack.enter_context(_metrics_folder())
        metrics.share(folder, "parent")
        counts = metrics.Metrics()
        shared = metrics_listener.fileno() if metrics_listener else None, folder
        workers = [
            _Worker(Orders(settings, redis_url, index, listener.fileno(), *shared), counts, selector)
            for index, listener in enumerate(listeners)
        ]
        try:
            _watch(workers, selector, ending, on_up)
        finally:
            for listener in (*listeners, metrics_listener):
                if listener:
                    listener.close()
            deadline = time.monotonic() + WORKER_SECONDS
            for worker in workers:
                worker.dismiss()
            statuses = [worker.reap(deadline - time.monotonic()) for worker in workers]
        # SIGTERM simply ends a worker that is still loading.
        if failed := [status for status in statuses if status not in (None, 0, -signal.SIGTERM)]:
            logger.error("%d of the workers did not stop in good order. Every answered move is stored.", len(failed))
            sys.exit(1)


@contextlib.contextmanager
def _metrics_folder() -> Iterator[str]:
    import fcntl  # Windows has none, and no workers

    with tempfile.TemporaryDirectory(prefix="spider-race-metrics-") as folder:
        fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_SH)  # or systemd may clear it out as old
        yield folder


def _watch(
    workers: list["_Worker"], selector: selectors.BaseSelector, ending: Ending, on_up: Callable[[], object]
) -> None:
    serving, next_look = False, 0.0
    while not ending.begun:
        if time.monotonic() >= next_look:
            next_look = time.monotonic() + 1
            for worker in workers:
                worker.look()
        for key, _ in selector.select(next_look - time.monotonic()):
            if ending.begun or not (fate := key.data.hear()):
                continue
            if not serving:
                raise Refusal("no_worker", fate)
            logger.error("%s Starting another.", fate, extra={"worker": key.data.orders.number})
            key.data.replace()
        if not serving and all(worker.up for worker in workers):
            serving = True
            on_up()


class _Worker:
    """One place, and whichever process fills it."""

    def __init__(self, orders: Orders, counts: metrics.Metrics, selector: selectors.BaseSelector) -> None:
        self.orders, self._counts, self._selector = orders, counts, selector
        self.up = False
        self._process: subprocess.Popen[bytes] | None = None
        self._said = b""
        self._silent_looks = 0
        self._pause, self._not_before, self._born = 0, 0.0, 0.0

    def look(self) -> None:
        if self._process is None:
            if time.monotonic() >= self._not_before:
                self._start()
            return
        self._silent_looks += 1
        if self._silent_looks >= (HUNG_LOOKS if self.up else LOADING_LOOKS):
            self._said = f"A worker has hung for {self._silent_looks} s.".encode()
            self._process.kill()

    def _start(self) -> None:
        orders = self.orders
        try:
            self._line, theirs = socket.socketpair()
            with theirs:
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", f"{__package__}.worker"],
                    stdin=theirs.fileno(),
                    pass_fds=[fd for fd in (orders.listener, orders.metrics_listener) if fd is not None],
                    process_group=0,  # Ctrl+C is for the parent, which passes it on
                )
        except OSError as error:
            logger.error("A worker cannot be started: %s", error, extra={"worker": orders.number})
            self._not_before = time.monotonic() + _LONGEST_PAUSE
            return
        self._born, self._silent_looks = time.monotonic(), 0
        self._selector.register(self._line, selectors.EVENT_READ, self)
        with contextlib.suppress(OSError):  # `hear` reports its death
            self._line.sendall(pickle.dumps(orders))

    def hear(self) -> str | None:
        """Why the process has ended, if it has."""
        assert self._process
        heard = b""
        with contextlib.suppress(OSError):
            heard = self._line.recv(4096)
        if heard:
            lines = heard.replace(STARTING, b"")
            self._said += lines.strip(b"\n")
            self.up, self._silent_looks = bool(lines) and not self._said, 0
            return None
        pid, status = self._process.pid, self.reap(1)
        return self._said.decode(errors="replace").strip() or f"The worker with pid {pid} ended with status {status}."

    def replace(self) -> None:
        """At once, unless its predecessors too died young."""
        # Its gauges go, and what it counted stays.
        mark_process_dead(self.orders.number)  # type: ignore[no-untyped-call]
        self._counts.restarts.inc()
        if time.monotonic() - self._born > 6 * _LONGEST_PAUSE:
            self._pause = 0
        self.up, self._said = False, b""
        self._not_before = time.monotonic() + self._pause
        self._pause = min(2 * self._pause or 1, _LONGEST_PAUSE)
        self.look()

    def dismiss(self) -> None:
        if self._process:
            self._process.terminate()

    def reap(self, seconds: float) -> int | None:
        process, self._process = self._process, None
        if process is None:
            return None
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(max(0, seconds))
        process.kill()
        self._selector.unregister(self._line)
        self._line.close()
        return process.wait()
