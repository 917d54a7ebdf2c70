"""Group commit: the actions of many racers go to Redis in one script, and are answered when it returns."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Protocol

from .link import Link, Unavailable
from .scripts import APPEND, pack

logger = logging.getLogger(__name__)

# A batch costs as much as several actions, so a busy server lets one fill. A lone racer never waits.
_FLOOR = 0.005
_FULL = 200

# Room key, player, epoch, offset in the log, ms, entry, whether it wins.
Append = tuple[str, str, str, int, int, bytes, bool]


class Author(Protocol):
    """Hears the outcome of each of its appends, in order."""

    failed: bool  # once set, the appends that it still has queued are not sent

    def stored(self, append: Append) -> None: ...

    def refused(self, why: str) -> None:
        """`why` is closed, replaced, stale, or unknown when Redis did not answer."""


class Appender:
    """Has one batch in flight at a time, which keeps each seat's actions in order."""

    def __init__(self, link: Link, process: Callable[[], str], timed: Callable[[int, float, float], None]) -> None:
        self._link, self._process, self._timed = link, process, timed
        self._appends: list[Append] = []
        self._authors: list[Author] = []
        self._oldest = 0.0
        self._not_before = 0.0
        self._waiter: asyncio.Future[None] | None = None
        self._task: asyncio.Task[None] | None = None

    def add(self, author: Author, append: Append) -> None:
        self._appends.append(append)
        self._authors.append(author)
        size = len(self._appends)
        if size == 1:
            self._oldest = time.monotonic()
            if self._task is None:
                self._task = asyncio.create_task(self._flush())
        elif size == _FULL:
            self._wake()

    async def drain(self) -> None:
        if self._task:
            await asyncio.shield(self._task)

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    async def _flush(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._appends:
                wait = self._not_before - time.monotonic()
                if wait > 0 and len(self._appends) < _FULL:
                    self._waiter = loop.create_future()
                    timer = loop.call_later(wait, self._wake)
                    await self._waiter
                    timer.cancel()
                await self._send()
        finally:
            self._task = None

    async def _send(self) -> None:
        appends, authors, oldest = self._appends, self._authors, self._oldest
        self._appends, self._authors = [], []
        if any(author.failed for author in authors):
            appends = [append for append, author in zip(appends, authors, strict=True) if not author.failed]
            authors = [author for author in authors if not author.failed]
            if not appends:
                return
        sent = time.monotonic()
        self._not_before = sent + _FLOOR if len(set(authors)) > 2 else 0
        keys = {key for a in appends for key in (a[0], f"{a[0]}:{a[1]}")} if self._link.clustered else ()
        try:
            answer = await self._link.run(APPEND, list(keys), self._process(), pack(appends))
            refused = {index: why.decode() for index, why in answer}
        except Unavailable:
            refused = dict.fromkeys(range(len(appends)), "unknown")
        back = time.monotonic()
        for index, author in enumerate(authors):
            try:
                if index in refused:
                    author.refused(refused[index])
                else:
                    author.stored(appends[index])
            except Exception:
                logger.exception("An action's answer failed")
        self._timed(len(appends) - len(refused), back - sent, time.monotonic() - oldest)
