"""Moves finished races to the archive, and removes them from it when their time is up."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable

from ...live.hub import Hub
from ...race.room import Room
from ...rare_warning import RareWarning
from ...store.archive.files import ArchiveDown, Filed
from ...store.archive.queue import Queue
from ...store.archive.stubs import Kept
from ...store.redis.client import Unavailable
from ...store.store import DAY_MS

logger = logging.getLogger(__name__)

PACE_SECONDS = 1
_AT_ONCE = 8
_AT_REST_MS = 60_000  # a race that someone has come back to seldom changes only once
_SECRET_PACE_MS = 5000
_WARNING_SECONDS = 60
_EVERY_VERSION = 2**63


class Archiver:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._records, self._queue, self._now = hub, hub.rooms.records, Queue(hub.store), hub.clock.now
        self._archive, self._stubs = self._records.archive, self._records.stubs
        self._after_ms = 1000 * hub.settings.archive_after
        self._announced, self._warn = False, RareWarning(logger, _WARNING_SECONDS)

    async def note_finish(self, room: Room) -> None:
        """In every process, with `--archive` or not."""
        if (after_ms := await self._queue.after_ms()) is not None:
            await self._queue.add(room.code, _look_at(room, after_ms, self._now()))

    async def discard(self, name: str) -> None:
        """Due work: removes a race that expires before the day under which it is filed."""
        code, day = name.split(":")
        await self._archive.remove_before(Filed(code, int(day), _EVERY_VERSION))

    async def run(self) -> None:
        await asyncio.gather(*map(self._repeat, (self._find_earlier, self._move_due, self._remove_expired)))

    async def _repeat(self, job: Callable[[], Awaitable[object]]) -> None:
        while True:
            try:
                await job()
            except ArchiveDown as failure:
                self._warn("The archive cannot be used, so finished races stay in Redis: %s", failure.cause)
            except Unavailable:
                pass
            except Exception:
                logger.exception("Archiving failed, and will be tried again")
            await asyncio.sleep(PACE_SECONDS)

    async def _find_earlier(self) -> None:
        """Once the queue is open, every race that ends joins it. This adds those that ended before."""
        await self._queue.keep_open(self._after_ms)
        if not await self._queue.noted("searched") and await self._queue.take_turn("search"):
            async for codes in self._queue.every_room():
                await asyncio.gather(self._queue.take_turn("search", again=True), *map(self._add_earlier, codes))
            await self._queue.note("searched", 1)
            await self._queue.end_turn("search")

    async def _add_earlier(self, code: str) -> None:
        if room := await self._records.record(code, archived=False):
            await self._records.keep_ghosts(room, self._now())
            if room.phase == "finished":
                await self.note_finish(room)

    async def _move_due(self) -> None:
        if not self._announced:
            await self._archive.announce()
            self._announced = True
        busy = True
        while busy:
            busy = False
            counts = list((await self._queue.counts(self._now())).items())
            random.shuffle(counts)  # or a race that cannot be stored would hold up the shards after its own
            for shard, count in counts:
                if count and await self._queue.take_turn(shard):
                    await self._move_some(shard)
                    busy |= count > _AT_ONCE

    async def _move_some(self, shard: str) -> None:
        due = await self._queue.due(shard, self._now(), _AT_ONCE)
        outcomes = await asyncio.gather(*(self._see_to(*each) for each in due), return_exceptions=True)
        await self._queue.end_turn(shard)
        for failure in filter(None, outcomes):
            raise failure

    async def _see_to(self, code: str, was_due: int) -> None:
        """The entry goes last, so whatever a crash leaves undone is done by the next process."""
        now = self._now()
        if (kept := await self._stubs.kept(code, now)) is None:
            await self._queue.finishing(code, was_due).run()
        elif filed := kept.filed or await self._move(code, kept, was_due):
            await self._archive.remove_before(filed)
            change = self._stubs.expecting(filed, self._queue.finishing(code, was_due))
            if kept.until // DAY_MS < filed.day:  # as when its event has ended early
                change.due("discard", f"{code}:{filed.day}", kept.until)
            await change.run()

    async def _move(self, code: str, kept: Kept, was_due: int) -> Filed | None:
        now = self._now()
        snapshot = await self._records.read(code, archived=False)
        if snapshot is None:
            return None
        room = snapshot.room
        again_at = _look_at(room, self._after_ms, now) if room.phase == "finished" else None
        if again_at is None or again_at > now:  # a failover can take a race back to before its end
            await self._queue.finishing(code, was_due, again_at).run()
            return None
        filed = Filed(code, kept.day, room.version)
        if await self._records.put_away(snapshot, filed):
            return filed
        await self._queue.nudging(code).run()  # the file may be out of date, and is then to be removed
        return None

    async def _remove_expired(self) -> None:
        today = self._now() // DAY_MS
        if await self._queue.noted("swept") != today and await self._queue.take_turn("sweep"):
            async for _ in self._archive.remove_expired(today):
                await self._queue.take_turn("sweep", again=True)
            await self._queue.note("swept", today)
            await self._queue.end_turn("sweep")


def _look_at(room: Room, after_ms: int, now: int) -> int:
    """When a finished room is due. One whose deal is secret is looked at again, as it may become public early."""
    assert room.public_at is not None
    due = max(room.public_at + after_ms, room.changed_at + min(after_ms, _AT_REST_MS))
    return due if room.deal_is_public(now) else min(due, now + max(after_ms, _SECRET_PACE_MS))
