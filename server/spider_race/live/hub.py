"""Everything that one server process keeps running."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

from ..game.refusal import Refusal
from ..settings import Settings
from ..store import processes
from ..store.redis.client import Unavailable
from ..store.rooms import Snapshot
from ..store.store import Store
from .clock import Clock
from .compute import Compute
from .due import DueWork, Handler
from .entry import RoomEntry
from .hooks import Hooks
from .lease import ProcessLease
from .metrics import Metrics
from .players import PlayerChanges
from .pool import DealPool
from .rooms import Rooms
from .snapshots import SnapshotTaker
from .tasks import Tasks, wait_for

logger = logging.getLogger(__name__)

_STARTING_SECONDS = 20


class Hub:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store, self.settings = store, settings
        self.tasks = Tasks()
        self.metrics = Metrics()
        self.clock = Clock(store)
        self.rooms = Rooms(store, self.clock, self.tasks, self.metrics, settings)
        self.compute = Compute(self.tasks, settings.workers)
        self.entry = RoomEntry(self.rooms, settings.max_spectators)
        self.features: list[Hooks] = []
        self.players = PlayerChanges(self.rooms, self.features)
        self.lease = ProcessLease(self.rooms)
        self.pool = DealPool(self.rooms, settings.pool_size, self.lease.joined)
        self.rooms.on_abandoned.append(self.pool.salvage)
        self.clock.racing = self.rooms.mirrors.racing
        self.settle = self.after_race(self._tell_features)
        self.snapshots = SnapshotTaker(store, self.clock, settings)
        self.due = DueWork(store, self.clock, self.tasks)
        self.due.handlers |= {
            "room": self.rooms.tick,
            "won": self._won,
            "settle": self.settle,
            "process": self.lease.sweep,
            "away": self.lease.sweep_archived,
            "listing": self.players.follow_standing,
            "renamed": self.players.announce,
        }

    def install(self, feature: Hooks) -> None:
        self.features.append(feature)
        self.due.handlers |= feature.due
        self.lease.listeners |= feature.topics
        self.lease.on_restore += filter(None, [feature.on_restore])
        self.rooms.commit_hooks += filter(None, [feature.on_commit])
        self.entry.on_enter += filter(None, [feature.on_enter])
        self.entry.on_depart += filter(None, [feature.on_depart])
        self.rooms.new_audience = feature.audience or self.rooms.new_audience

    def after_race(self, follow_up: Callable[[Snapshot], Awaitable[object]]) -> Handler:
        """For the due work in a kind's `follow_up`. A failover may have taken the race back to before its end."""

        async def handler(code: str) -> None:
            snapshot = await self.rooms.records.read(code)
            if snapshot and snapshot.room.phase == "finished":
                await follow_up(snapshot)

        return handler

    async def _tell_features(self, finished: Snapshot) -> None:
        for hook in filter(None, (feature.on_finish for feature in self.features)):
            await hook(finished)

    async def _won(self, code: str) -> None:
        """Its own kind of entry, so that a change of the room that has not seen the win cannot overwrite it."""
        await self.rooms.tick(code)

    async def start(self) -> None:
        await self.snapshots.before_serving()
        self.tasks.spawn(self.lease.run())
        # It is given up only after a failure. Clearing up a large store after a restore may simply take long.
        while not await wait_for(self.lease.joined, _STARTING_SECONDS):
            if self.lease.trouble:
                raise Refusal("no_redis", f"Redis answers, but the server cannot start on it: {self.lease.trouble}")
            logger.info("Still starting")
        self.tasks.spawn(self.snapshots.run())
        self.due.start()
        self.pool.start()
        for run in filter(None, (feature.background for feature in self.features)):
            self.tasks.spawn(run())

    async def stop(self) -> None:
        """Finishes the writes under way, and leaves the marking of this process's players as away to the others."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(2):
                await self.rooms.writer.drain()
        await self.tasks.close()
        with contextlib.suppress(TimeoutError, Unavailable):
            async with asyncio.timeout(1):
                await processes.retire(self.store, self.rooms.process)
        await self.store.close()
