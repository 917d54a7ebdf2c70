"""Takes a snapshot of the private Redis each day, and one before a clock that may be wrong can do harm."""

import asyncio
import logging
from pathlib import Path

from ..game.refusal import Refusal
from ..settings import Settings
from ..store import clock
from ..store.private.retention import GAP, SnapshotFile
from ..store.private.snapshots import Snapshots, day_of
from ..store.redis.client import Unavailable
from ..store.store import Store
from .clock import Clock

logger = logging.getLogger(__name__)

_LOOK_MS = 30_000


class SnapshotTaker:
    def __init__(self, store: Store, site_clock: Clock, settings: Settings) -> None:
        self._store, self._clock, self._settings = store, site_clock, settings
        self.folder: Snapshots | None = None  # None with a Redis of the operator's own
        self.failure = ""  # why the last try failed
        self.to_restore: Path | None = None

    async def before_serving(self) -> None:
        """After a gap, everything that has become due runs at once: a league is played out empty."""
        self.folder = await asyncio.to_thread(Snapshots.of, self._store.redis.url, self._settings)
        await self._look(serving=False)

    async def run(self) -> None:
        while self.folder:
            await self._look(serving=True)
            await self._clock.wait(asyncio.Event(), self._clock.now() + _LOOK_MS)

    async def _look(self, serving: bool) -> None:
        if self.folder is None:
            return
        url, dailies = self._store.redis.url, self._settings.snapshots
        try:
            # Redis's own time, and not the site's, which holds a step of the clock off for a while.
            reading = await clock.read(self._store)
            today, last_used = day_of(reading.redis_time), reading.steering.seen
            if dailies and last_used and reading.redis_time - last_used > GAP.total_seconds() * 1000:
                before_gap = SnapshotFile(day_of(last_used)).set_aside("before-gap", today)
                await asyncio.to_thread(self.folder.take, url, before_gap)
            if serving:
                await asyncio.to_thread(self.folder.see_to, url, today, dailies)
            self.failure = ""
        except Unavailable:
            pass  # the process logs that it has lost touch with Redis
        except Refusal as refusal:
            if not self.failure:
                logger.warning("%s", refusal.message)
            self.failure = refusal.message
        self._name_what_to_restore(await asyncio.to_thread(self.folder.to_restore))

    def _name_what_to_restore(self, path: Path | None) -> None:
        if path and path != self.to_restore:
            logger.warning(
                "The clock was days ahead, and has come back. Races and events may have ended early meanwhile. "
                "The snapshot to restore is %s; docs/operators/backup.md says how. To go on without it, delete it.",
                path,
            )
        self.to_restore = path
