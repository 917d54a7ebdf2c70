"""What players and hosts do to an event."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator, Callable

from msgspec.structs import replace

from ....game.refusal import Refusal
from ....live.hub import Hub
from ....live.slices import slices
from ....race.room import Player
from ....store import players, processes
from ....store.transaction import Conflict, retried
from ..rules import event as course
from ..rules import plan as plans
from ..rules.event import Drawn, Event
from ..rules.plan import Plan
from ..rules.table import MOST_ENTRANTS
from ..store import lists
from ..store.rounds import RoundStore
from ..store.seasons import DUE, Season, Seasons
from .herald import Herald

TOPIC = "event"  # announces the code of an event in which a round has opened

# While an event is being made, its place on the public list is held for this long, so a crash frees it soon.
_MAKING_MS = 120_000

Change = Callable[[Event, int], Event]  # takes the time too. Pure, as it is run again after a conflict.


def not_open(cause: str) -> Refusal:
    why = {
        "waiting": "No round is open just now.",
        "finished": "This event has no more rounds.",
        "late": "It is too late to enter this event.",
        "out": "You are out of this tournament.",
        "caster": "You have been shown this round's boards, so you cannot play it.",
    }
    return Refusal("not_open", why[cause], cause=cause)


class Events:
    def __init__(self, hub: Hub) -> None:
        self.hub, self.store, self.now = hub, hub.store, hub.clock.now
        self.seasons = Seasons(hub.store)
        self.herald = Herald(hub, self.seasons)

    def round(self, event: Event, number: int) -> RoundStore:
        return RoundStore(self.store, event.code, event.season, number)

    async def create(
        self, host: str, address: str | None, title: str, plan: Plan, opens_at: int | None, note: str = ""
    ) -> Season:
        """`address` is the one whose share of the public list it counts towards, if any."""
        now = self.now()
        draft = course.create(self.hub.rooms.new_code(), title, host, plan, plans.opening(plan, opens_at, now), now)
        async with self._listed(draft, host, address):
            event = await self._begun(replace(draft, note=note), at_once=opens_at is None)
            if await self.seasons.creation(event).run() is None:
                raise Refusal("unavailable", "The new event's code was taken. Try again.")
        await self._follow_player(host)
        return await self.seasons.read(event.code)

    @contextlib.asynccontextmanager
    async def _listed(self, draft: Event, host: str, address: str | None) -> AsyncIterator[None]:
        """Around the storing of a new season. If that fails, its places on the lists are given up again."""
        try:
            await lists.add_to_player(self.store, host, draft, self.now())
            if draft.plan.club:
                await lists.add_to_club(self.store, draft.plan.club, draft)
            if draft.plan.public:
                await lists.add_public(self.store, draft, address, self.now() + _MAKING_MS, self.now())
            yield
        except Refusal:
            if stored := await self.seasons.find(draft.code):
                await self.relist(stored.event)
            else:
                await lists.remove_everywhere(self.store, draft)
            raise

    async def relist(self, event: Event) -> None:
        """Brings the public list into line. A ban of the host frees the event's place, and an unban takes one again."""
        if not event.plan.public:
            return
        host = await players.named(self.store, event.host) if event.host else None
        if host is None or host.banned or event.halted == "cancelled":
            await lists.remove_public(self.store, event.code)
        elif not await lists.move_public(self.store, event) and event.phase != "finished":
            with contextlib.suppress(Refusal):  # the list has filled up meanwhile
                await lists.add_public(self.store, event, None, event.ends_at, self.now())

    async def _begun(self, event: Event, *, at_once: bool) -> Event:
        """A season that opens now has its first round by the time that its host hears of it."""
        if event.opens_at > self.now():
            return event
        event = replace(event, drawn=Drawn(await self.hub.pool.take(event.plan.rules.suits), self.now()))
        if at_once:  # the wait for the deal is not taken from the round
            event = course.scheduled(event, self.now())
        return course.advance(event, self.now())

    @retried
    async def change(self, code: str, change: Change, by: str | None = None, *, wake: bool = False) -> Season:
        """Lets the clock have its effect too. With `by`, only if that player is the host.

        The steward follows up on a host's change, and on one with `wake`.
        """
        season, now = await self.seasons.read(code), self.now()
        if by is not None:
            require_host(season.event, by)
        event = course.advance(change(course.advance(season.event, now), now), now)
        if event == season.event:
            return season
        event = course.revise(season.event, event, season.table, now)
        # A season that finishes keeps its table as it is, so no mark may have changed either.
        guard = self.seasons.untouched if event.phase == "finished" else self.seasons.unchanged
        writes = self.seasons.write(event, guard(season))
        for before, after in zip(season.event.rounds, event.rounds, strict=False):
            if after.public_at > before.public_at:  # It is extended, and its attempts' rooms hold the earlier instant.
                self.round(event, after.number).publish(after.public_at, writes)
        await (writes.due(DUE, code, 0) if by or wake else writes).commit()
        if len(event.rounds) > len(season.event.rounds):
            await processes.announce(self.store, TOPIC, code)
        return await self.seasons.read(code)

    @retried
    async def reword(self, code: str, number: int, title: str, note: str) -> None:
        """For the operator, who can also change a past season."""
        season = await self.seasons.read(code, number)
        event = course.revise(season.event, replace(season.event, title=title, note=note), season.table, self.now())
        await self.seasons.write(event, self.seasons.unchanged(season)).commit()

    async def keep_time(self, code: str) -> Season:
        """Closes and opens the rounds that the clock calls for."""
        return await self.change(code, lambda event, _: event)

    async def next_season(
        self, code: str, by: str, address: str | None, opens_at: int | None, charge: Callable[[Plan], object]
    ) -> Season:
        season, now = await self.seasons.read(code), self.now()
        require_host(season.event, by)
        draft = course.next_season(season.event, plans.opening(season.event.plan, opens_at, now), now)
        charge(draft.plan)
        async with self._listed(draft, by, address):
            for some in slices(list(season.table.numbers), 64):
                await asyncio.gather(*(lists.move_for_player(self.store, player, draft) for player in some))
            event = await self._begun(draft, at_once=opens_at is None)
            past = replace(season.event, roster_length=len(season.table.roster), caster_key=None)
            change = self.seasons.write(event, self.seasons.write(past, self.seasons.unchanged(season)))
            if await self.seasons.beginning(event, change).run() is None:
                raise Refusal("not_allowed", "The event has changed meanwhile. Look again.")
        await processes.announce(self.store, TOPIC, code)
        return await self.seasons.read(code)

    async def hand_over(self, code: str, by: str, heir: str) -> Season:
        table = (await self.seasons.read(code)).table

        def handed(event: Event, now: int) -> Event:
            if not table.entered(heir):
                raise Refusal("not_allowed", "`player` is not an entrant of this event.", field="player")
            return replace(event, host=heir, caster_key=None)

        return await self.change(code, handed, by)

    async def caster_key(self, code: str, by: str) -> str:
        table, key = (await self.seasons.read(code)).table, secrets.token_urlsafe(16)

        def with_key(event: Event, now: int) -> Event:
            if not event.plan.together or table.is_in(by):
                raise Refusal("not_allowed", "A caster link is for the host of a tournament who does not play in it.")
            return replace(event, caster_key=event.caster_key or key)

        return (await self.change(code, with_key, by)).event.caster_key or key

    @retried
    async def enter(self, code: str, player: str, before_new: Callable[[Plan], object]) -> Season:
        season = await self.seasons.read(code)
        event, table = season.event, season.table
        if table.has(player, "removed"):
            raise Refusal("removed", "The host has removed you from this event.")
        if player in table.numbers and not table.has(player, "left"):
            return season
        if not event.admits(self.now()) and not table.row(player):
            raise not_open("finished" if event.phase == "finished" else "late")
        if player in table.numbers:
            change = self.seasons.marking(season, player, "left", on=False)
        elif not event.has_room(player, table):
            raise Refusal("event_full", f"This event has its {2 if event.plan.for_two else MOST_ENTRANTS} entrants.")
        else:
            before_new(event.plan)
            change = self.seasons.entering(season, player)
        if player == event.host and event.caster_key:
            self.seasons.write(replace(event, caster_key=None), change)  # whoever holds the link sees the boards
        await lists.add_to_player(self.store, player, event, self.now())
        await change.commit()
        await self._follow_player(player)
        season = await self.seasons.read(code)
        await self.herald.greet(season.event, player)
        return season

    async def _follow_player(self, player: str) -> None:
        """A ban or a deletion changes the player first and their events second, so one of the two sees the other."""
        if (named := await players.named(self.store, player)) is None:
            await self.hub.players.follow_deletion(player)
        elif named.banned:
            await self.hub.players.follow_standing(player)

    @retried
    async def withdraw(self, code: str, player: str) -> Season:
        season = await self.seasons.read(code)
        if season.table.entered(player):
            await self.seasons.marking(season, player, "left", on=True).commit()
        return await self.seasons.read(code)

    @retried
    async def attempt(self, code: str, player: Player, before_new: Callable[[], object]) -> str:
        """The room of an entrant's attempt that runs on after its round closed, or else of that in the open round."""
        season = await self.seasons.read(code)
        if course.advance(season.event, self.now()) != season.event:
            season = await self.keep_time(code)  # the due work is a moment behind
        event, at = season.event, season.event.open_round(self.now())
        if not season.table.is_in(player.id):
            raise not_open("out")
        if room := await self._running_on(event, player.id):
            return room
        if at is None:
            raise not_open("waiting" if event.has_more else "finished")
        stored = self.round(event, at.number)
        (room,) = await stored.claims(player.id).codes(stored.name)
        if room == "":
            raise not_open("caster")
        if room is None:
            before_new()
            await stored.announce(player.id, self.seasons.unchanged(season)).commit()
            room = await stored.claims(player.id).take(
                self.hub.rooms, stored.name, lambda code: course.attempt(event, at, code, player, self.now())
            )
        if not room:
            raise Conflict  # the round has closed, or they have become its caster
        return room

    async def _running_on(self, event: Event, player: str) -> str | None:
        for stored in (self.round(event, each.number) for each in event.unscored if each.stage != "open"):
            (room,) = await stored.claims(player).codes(stored.name)
            found = await self.hub.rooms.records.record(room) if room else None
            if found and found.phase in ("countdown", "racing"):
                return room
        return None


def require_host(event: Event, player: str) -> None:
    if event.host != player:
        raise Refusal("not_host", "Only the host can do that.")
