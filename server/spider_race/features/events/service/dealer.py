"""Draws each round's deal from the pool that the whole site shares.

Who needs a deal most gets it first. People who are waiting on an event's page queue for one, as a race does. An event
with entrants takes one if there is any. An event that nobody has entered takes only what the pool can spare.
"""

import asyncio
import contextlib

from msgspec.structs import replace

from ....game.refusal import Refusal
from ....race.room import RoomDeal
from ..rules import event as course
from ..rules.event import Drawn, Event
from ..store.seasons import Season
from .events import Events


class Dealer:
    def __init__(self, events: Events) -> None:
        self._events, self._pool = events, events.hub.pool
        self._sparing = asyncio.Lock()  # or many events at once would all find that the pool has enough
        self._queued: set[str] = set()

    async def draw(self, season: Season) -> Season:
        """Never waits, so the event may still lack its deal afterwards."""
        if not course.wants_deal(season.event, self._events.now()):
            return season
        suits = season.event.plan.rules.suits
        deal = await (self._pool.try_take(suits) if season.table.rows else self._spare(suits))
        return await self._hand_in(season.event, deal) if deal else season

    async def _spare(self, suits: int) -> RoomDeal | None:
        async with self._sparing:
            half_full = await self._pool.depth(suits) >= self._events.hub.settings.pool_size / 2
            return await self._pool.try_take(suits) if half_full else None

    def hurry(self, event: Event) -> None:
        """Somebody is waiting for this event. If it needs a deal, it joins the pool's queue."""
        if course.wants_deal(event, self._events.now()) and event.code not in self._queued:
            self._queued.add(event.code)
            self._events.hub.tasks.spawn(self._queue(event))

    async def _queue(self, event: Event) -> None:
        try:
            with contextlib.suppress(Refusal):  # whoever is still waiting calls `hurry` again
                await self._hand_in(event, await self._pool.take(event.plan.rules.suits))
        finally:
            self._queued.remove(event.code)

    async def _hand_in(self, event: Event, deal: RoomDeal) -> Season:
        needed = False

        def with_deal(current: Event, now: int) -> Event:
            nonlocal needed
            needed = course.wants_deal(current, now)
            return replace(current, drawn=Drawn(deal, now)) if needed else current

        season = await self._events.change(event.code, with_deal, wake=True)
        if not needed:
            await self._pool.give_back(event.plan.rules.suits, deal)  # another draw was first
        return season
