"""Sends posts, so that a service that is slow or down holds up nothing else."""

import asyncio
import random
from collections import defaultdict
from collections.abc import Awaitable, Callable

from ...live.hub import Hub
from ...own_site import own_site
from . import store
from .store import Delivery
from .tries import Outcome, Post
from .wording import Wording

SETTLING_MS = 2000  # the last results are due work too, and after an outage they are as late as this is

_AT_ONCE = 20  # to one service. Due work runs 64 of a kind, so three services can hang and leave room for a fourth.
_QUEUE_SECONDS = 0.5
_CROWDED_MS = (2000, 10_000)


class _Lane:
    """The posts under way to one service. Once it has kept one waiting, no more wait until it has answered again."""

    def __init__(self) -> None:
        self._places, self._stuck = asyncio.Semaphore(_AT_ONCE), False

    async def enter(self) -> bool:
        try:
            async with asyncio.timeout(0 if self._stuck else _QUEUE_SECONDS):
                return await self._places.acquire()
        except TimeoutError:
            self._stuck = True
            return False

    def leave(self, answered: bool) -> None:
        self._stuck &= not answered
        self._places.release()


class Sender:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._now = hub, hub.clock.now
        self._lanes: dict[str, _Lane] = defaultdict(_Lane)
        self._words: dict[str, asyncio.Task[Wording]] = {}

    async def words(self, language: str | None = None) -> Wording:
        """By default in the site's language. Ask before the first post: it loads what sending needs."""
        own = own_site(self._hub.settings)
        language = language if language in own.languages else own.language

        def load() -> Wording:
            """In a thread, as these libraries and their files would hold the event loop."""
            from . import wire

            wire.trust()
            return Wording(own, language)

        if language not in self._words:
            self._words[language] = self._hub.tasks.spawn(asyncio.to_thread(load))
        return await asyncio.shield(self._words[language])

    async def send(self, post: Post) -> Outcome | None:
        """One try. None if there was no room for it, and then the caller comes back at `when_less_crowded`."""
        from . import wire

        lane, outcome = self._lanes[post.target.service], None
        if await lane.enter():
            try:
                await self._hub.tasks.give_way()
                outcome = await wire.send(post)
            finally:
                lane.leave(answered=bool(outcome and outcome.status))
        return outcome

    def when_less_crowded(self) -> int:
        return self._now() + random.randint(*_CROWDED_MS)

    async def deliver(
        self,
        message: str,
        compose: Callable[[Wording], Awaitable[Post | None]],
        tried: Callable[[Outcome, int | None], Awaitable[object]],
        language: str | None = None,
    ) -> int | None:
        """For a due handler, which returns what this does. A message that has arrived is not sent again.

        It is composed anew for each try, and dropped if that gives None. `tried` also learns when the next try is.
        """
        before = await store.read(self._hub.store, message)
        if before is None:
            before = Delivery(0, self._now() + SETTLING_MS)
            await store.write(self._hub.store, message, before)
        if before.next_at is None or self._now() < before.next_at:
            return before.next_at
        if (post := await compose(await self.words(language))) is None:
            return None
        if (outcome := await self.send(post)) is None:
            return self.when_less_crowded()
        next_at = outcome.next_try(before.tries + 1, self._now())
        await store.write(self._hub.store, message, Delivery(before.tries + 1, next_at))
        await tried(outcome, next_at)
        return next_at
