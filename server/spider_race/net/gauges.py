"""Takes a process's readings, and writes all the metrics as Prometheus text."""

import asyncio
import time
from collections import Counter

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.responses import Response

from ..live.metrics import PREFIX
from ..race.room import SUIT_COUNTS
from ..store import pool
from ..store.archive.queue import Queue
from ..store.redis.client import Unavailable
from .site import Site

_PACE_SECONDS = 1
_REDIS_SECONDS = 1


async def keep_reading(site: Site) -> None:
    used = 0.0
    while True:
        _read(site)  # another worker may be the one that is asked
        due = time.monotonic() + _PACE_SECONDS
        await asyncio.sleep(_PACE_SECONDS)
        before, used = used, time.process_time()
        site.hub.metrics.tick(max(0, time.monotonic() - due), used - before)


def _read(site: Site) -> None:
    """A room is counted where its first connected player is, so the sum over processes and machines is right."""
    rooms = site.hub.rooms
    phases: Counter[str] = Counter()
    for mirror in rooms.mirrors.values():
        if room := mirror.room:
            for member in room.members:
                if member.via:
                    phases[room.phase] += member.via == rooms.process
                    break
    site.hub.metrics.holding(site.limits.connections, phases)


async def report(site: Site) -> Response:
    depth = GaugeMetricFamily(PREFIX + "pool_depth", "Proven deals that wait in the store", labels=["suits"])
    backlog = GaugeMetricFamily(PREFIX + "archive_backlog", "Races that are due for the archive and still in Redis")
    try:
        async with asyncio.timeout(_REDIS_SECONDS):
            found = [await pool.depth(site.hub.store, suits) for suits in SUIT_COUNTS]
            backlog.add_metric([], sum((await Queue(site.hub.store).counts(site.hub.clock.now())).values()))
    except (Unavailable, TimeoutError):
        found = []
    for suits, count in zip(SUIT_COUNTS, found, strict=False):
        depth.add_metric([str(suits)], count)
    up = GaugeMetricFamily(PREFIX + "redis_up", "Whether Redis answered for this report", bool(found))
    _read(site)
    families = _Fixed([*site.hub.metrics.collect(), depth, backlog, up])
    return Response(generate_latest(families), media_type=CONTENT_TYPE_LATEST)


class _Fixed(Collector):
    def __init__(self, families: list[Metric]) -> None:
        self._families = families

    def collect(self) -> list[Metric]:
        return self._families
