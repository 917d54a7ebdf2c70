"""What the server counts. Workers count in files of one folder, so that any of them can report for all."""

import os
from collections.abc import Iterable, Mapping
from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Metric, values
from prometheus_client.multiprocess import MultiProcessCollector

from ..race.room import Phase

PREFIX = "spider_race_"

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
_BATCHES_AT_ONCE = 64
_FOLDER = "PROMETHEUS_MULTIPROC_DIR"


def share(folder: str, place: int | str) -> None:
    """From now on this process counts in the files of `place`, and goes on from what its predecessor left there."""
    os.environ[_FOLDER] = folder
    values.ValueClass = values.MultiProcessValue(lambda: place)  # type: ignore[no-untyped-call]


class Metrics:
    def __init__(self) -> None:
        own = self._registry = CollectorRegistry()

        def counter(name: str, text: str, *labels: str) -> Counter:
            return Counter(PREFIX + name, text, labels, registry=own)

        def gauge(name: str, text: str, *labels: str) -> Gauge:
            return Gauge(PREFIX + name, text, labels, registry=own, multiprocess_mode="livesum")

        def histogram(name: str, text: str) -> Histogram:
            return Histogram(PREFIX + name, text, registry=own, buckets=_SECONDS)

        self.restarts = counter("worker_restarts", "Workers that died or hung, and were replaced")
        self._actions = counter("actions", "Actions stored and answered")
        self._cpu = counter("cpu_seconds", "Processor time of the workers, without Redis and the solver")
        self._refusals = counter("refusals", "Errors sent to clients, and clients cut off", "code")
        self._workers = gauge("workers", "Workers that are serving")
        self._connections = gauge("connections", "Open WebSockets")
        self._rooms = gauge("rooms", "Rooms in which a racer or host is connected", "phase")
        self._answer = histogram("answer_seconds", "The longest wait for an answer in each batch of actions")
        self._redis = histogram("redis_seconds", "Redis's time for each batch of actions")
        self._lag = histogram("loop_lag_seconds", "How late each worker's timer rings, sampled once a second")
        self._batches: list[tuple[int, float, float]] = []

    def expect(self, refusals: Iterable[str]) -> None:
        """Reports these codes from the start, as Prometheus sees no rise in a counter that first appears at 1."""
        for code in refusals:
            self._refusals.labels(code)

    def batch(self, actions: int, redis_seconds: float, longest_wait: float) -> None:
        """Batches are counted many at a time, as one by itself would cost as much as an action."""
        self._batches.append((actions, redis_seconds, longest_wait))
        if len(self._batches) == _BATCHES_AT_ONCE:
            self._count_batches()

    def _count_batches(self) -> None:
        batches, self._batches = self._batches, []
        self._actions.inc(sum(actions for actions, _, _ in batches))
        for _, redis_seconds, longest_wait in batches:
            self._redis.observe(redis_seconds)
            self._answer.observe(longest_wait)

    def refusal(self, code: str) -> None:
        self._refusals.labels(code).inc()

    def tick(self, lag: float, cpu_seconds: float) -> None:
        self._count_batches()
        self._lag.observe(lag)
        self._cpu.inc(cpu_seconds)

    def holding(self, connections: int, rooms: Mapping[str, int]) -> None:
        self._workers.set(1)
        self._connections.set(connections)
        for phase in get_args(Phase):
            self._rooms.labels(phase).set(rooms.get(phase, 0))

    def collect(self) -> Iterable[Metric]:
        self._count_batches()
        source = MultiProcessCollector(None) if _FOLDER in os.environ else self._registry  # type: ignore[no-untyped-call]
        for family in source.collect():
            family.samples = [sample for sample in family.samples if not sample.name.endswith("_created")]
            yield family
