"""Group commit: the actions of many racers go to Redis in one script, and are answered when it returns."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from operator import attrgetter
from typing import Protocol

from .redis.client import RedisClient, Unavailable
from .redis.scripts import APPEND, pack

logger = logging.getLogger(__name__)

# A batch costs as much as several actions, so a busy server lets one fill.
# A lone racer never waits, nor does anyone when batches fill by themselves.
_FLOOR = 0.002
_PLENTY = 44
_FULL = 176

HUNG_SECONDS = 1  # a failure that took this long was a wait, not a refusal

# Room key, player, epoch, offset in the log, ms, entry, whether it wins.
Append = tuple[str, str, str, int, int, bytes, bool]


class Author(Protocol):
    """Hears the outcome of each of its appends, in order."""

    failed: bool  # once set, it hears no more, and the appends that it still has queued are not sent

    def stored(self, append: Append) -> None: ...

    def refused(self, why: str) -> None:
        """`why` is closed, replaced, stale, or unknown when Redis did not answer."""


_failed = attrgetter("failed")


class _Batch:
    __slots__ = ("appends", "authors", "began", "redis_seconds", "refused")

    def __init__(self) -> None:
        self.appends: list[Append] = []
        self.authors: list[Author] = []
        self.refused: dict[int, str] = {}
        self.began, self.redis_seconds = time.monotonic(), 0.0


class Appender:
    """Has one batch in flight at a time, which keeps each seat's actions in order."""

    def __init__(
        self, redis: RedisClient, process: Callable[[], str], answered: Callable[[int, float, float], None]
    ) -> None:
        """`answered` follows each batch, with the actions stored, Redis's seconds, and the longest wait."""
        self._redis, self._process, self._answered = redis, process, answered
        self._queue: deque[_Batch] = deque()
        self._not_before = 0.0
        self._usual = 0.0  # the size of recent batches
        self._task: asyncio.Task[None] | None = None

    def add(self, author: Author, append: Append) -> None:
        if not self._queue or len((batch := self._queue[-1]).appends) == _FULL:
            self._queue.append(batch := _Batch())
            self._task = self._task or asyncio.create_task(self._flush())
        batch.appends.append(append)
        batch.authors.append(author)

    async def drain(self) -> None:
        if self._task:
            await asyncio.shield(self._task)

    async def _flush(self) -> None:
        try:
            await self._let_fill()
            while self._queue:
                stored = await self._store(self._queue.popleft())
                while self._backlog():
                    # Redis works on the next batch while this one is answered. It takes a turn to get out, or two.
                    storing = asyncio.create_task(self._store(self._queue.popleft()))
                    for _ in range(2 if self._redis.clustered else 1):
                        await asyncio.sleep(0)
                    self._answer(stored)
                    stored = await storing
                self._answer(stored)
                await self._let_fill()
        finally:
            self._task = None

    def _backlog(self) -> bool:
        return bool(self._queue) and len(self._queue[0].appends) >= _PLENTY

    async def _let_fill(self) -> None:
        if not self._backlog() and (left := self._not_before - time.monotonic()) > 0:
            await asyncio.sleep(left)

    async def _store(self, batch: _Batch) -> _Batch:
        authors = set(batch.authors)
        if any(map(_failed, authors)):
            batch.appends = [append for append, by in zip(batch.appends, batch.authors, strict=True) if not by.failed]
            batch.authors = [author for author in batch.authors if not author.failed]
        sent, appends = time.monotonic(), batch.appends
        self._usual += (len(appends) - self._usual) / 8
        self._not_before = sent + _FLOOR if len(authors) > 2 and self._usual < _PLENTY else 0
        keys = {key for a in appends for key in (a[0], f"{a[0]}:{a[1]}")} if self._redis.clustered else ()
        try:
            answer = await self._redis.run(APPEND, list(keys), self._process(), pack(appends)) if appends else ()
            batch.refused = {index: why.decode() for index, why in answer}
        except Unavailable:
            while self._queue and time.monotonic() - sent > HUNG_SECONDS:  # each would wait out the same fault
                behind = self._queue.popleft()
                batch.appends += behind.appends
                batch.authors += behind.authors
            batch.refused = dict.fromkeys(range(len(batch.appends)), "unknown")
        batch.redis_seconds = time.monotonic() - sent
        return batch

    def _answer(self, batch: _Batch) -> None:
        for index, author in enumerate(batch.authors):
            try:
                if index in batch.refused:
                    author.refused(batch.refused[index])
                elif not author.failed:
                    author.stored(batch.appends[index])
            except Exception:
                logger.exception("An action's answer failed")
        self._answered(len(batch.appends) - len(batch.refused), batch.redis_seconds, time.monotonic() - batch.began)
