"""Real servers and a durable Redis on loopback, for a benchmark to load and measure."""

import contextlib
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil
import redis

from bench.storm.redises import Cluster, free_port
from spider_race.store.private import private_redis

# Starts the real command, and notes each pause of the collector in the file that it is given.
_TIMED = """
import gc, sys, time
notes = open(sys.argv.pop(1), "a", buffering=1)
def note(phase, info, began=[0.0]):
    if phase == "stop":
        print(time.thread_time() - began[0], file=notes)
    began[0] = time.thread_time()
gc.callbacks.append(note)
from spider_race.cli import main
main()
"""


def pin(pid: int, core: int) -> None:
    """Where the system allows it, the servers get core 0; Redis and the load share core 1."""
    if hasattr(os, "sched_setaffinity") and (os.cpu_count() or 1) > 1:
        with contextlib.suppress(OSError):
            os.sched_setaffinity(pid, {core})


class Process:
    """A server on core 0. It is ready once its first line says so."""

    def __init__(self, command: list[str], port: int, ready: bytes, environment: dict[str, str] | None) -> None:
        self._child = subprocess.Popen(command, stdout=subprocess.PIPE, env=environment)
        assert self._child.stdout and ready in self._child.stdout.readline(), "the server did not start"
        self.port, self.pid = port, self._child.pid
        for thread in psutil.Process(self.pid).threads():
            pin(thread.id, 0)

    def cpu_seconds(self) -> float:
        return cpu_seconds(self.pid)

    def resident_kb(self) -> float:
        return psutil.Process(self.pid).memory_info().rss / 1024

    def stop(self) -> None:
        self._child.kill()
        self._child.communicate()


class Server(Process):
    def __init__(self, redis_url: str, nodes: list[str], notes: Path) -> None:
        port = free_port()
        flags = ["--port", str(port), "--redis-url", redis_url, "--rate-limits", "off", "--pool-size", "0"]
        command = [sys.executable, "-c", _TIMED, str(notes), "serve", *flags]
        super().__init__(command, port, b"Spider Race is at", None)
        self.redis_url, self._nodes, self._notes = redis_url, nodes, notes

    def take_pauses(self) -> list[float]:
        """The collector's pauses since the last call, in seconds of CPU."""
        pauses = [float(line) for line in self._notes.read_text().split()]
        self._notes.write_text("")
        return pauses

    def take_slowest_sync_ms(self) -> float:
        """How long the disk has kept Redis, and so every answer, waiting since the last call."""
        events: list[Any] = []
        for url in self._nodes:
            with redis.Redis.from_url(url) as node:
                node.config_set("latency-monitor-threshold", 1)
                events += node.latency_latest()
                node.latency_reset()
        return max((float(event[3]) for event in events if event[0] == b"aof-fsync-always"), default=0)


def cpu_seconds(pid: int) -> float:
    exact = list(Path(f"/proc/{pid}/task").glob("*/schedstat"))
    if exact:
        return sum(int(thread.read_text().split()[0]) for thread in exact) / 1e9
    return sum(psutil.Process(pid).cpu_times()[:2])


@contextlib.contextmanager
def stage(servers: int = 1, cluster: bool = False) -> Iterator[list[Server]]:
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    pin(0, 1)
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if cluster:
            redises = stack.enter_context(Cluster(folder))
            url, nodes = redises.url, [f"redis://127.0.0.1:{node.port}" for node in redises.servers]
        else:
            url = stack.enter_context(private_redis(folder))
            nodes = [url]
        started = []
        for number in range(servers):
            started.append(Server(url, nodes, folder / f"pauses-{number}"))
            stack.callback(started[-1].stop)
        yield started
