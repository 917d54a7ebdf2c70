"""A club's events, as the club reaches them."""

from collections.abc import Collection

from msgspec.structs import replace

from ...live.hub import Hub
from ...store import players
from .api.reading import by_interest, listed
from .messages import ListedEvent
from .rules import event as course
from .service.events import Events
from .service.owner import club_of
from .service.people import People
from .service.steward import Steward
from .store import lists
from .store.seasons import DUE

_MOST_LISTED = 20


class ClubEvents:
    def __init__(self, hub: Hub) -> None:
        self._events = Events(hub)
        self._people = People(self._events, Steward(self._events))

    async def codes(self, club: str) -> list[str]:
        """The one that ends last comes first."""
        return await lists.of_club(self._events.store, club)

    async def listed(self, club: str, player: str) -> list[ListedEvent]:
        """Those that end last, for a member."""
        return sorted(await listed(self._events, (await self.codes(club))[:_MOST_LISTED], player), key=by_interest)

    async def one(self, code: str, player: str) -> ListedEvent | None:
        return next(iter(await listed(self._events, [code], player)), None)

    async def follow(self, code: str, removed: Collection[str] = ()) -> None:
        """Whoever has gone from the club withdraws. What they hosted, or a banned member does, is handed over.

        The `removed` also leave each table that is still open, except that a challenge for two is played out.
        """
        events, club = self._events, await club_of(self._events.hub, code)
        if club is None:
            await self._call_off(code)
            return
        able = await players.welcome(events.store, club.members)
        heir = next((player for player in club.members if player in able and player in club.hosts), None)
        for each in await self.codes(code):
            if (season := await events.seasons.find(each)) is None:
                continue
            if season.event.host not in able and heir:
                await lists.add_to_player(events.store, heir, season.event, events.now())
                await events.change(each, lambda event, _: replace(event, host=heir, caster_key=None))
            for player in filter(season.table.entered, season.table.numbers.keys() - club.members):
                await events.withdraw(each, player)
            if season.event.phase != "finished" and not season.event.plan.for_two:
                for player in season.table.numbers.keys() & removed:
                    await self._people.expel(each, player)

    async def _call_off(self, club: str) -> None:
        """The steward deletes each once its attempts have ended, since nobody can see it any more."""
        events = self._events
        for code in await self.codes(club):
            if await events.seasons.find(code):
                await events.change(code, lambda event, now: course.halt(event, "cancelled", now))
                await events.seasons.change(code).due(DUE, code, 0).commit()
        await lists.forget_club(events.store, club)
