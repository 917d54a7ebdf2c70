"""A club's events, as the club reaches them."""

from msgspec.structs import replace

from ...live.hub import Hub
from .api.reading import by_interest, listed
from .messages import ListedEvent
from .rules import event as course
from .service.events import Events
from .service.owner import club_of
from .store import lists

_MOST_LISTED = 20


class ClubEvents:
    def __init__(self, hub: Hub) -> None:
        self._events = Events(hub)

    async def codes(self, club: str) -> list[str]:
        """The one that ends last comes first."""
        return await lists.of_club(self._events.store, club)

    async def listed(self, club: str, player: str) -> list[ListedEvent]:
        """Those that end last, for a member."""
        return sorted(await listed(self._events, (await self.codes(club))[:_MOST_LISTED], player), key=by_interest)

    async def one(self, code: str, player: str) -> ListedEvent | None:
        return next(iter(await listed(self._events, [code], player)), None)

    async def follow(self, code: str) -> None:
        """Whoever has gone from the club withdraws, and hands over what they hosted. A deleted club's events end."""
        events, club = self._events, await club_of(self._events.hub, code)
        members, heir = (set(club.members), club.first_host) if club else (set(), None)
        for each in await self.codes(code):
            if (season := await events.seasons.find(each)) is None:
                continue
            if club is None:
                await events.change(each, lambda event, now: course.halt(event, "cancelled", now), wake=True)
            elif season.event.host not in members and heir:
                await lists.add_to_player(events.store, heir, season.event, events.now())
                await events.change(each, lambda event, _: replace(event, host=heir, caster_key=None))
            for player in filter(season.table.entered, season.table.numbers.keys() - members):
                await events.withdraw(each, player)
        if club is None:
            await lists.forget_club(events.store, code)
