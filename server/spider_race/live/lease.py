"""This process's standing in Redis: its subscription, its heartbeat, and the clearing up after dead processes.

Whenever it may have missed something, it takes a new name and starts over. The old name is swept like any dead one.
"""

import asyncio
import contextlib
import logging
import secrets
from collections import deque
from collections.abc import Callable
from typing import Any

from ..race import course
from ..store import processes, restarts
from ..store.archive.files import RaceLost
from ..store.redis.client import Unavailable
from . import restore
from .rooms import Rooms
from .tasks import cause_of, persist

logger = logging.getLogger(__name__)

_BEAT_SECONDS = 3
_RETRY_SECONDS = 0.25


class ProcessLease:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms, self._store, self._clock = rooms, rooms.store, rooms.clock
        self.joined = asyncio.Event()
        self.on_restore: list[restore.Hook] = []
        self.nearly_full = False
        self.trouble = ""  # why the last try to join failed
        # Each is swept once more, as a join may have been stored under it after its first sweep.
        self._old_names: deque[str] = deque(maxlen=100)
        self.listeners: dict[str, Callable[[Any], object]] = {"clock": self._clock_moved}

    async def run(self) -> None:
        while True:
            try:
                async with asyncio.TaskGroup() as group:
                    group.create_task(self._listen(secrets.token_hex(6), group))
            except* Unavailable as failures:
                self.trouble = cause_of(failures)
                if self.joined.is_set():
                    logger.warning("Lost touch with Redis: %s", self.trouble)
            except* Exception as failures:
                if cause_of(failures) != self.trouble:  # it is tried four times a second
                    logger.exception("This process could not take up its work")
                self.trouble = cause_of(failures)
            self.joined.clear()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _listen(self, name: str, group: asyncio.TaskGroup) -> None:
        async with contextlib.aclosing(processes.listen(self._store, name)) as messages:
            async for heard in messages:
                if heard is None:
                    await self._register(name)
                    self._old_names += filter(None, [self._rooms.process])
                    self._rooms.process = name
                    group.create_task(self._beat(name))
                    group.create_task(self._start_over())
                    self.trouble = ""
                    self.joined.set()
                elif isinstance(heard, list):
                    self._rooms.mirrors.hear(heard)
                elif listener := self.listeners.get(heard.topic):
                    listener(heard.value)

    async def _register(self, name: str) -> None:
        await restarts.notice_empty(self._store)
        await restarts.notice(self._store)
        await self._clock.sync()
        await processes.register(self._store, name, self._clock.now())
        await restarts.rewrite_append_files(self._store)
        await restore.clear_up(self._rooms, self.on_restore)

    async def _start_over(self) -> None:
        if self._old_names:
            await self._rooms.start_over()
            while self._old_names:
                await processes.retire(self._store, self._old_names[0])
                self._old_names.popleft()
            logger.info("In touch with Redis again")

    async def _beat(self, name: str) -> None:
        while True:
            self.nearly_full = await processes.nearly_full(self._store)
            await asyncio.sleep(_BEAT_SECONDS)
            if not await processes.beat(self._store, name):
                raise Unavailable("this process was given up for dead")
            await self._clock.sync()

    def _clock_moved(self, _: object) -> None:
        self._rooms.tasks.spawn(persist(self._clock.sync))

    async def can_store(self) -> bool:
        try:
            async with asyncio.timeout(2):
                if self._store.redis.clustered:
                    await processes.probe(self._store)
                return self.joined.is_set() and await processes.beat(self._store, self._rooms.process)
        except (Unavailable, TimeoutError):
            return False

    async def sweep(self, process: str) -> int | None:
        """Due work: marks a dead process's players as away, some rooms at a time."""
        if left := await processes.life_left(self._store, process):
            return self._clock.now() + left
        codes = await processes.some_followed(self._store, process)
        await asyncio.gather(*(self._sweep_room(code, process) for code in codes))
        return self._clock.now() if codes else None

    async def _sweep_room(self, code: str, process: str) -> None:
        if await self._rooms.records.stubs.filed(code):  # apart, so that running races never wait for the archive
            later = self._store.transaction(self._store.keys.shard_of(code))
            await later.due("away", f"{code}:{process}", self._clock.now()).run()
        else:
            await self._mark_away(code, process)
        await self._rooms.records.exchange(code, None, process, "stop")

    async def sweep_archived(self, name: str) -> None:
        """Due work, for CODE:PROCESS."""
        with contextlib.suppress(RaceLost):
            await self._mark_away(*name.split(":"))

    async def _mark_away(self, code: str, process: str) -> None:
        await self._rooms.change_if_there(code, lambda room, _, now: course.disconnect(room, process, now))
