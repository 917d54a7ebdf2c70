"""Moves finished races to the archive, and removes them from it when their time is up.

All of that is due work. A server with `--archive` asks for it, and any server sweeps, so files go after the flag has.
"""

import asyncio
import contextlib
import logging

from ...live.hub import Hub
from ...race.room import Room
from ...store.archive.files import AT_ONCE
from ...store.archive.queue import Queue
from ...store.keys import SITE
from ...store.redis.client import Unavailable
from ...store.store import DAY_MS

logger = logging.getLogger(__name__)

SEARCH, MOVE, SWEEP = "archive_search", "archive_move", "archive_sweep"  # kinds of due work

PACE_SECONDS = 1
_AT_REST_MS = 60_000  # a race that someone has come back to seldom changes only once
_SECRET_PACE_MS = 5000


class Archiver:
    def __init__(self, hub: Hub) -> None:
        self._store, self._records, self._queue = hub.store, hub.rooms.records, Queue(hub.store)
        self._archive, self._now = self._records.archive, hub.clock.now
        self._moves, self._after_ms = bool(hub.settings.archive), 1000 * hub.settings.archive_after
        self._one_shard, self._announced = asyncio.Lock(), False

    async def note_finish(self, room: Room) -> None:
        """In every process, with `--archive` or not."""
        if (after_ms := await self._queue.after_ms()) is not None:
            await self._queue.add(room.code, _look_at(room, after_ms, self._now()))

    async def run(self) -> None:
        """With `--archive`: keeps the queue open, and makes due whatever there is to do."""
        try:
            await self._announce()
        except Unavailable as failure:
            logger.warning("The archive cannot be used, so finished races stay in Redis: %s", failure.cause)
        while True:
            with contextlib.suppress(Unavailable):
                await self._ask_for_work(self._now())
            await asyncio.sleep(PACE_SECONDS)

    async def _announce(self) -> None:
        if not self._announced:
            await self._archive.announce()
            self._announced = True

    async def _ask_for_work(self, now: int) -> None:
        await self._queue.keep_open(self._after_ms)
        change = self._store.transaction(SITE).ensure_due(SWEEP, "all", _midnight_after(now))
        if not await self._queue.searched():
            change.ensure_due(SEARCH, "all", now)
        for shard, count in (await self._queue.counts(now)).items():
            if count:
                change.ensure_due(MOVE, shard, now)
        await change.run()

    async def search(self, _: str) -> None:
        """Due work. Once the queue is open, every race that ends joins it. This adds those that ended before."""
        async for codes in self._queue.every_room():
            await asyncio.gather(*map(self._add_earlier, codes))
        await self._queue.note_searched()

    async def _add_earlier(self, code: str) -> None:
        if room := await self._records.record(code, archived=False):
            await self._records.keep_ghosts(room, self._now())
            if room.phase == "finished":
                await self.note_finish(room)

    async def move(self, shard: str) -> int | None:
        """Due work: moves some of a shard's races. A server without the flag drops it, and one with it asks again."""
        if not self._moves:
            return None
        async with self._one_shard:
            await self._announce()
            due = await self._queue.due(shard, self._now(), AT_ONCE)
            outcomes = await asyncio.gather(*(self._see_to(*each) for each in due), return_exceptions=True)
        for failure in filter(None, outcomes):
            raise failure
        return self._now() if len(due) == AT_ONCE else None

    async def _see_to(self, code: str, was_due: int) -> None:
        """The entry goes last, so whatever a crash leaves undone is done by the next process."""
        snapshot, now = await self._records.read(code, archived=False), self._now()
        if snapshot is None or snapshot.room.phase != "finished":  # a failover can take a race back to before its end
            await self._queue.finishing(code, was_due).run()
        elif (again_at := _look_at(snapshot.room, self._after_ms, now)) > now:
            await self._queue.finishing(code, was_due, again_at).run()
        elif await self._records.put_away(snapshot, now):
            await self._queue.finishing(code, was_due).run()

    async def sweep(self, _: str) -> int | None:
        """Due work: removes the days that are over, each midnight for as long as the archive has any."""
        now = self._now()
        return _midnight_after(now) if await self._archive.remove_expired(now // DAY_MS) else None


def _midnight_after(now: int) -> int:
    return now - now % DAY_MS + DAY_MS


def _look_at(room: Room, after_ms: int, now: int) -> int:
    """When a finished room is due. One whose deal is secret is looked at again, as it may become public early."""
    assert room.public_at is not None
    due = max(room.public_at + after_ms, room.changed_at + min(after_ms, _AT_REST_MS))
    return due if room.deal_is_public(now) else min(due, now + max(after_ms, _SECRET_PACE_MS))
