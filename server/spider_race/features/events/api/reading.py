"""The routes that read events."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated

from msgspec import Meta, Struct

from ....game.refusal import Refusal
from ....live.slices import slices
from ....net.call import Call, Limit, Offset
from ....net.endpoint import Answer, Asker, Bearer, Sheet, Svg
from ....race import spreadsheet
from ..messages import EventList, EventView, History, ListedEvent, Rivals, RoundPage
from ..rules.event import MOST_SEASONS
from ..service.events import Events
from ..service.owner import may_see
from ..store import lists
from ..store.seasons import Season
from ..views import files
from ..views.event import PAGE, EventReader
from ..views.round import RoundReader
from .finding import find

_MOST_LISTED = 50
_PUBLIC_KEPT_MS = 1000
_RIVALS_WORK, _LISTING_WORK = 100, 30  # see `Limits.work`; the second is for each item
_PHASES = ("running", "waiting", "finished")


Calendar = Annotated[bytes, Answer(media="text/calendar; charset=utf-8")]


class _Which(Struct):
    season: Annotated[int, Meta(ge=1, le=MOST_SEASONS)] | None = None


class _Page(_Which):
    offset: Offset = 0
    limit: Limit = PAGE


class _SheetQuery(_Which):
    separator: spreadsheet.Separator = "comma"


class Reading:
    def __init__(self, events: Events) -> None:
        self._events = events
        self._public: tuple[int, list[ListedEvent]] | None = None
        self._listing = asyncio.Lock()

    async def _find(self, call: Call, query: _Which, asker: str | None) -> Season:
        return await find(self._events, call, call.path["code"], query.season, asker or "")

    async def get_event(self, call: Call, query: _Page, asker: Asker) -> EventView:
        """An event, with its rounds and a page of its table."""
        season = await self._find(call, query, asker)
        return await EventReader(self._events, season).view(query.offset, query.limit, asker)

    async def get_history(self, call: Call, query: _Page, asker: Asker) -> History:
        """A page of an event's table, with each round's points and places."""
        season = await self._find(call, query, asker)
        call.limits.work.spend(call.address, _history_work(season, query.limit))
        return await EventReader(self._events, season).history(query.offset, query.limit, asker)

    async def get_round(self, call: Call, query: _Page, asker: Asker) -> RoundPage:
        """A page of a round's entries, best first. A round that has not opened is not found."""
        season = await self._find(call, query, asker)
        return await RoundReader(self._events, season, call.path["round"]).page(query.offset, query.limit, asker)

    async def get_rivals(self, call: Call, query: _Which, asker: Asker) -> Rivals:
        """How a round's best attempts went over time, without their cards."""
        season = await self._find(call, query, asker)
        call.limits.work.spend(call.address, _RIVALS_WORK)
        return Rivals(await RoundReader(self._events, season, call.path["round"]).rivals(asker))

    async def get_sheet(self, call: Call, query: _SheetQuery, asker: Asker) -> Sheet[AsyncIterator[bytes]]:
        """An event's whole table as CSV."""
        season = await self._find(call, query, asker)
        call.limits.work.spend(call.address, _history_work(season, len(season.table.rows)))
        parts = await files.table_sheet(self._events, season, query.separator)

        async def one_by_one() -> AsyncIterator[bytes]:
            for part in parts:
                await call.hub.tasks.give_way()
                yield part

        call.name_file(f"spider-race-{season.event.code}.csv")
        return one_by_one()

    async def get_calendar(self, call: Call, query: _Which, asker: Asker) -> Calendar:
        """An event's rounds as a calendar file."""
        season = await self._find(call, query, asker)
        call.limits.work.spend(call.address, files.CALENDAR_WORK * season.event.plan.planned)
        call.name_file(f"spider-race-{season.event.code}.ics")
        link = call.share_link(f"e/{season.event.code}")
        return await call.hub.compute.quick.run(files.calendar, ((season.event, link),))

    async def get_invite(self, call: Call, query: _Which, asker: Asker) -> Svg:
        """An event's link as a QR code."""
        season = await self._find(call, query, asker)
        return await call.qr_code(f"e/{season.event.code}")

    async def title(self, call: Call, path: str) -> str | None:
        """For the link preview of a page under /e/."""
        try:
            return (await find(self._events, call, path.partition("/")[0])).event.title
        except Refusal:
            return None

    async def get_public(self) -> EventList:
        """The public events, those that close or open soonest first. It omits those of a banned or deleted host."""
        async with self._listing:  # read once in a while, however many ask
            now = self._events.now()
            if self._public is None or now >= self._public[0] + _PUBLIC_KEPT_MS:
                found = await listed(self._events, await lists.public(self._events.store, now), None)
                self._public = now, sorted(found, key=by_interest)[:_MOST_LISTED]
            return EventList(self._public[1])

    async def get_own(self, call: Call, player: Bearer) -> EventList:
        """The events that the player hosts or has entered, those with a round to play first."""
        codes = await lists.of_player(self._events.store, player.id, 2 * _MOST_LISTED)
        call.limits.work.spend(call.address, _LISTING_WORK * len(codes))
        found = await listed(self._events, codes, player.id)
        own = [each for each in found if each.me and (each.host == player.id or each.me.entered)]
        own.sort(key=lambda each: (not (each.me and each.me.entered and each.me.can_play), by_interest(each)))
        return EventList(own[:_MOST_LISTED])


async def listed(events: Events, codes: list[str], player: str | None) -> list[ListedEvent]:
    """A called-off season stays on a player's own list if it is the way to earlier ones."""

    async def one(code: str) -> ListedEvent | None:
        season = await events.seasons.find(code)
        if season is None or (season.event.halted == "cancelled" and not (player and season.event.season > 1)):
            return None
        if not await may_see(events.hub, season.event, player):
            return None
        reader = EventReader(events, season)
        found, host = await reader.listed(player), season.event.host
        return found if player or (host and reader.names.is_welcome(host)) else None

    return [each for some in slices(codes, 4) for each in await asyncio.gather(*map(one, some)) if each]


def by_interest(event: ListedEvent) -> tuple[int, int]:
    """What closes or opens soonest, and then what ended last."""
    soon = event.closes_at or event.next_at or event.ends_at
    return _PHASES.index(event.phase), -soon if event.phase == "finished" else soon


def _history_work(season: Season, rows: int) -> int:
    """Every round's points are read for all, and written out for these rows."""
    rows, rounds = min(rows, len(season.table.rows)), len(season.event.rounds)
    return 4 * rows + rounds * (len(season.table.roster) // 100 + rows // 8)
