"""The due work that runs an event. It moves each round through the stages that `rules/event.py` names.

Every step reads what is stored and can be run twice, also in two processes at once.
"""

import asyncio

from msgspec.structs import replace

from ....live.rooms import unchanged
from ....live.slices import slices
from ....race import course as race
from ....race.room import Logs, Room
from ....store.rooms import Snapshot
from ...rounds import Entries
from ...rounds.rules import entry, run_out_at
from ..rules import event as course
from ..rules.event import Event, EventRound
from ..store.rounds import RoundStore
from ..store.seasons import DUE, Season
from . import clearing, scoring
from .dealer import Dealer
from .events import Events

_ROOMS_AT_ONCE = 32
_ATTEMPT_RETRY_MS, _DEAL_RETRY_MS = 200, 3000


class Steward:
    def __init__(self, events: Events) -> None:
        self._events, self._hub, self._now, self._dealer = events, events.hub, events.now, Dealer(events)

    async def run(self, code: str) -> int | None:
        """Does all that the event is ready for, and returns when to come again."""
        events, began = self._events, self._now()
        if await clearing.delete_if_abandoned(events, code):
            return None
        season = await self._dealer.draw(await events.keep_time(code))
        for each in season.event.unscored:
            await self._move_on(season, each)
        season = await events.seasons.read(code)
        await events.relist(season.event)
        if season.event.phase == "finished" and await clearing.delete_if_abandoned(events, code):
            return None
        return self._next_run(season, began)

    def _next_run(self, season: Season, began: int) -> int | None:
        instants = (course.next_due(season.event, began), course.abandoned_at(season.event, season.table))
        due = min((each for each in instants if each is not None), default=None)
        if due is None or due > began:
            return due
        # It was due before this run began, so it is waiting for a deal, or for an attempt's room to end.
        return self._now() + (_DEAL_RETRY_MS if course.wants_deal(season.event, began) else _ATTEMPT_RETRY_MS)

    async def _move_on(self, season: Season, at: EventRound) -> None:
        event, number = season.event, at.number
        if at.stage == "open" and await self._all_are_done(season, at):
            season = await self._events.change(event.code, lambda event, now: course.close_early(event, number, now))
            event, at = season.event, season.event.rounds[number - 1]
        # Sealing again at `public_at` collects any attempt whose own due work is late.
        if at.stage == "closed" or (at.stage == "sealed" and self._now() >= at.public_at):
            await self._seal(event, at)
        await scoring.score(self._events, event.code, event.season, number)

    async def _all_are_done(self, season: Season, at: EventRound) -> bool:
        """Whether a `together` round, or a challenge for two, can close before its time limit."""
        if season.event.plan.for_two and len(season.table.roster) == 2:
            return all(await self._events.round(season.event, at.number).board.entries(season.table.roster))
        if (gathered_at := course.gathered_at(season.event, self._now())) is None or self._now() < gathered_at:
            return False
        stored = self._events.round(season.event, at.number)
        finished, playing = await stored.board.ranking().count(), await stored.playing()
        if not (await stored.counts())[0]:
            return False  # nobody has finished
        if season.event.plan.cut and at.number == 1 and finished + len(playing) < 2:
            return False  # this is the only round in which an opponent can still enter
        # It stops at the first who is still racing, so it seldom reads many rooms.
        for some in slices([player for player in playing if season.table.row(player)], 4):
            if any(await asyncio.gather(*(self._is_racing(stored, player) for player in some))):
                return False
        return True

    async def _is_racing(self, stored: RoundStore, player: str) -> bool:
        (code,) = await stored.claims(player).codes(stored.name)
        found = await self._hub.rooms.records.read(code) if code else None
        if found is None or found.room.phase == "finished":
            return False
        return found.room.players[0].arrived or found.room.players[0].via is not None

    async def _seal(self, event: Event, at: EventRound) -> None:
        stored = self._events.round(event, at.number)
        # When a `together` round has had all its time, each attempt still has what its own clock has left.
        cut_short = event.plan.together and at.closes_at < run_out_at(event.plan.rules, at.opens_at)
        stop = cut_short or event.halted == "cancelled"
        for some in slices(await stored.playing(), _ROOMS_AT_ONCE):
            await asyncio.gather(*(self.seal_attempt(stored, player, stop=stop) for player in some))

        def sealed(current: Event, now: int) -> Event:
            # If the event was called off meanwhile, the attempts that were left to run on have yet to be stopped.
            same = (current.season, current.halted) == (event.season, event.halted)
            return course.seal(current, at.number) if same else current

        await self._events.change(event.code, sealed)

    async def seal_attempt(self, stored: RoundStore, player: str, *, stop: bool) -> None:
        """An attempt that has not begun never will. One that runs is ended with `stop`, and else left to run on."""

        def sealed(room: Room, logs: Logs, now: int) -> Room:
            if room.phase == "lobby":
                return replace(room, start_by=0)
            return race.stop(room, player, now) if stop else room

        code, rooms = await stored.claims(player).bar(stored.name), self._hub.rooms
        found = await rooms.change_if_there(code, sealed, fresh=True) if code else None
        if found and found.room.phase == "lobby":
            found = await rooms.change_if_there(code, unchanged, fresh=True)  # it has expired, and this removes it
        if found and found.room.phase == "finished":
            await self.enter(found)
        elif found is None or stop:  # one that is stopped in its countdown has not been played
            await stored.dismiss(player).run()

    async def enter(self, finished: Snapshot) -> None:
        """Puts a finished attempt on its leaderboard, and has the table drawn up."""
        owner, player, seasons = finished.room.owner, finished.room.players[0].player, self._events.seasons
        assert owner is not None
        season = await seasons.find(owner.event, owner.season)
        if season is None or owner.round > len(season.event.rounds) or season.event.rounds[owner.round - 1].over:
            return
        stored = RoundStore.of(self._hub.store, owner)
        if course.was_played(finished.room, season.event.rounds[owner.round - 1]):
            await Entries(self._hub.store, player).add(stored.board, entry(*finished))
        # A removal marks the player first and their entries second, so it sees the entry or this sees the mark.
        season = await seasons.read(owner.event, owner.season)
        if season.table.has(player, "removed"):
            await stored.strike(player)
        await seasons.tally_soon(season, stored.dismiss(player)).run()

    async def close_known_deals(self) -> None:
        """After a restore. A `together` round ends when all are done, so its deal may have been published since."""

        def cleared(event: Event, now: int) -> Event:
            return replace(course.close(event, now) if event.plan.together else event, drawn=None)

        async for codes in self._hub.store.with_due_work(DUE):
            for code in codes:
                if await self._events.seasons.find(code):
                    await self._events.change(code, cleared, wake=True)
