"""The routes that make an event, and the host's controls."""

from functools import partial
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ....game.refusal import Refusal, wrong
from ....live import wording
from ....net.call import Call
from ....net.endpoint import Bearer, Created
from ....net.messages import Text
from ....race.room import Player
from ...rounds.rules import find_zone
from ..messages import EventView
from ..rules import event as course
from ..rules import plan as plans
from ..rules.plan import LONGEST_NOTE, LONGEST_TITLE, Instant, Plan, Wishes
from ..service.events import Change, Events
from ..service.owner import club_of, may_see
from ..service.people import People
from ..store.seasons import Season
from ..views.event import EventReader
from .finding import find


class _Title(Struct, forbid_unknown_fields=True):
    title: str


class _Note(Struct, forbid_unknown_fields=True):
    note: str


class _Round(Struct, forbid_unknown_fields=True):
    round: Annotated[int, Meta(ge=1)]


class _Extension(_Round):
    closes_at: Instant


class _Player(Struct, forbid_unknown_fields=True):
    player: Text


class _Opening(Struct, forbid_unknown_fields=True):
    opens_at: Instant | None = None


class CasterKey(Struct):
    key: str


class Hosting:
    def __init__(self, events: Events, people: People) -> None:
        self._events, self._people = events, people

    async def create(self, call: Call, host: Bearer, body: Wishes) -> Created[EventView]:
        """Makes an event. The sender is its host, and not yet an entrant."""
        settings = call.hub.settings
        title, zone = await clean_title(call, body.title), find_zone(body.timezone or settings.timezone)
        if zone is None:
            raise wrong("timezone", "is not a time zone. Give a name such as Europe/Oslo or UTC")
        if body.members and not settings.has_accounts:
            raise wrong("members", "needs a site on which people sign in")
        plan = plans.plan(body, zone.key)
        if plan.club is not None:
            await _require_host_of_club(call, plan.club, host.id)
        plans.opening(plan, body.opens_at, self._events.now())
        note = await clean_note(call, body.note)
        _charge(call, plan)
        season = await self._events.create(host.id, _sharer(call), title, plan, body.opens_at, note)
        return await self._view(season, host)

    async def _code(self, call: Call, by: Player) -> str:
        return (await find(self._events, call, call.path["code"], player=by.id)).event.code

    async def _view(self, season: Season, player: Player) -> EventView:
        return await EventReader(self._events, season).view(player=player.id)

    async def _change(self, call: Call, by: Player, change: Change) -> EventView:
        return await self._view(await self._events.change(await self._code(call, by), change, by.id), by)

    async def retitle(self, call: Call, host: Bearer, body: _Title) -> EventView:
        """Gives an event a new title. For its host."""
        title = await clean_title(call, body.title)
        return await self._change(call, host, lambda event, _: replace(event, title=title))

    async def set_note(self, call: Call, host: Bearer, body: _Note) -> EventView:
        """Changes the note on an event's page. For its host."""
        note = await clean_note(call, body.note)
        return await self._change(call, host, lambda event, _: replace(event, note=note))

    async def start(self, call: Call, host: Bearer) -> EventView:
        """Opens the first round now, or in a tournament's pause the next. For the host."""
        return await self._change(call, host, course.start_now)

    async def close(self, call: Call, host: Bearer, body: _Round) -> EventView:
        """Closes the open round early. For the host."""
        return await self._change(call, host, lambda event, now: course.close_early(event, body.round, now))

    async def extend(self, call: Call, host: Bearer, body: _Extension) -> EventView:
        """Keeps the open round of a challenge or a league open for longer. For the host."""
        return await self._change(call, host, lambda event, now: course.extend(event, body.round, body.closes_at, now))

    async def end(self, call: Call, host: Bearer) -> EventView:
        """Closes the open round, and makes it the last. For the host."""
        return await self._change(call, host, lambda event, now: course.halt(event, "host", now))

    async def cancel(self, call: Call, host: Bearer) -> EventView:
        """Calls an event off, and ends every attempt. For its host."""
        season = await find(self._events, call, call.path["code"], player=host.id)
        course.require_not_bound(season.event, season.table)
        return await self._change(call, host, lambda event, now: course.halt(event, "cancelled", now))

    async def remove(self, call: Call, host: Bearer, body: _Player) -> EventView:
        """Removes an entrant. For the host."""
        return await self._view(
            await self._people.remove(await self._code(call, host), host.id, body.player.lower()), host
        )

    async def hand_over(self, call: Call, host: Bearer, body: _Player) -> EventView:
        """Makes an entrant the host. For the host."""
        event, heir = (await find(self._events, call, call.path["code"], player=host.id)).event, body.player.lower()
        if not await may_see(call.hub, event, heir):
            raise Refusal("not_allowed", "`player` is not a member of this event's club.", field="player")
        return await self._view(await self._events.hand_over(event.code, host.id, heir), host)

    async def next_season(self, call: Call, host: Bearer, body: _Opening) -> EventView:
        """Begins a finished event's next season. For its host."""
        code = await self._code(call, host)
        season = await self._events.next_season(code, host.id, _sharer(call), body.opens_at, partial(_charge, call))
        return await self._view(season, host)

    async def caster(self, call: Call, host: Bearer) -> CasterKey:
        """The key with which a caster follows a tournament. For its host."""
        return CasterKey(await self._events.caster_key(await self._code(call, host), host.id))


async def clean_title(call: Call, text: str) -> str:
    return await wording.clean_words(call.hub, text, "title", LONGEST_TITLE)


async def clean_note(call: Call, text: str) -> str:
    return await wording.clean_note(call.hub, text, LONGEST_NOTE)


async def _require_host_of_club(call: Call, code: str, player: str) -> None:
    club = await club_of(call.hub, code)
    if club is None or player not in club.members:
        raise Refusal("no_such_club", "There is no such club, or you are not a member.", field="club")
    if player not in club.hosts:
        raise Refusal("not_host", "Only a host of the club can make its events.")


def _sharer(call: Call) -> str | None:
    return call.address if call.limits.on else None


def _charge(call: Call, plan: Plan) -> None:
    """For a new event or season."""
    cost = plan.deals_an_hour
    if call.limits.rooms.left(call.address) < cost:
        why = f"This event counts as {cost} of the new rooms and deals that an address may have an hour. Wait a little."
        raise Refusal("rate_limited", why)
    call.allow_room()
    call.limits.rooms.owe(call.address, cost - 1)
    call.limits.stored.owe(call.address, plan.season_kb)
