"""What the server counts. Any worker can report for all of them."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import get_args

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric

from ..race.room import Phase
from .tally import Sheet, Tally

PREFIX = "spider_race_"
PHASES: tuple[str, ...] = get_args(Phase)

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
_BOUNDS = (*map(str, _SECONDS), "+Inf")
_COUNTERS = {
    "actions": "Actions stored and answered",
    "cpu_seconds": "Processor time of the workers, without Redis and the solver",
    "worker_restarts": "Workers that died or hung, and were replaced",
}
_GAUGES = {"workers": "Workers that are serving", "connections": "Open WebSockets"}
_HISTOGRAMS = {
    "answer_seconds": "The longest wait for an answer in each batch of actions",
    "redis_seconds": "Redis's time for each batch of actions",
    "loop_lag_seconds": "How late each worker's timer rings, sampled once a second",
}
_ROWS = {name: [f"{name}:{bound}" for bound in _BOUNDS] for name in _HISTOGRAMS}


class Metrics:
    def __init__(self) -> None:
        self.share(Tally(), 0)

    def share(self, tally: Tally, worker: int) -> None:
        self._tally, self._sheet = tally, tally.sheets[worker]

    def batch(self, actions: int, redis_seconds: float, longest_wait: float) -> None:
        """Called for each batch, not each action, as it is on the hot path."""
        self._sheet.add("actions", actions)
        self._observe("redis_seconds", redis_seconds)
        self._observe("answer_seconds", longest_wait)

    def refusal(self, code: str) -> None:
        self._sheet.add(f"refusals:{code}")

    def tick(self, lag: float, cpu_seconds: float) -> None:
        self._observe("loop_lag_seconds", lag)
        self._sheet.add("cpu_seconds", cpu_seconds)
        self._sheet.add("ticks")

    def holding(self, connections: int, rooms: Mapping[str, int]) -> None:
        _set_gauges(self._sheet, 1, connections, rooms)

    def _observe(self, name: str, seconds: float) -> None:
        self._sheet.add(_ROWS[name][bisect_left(_SECONDS, seconds)])
        self._sheet.add(name, seconds)

    def collect(self) -> Iterator[Metric]:
        totals = self._tally.totals()
        for name, text in _COUNTERS.items():
            yield CounterMetricFamily(PREFIX + name, text, totals[name])
        for name, text in _GAUGES.items():
            yield GaugeMetricFamily(PREFIX + name, text, totals[name])
        for name, text in _HISTOGRAMS.items():
            buckets = zip(_BOUNDS, accumulate(totals[row] for row in _ROWS[name]), strict=True)
            yield HistogramMetricFamily(PREFIX + name, text, list(buckets), totals[name])
        for family in (
            GaugeMetricFamily(PREFIX + "rooms", "Rooms in which a racer or host is connected", labels=["phase"]),
            CounterMetricFamily(PREFIX + "refusals", "Errors sent to clients, and clients cut off", labels=["code"]),
        ):
            for row, number in sorted(totals.items()):
                name, _, label = row.partition(":")
                if PREFIX + name == family.name:
                    family.add_metric([label], number)
            yield family


def ticks(sheet: Sheet) -> float:
    """Grows for as long as the worker's event loop turns."""
    return sheet.read().get("ticks", 0)


def write_off(sheet: Sheet) -> None:
    """A dead worker holds nothing. What it counted stays."""
    _set_gauges(sheet, 0, 0, {})
    sheet.add("worker_restarts")


def _set_gauges(sheet: Sheet, workers: int, connections: int, rooms: Mapping[str, int]) -> None:
    sheet.set("workers", workers)
    sheet.set("connections", connections)
    for phase in PHASES:
        sheet.set(f"rooms:{phase}", rooms.get(phase, 0))
