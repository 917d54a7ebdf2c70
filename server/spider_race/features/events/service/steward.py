"""The due work that runs an event: draws, opens and closes its rounds, and enters the attempts.

Every step reads what is stored and can be run twice, also in two processes at once.
"""

import asyncio

from msgspec.structs import replace

from ....live.rooms import unchanged
from ....live.slices import slices
from ....race import course as race
from ....race.room import Logs, Room
from ....store.rooms import Snapshot
from ....store.store import DAY_MS
from ...rounds import Entries
from ...rounds.rules import entry
from ..rules import event as course
from ..rules.event import Drawn, Event, EventRound
from ..store import expiry, lists
from ..store.rounds import RoundStore
from ..store.seasons import DUE, Season
from .events import Events
from .scoring import tally

_ROOMS_AT_ONCE = 32
_RETRY_MS = 200


class Steward:
    def __init__(self, events: Events) -> None:
        self._events, self._hub, self._now = events, events.hub, events.now

    async def run(self, code: str) -> int | None:
        events = self._events
        if await events.seasons.find(code) is None:
            return None
        began = self._now()
        season = await self._keep_time(code)
        if await self._all_are_done(season):
            number = len(season.event.rounds)
            season = await events.change(code, lambda event, now: course.close_early(event, number, now))
        for closed in season.event.unscored:
            if closed.closed and (not closed.sealed or self._now() >= closed.public_at):
                await self._seal(season.event, closed)
        event, now = (await tally(events, code)).event, self._now()
        if event.plan.public:
            await lists.move_public(events.store, event)
        due = course.next_due(event, began)
        # What was due before this run began is waiting for something: a deal, or an attempt in another shard.
        return due if due is None or due > began else now + _RETRY_MS

    async def _keep_time(self, code: str) -> Season:
        season = await self._events.change(code, lambda event, _: event)
        suits = season.event.plan.rules.suits
        if not course.wants_deal(season.event, self._now()) or not (deal := await self._hub.pool.try_take(suits)):
            return season
        needed = False

        def with_deal(event: Event, now: int) -> Event:
            nonlocal needed
            needed = course.wants_deal(event, now)
            return replace(event, drawn=Drawn(deal, now)) if needed else event

        season = await self._events.change(code, with_deal)
        if not needed:
            await self._hub.pool.give_back(suits, deal)  # another process was first
        return season

    async def _all_are_done(self, season: Season) -> bool:
        """It stops at the first who is still racing, so it seldom reads many rooms."""
        event, now = season.event, self._now()
        if (gathered_at := course.gathered_at(event, now)) is None or now < gathered_at:
            return False
        stored = self._events.round(event, len(event.rounds))
        if not (await stored.counts())[0]:
            return False
        waited_for = [player for player in await stored.playing() if season.table.row(player)]
        for some in slices(waited_for, 4):
            if any(await asyncio.gather(*(self._is_racing(stored, player) for player in some))):
                return False
        return True

    async def _is_racing(self, stored: RoundStore, player: str) -> bool:
        (code,) = await stored.claims(player).codes(stored.name)
        found = await self._hub.rooms.records.read(code) if code else None
        if found is None or found.room.phase == "finished":
            return False
        return found.room.players[0].arrived or found.room.players[0].via is not None

    async def _seal(self, event: Event, closed: EventRound) -> None:
        stored = self._events.round(event, closed.number)
        stop = event.plan.together or event.halted == "cancelled"
        for some in slices(await stored.playing(), _ROOMS_AT_ONCE):
            await asyncio.gather(*(self.seal_attempt(stored, player, stop=stop) for player in some))

        def sealed(now_event: Event, now: int) -> Event:
            same = (now_event.season, now_event.halted) == (event.season, event.halted)
            return now_event.with_round(closed.number, sealed=True) if same else now_event

        await self._events.change(event.code, sealed)

    async def seal_attempt(self, stored: RoundStore, player: str, *, stop: bool) -> None:
        """An attempt that has not begun never will. One that runs is ended, or else left to run on."""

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
        elif found is None or stop:  # stopped in its countdown, it has not been played
            await stored.dismiss(player).run()

    async def close_known_deals(self) -> None:
        """After a restore. A `together` round ends when all are done, so its deal may have been published since."""

        def cleared(event: Event, now: int) -> Event:
            return replace(course.close(event, now) if event.plan.together else event, drawn=None)

        async for codes in self._hub.store.with_due_work(DUE):
            for code in codes:
                if await self._events.seasons.find(code):
                    await self._events.change(code, cleared, wake=True)

    async def shorten(self, name: str) -> None:
        """Due work, after an early end."""
        code, number = name.split(":")
        if season := await self._events.seasons.find(code, int(number)):
            replays_ms = season.event.ends_at + self._hub.settings.replay_days * DAY_MS - self._now()
            await expiry.shorten(self._hub.store, season.event, self._events.seasons.kept_ms(season.event), replays_ms)

    async def enter(self, finished: Snapshot) -> None:
        """Puts an attempt on its leaderboard, and has the table drawn up."""
        owner, player, seasons = finished.room.owner, finished.room.players[0].player, self._events.seasons
        assert owner is not None
        season = await seasons.find(owner.event, owner.season)
        if season is None or owner.round > len(season.event.rounds) or season.event.rounds[owner.round - 1].over:
            return
        stored = RoundStore.of(self._hub.store, owner)
        if course.was_played(finished.room, season.event.rounds[owner.round - 1]):
            await Entries(self._hub.store, player).add(stored.board, entry(*finished))
        # A removal marks the player first and their entries second, so it sees the entry or this sees it.
        season = await seasons.read(owner.event, owner.season)
        if season.table.has(player, "removed"):
            await stored.board.amend(player, lambda entry: replace(entry, verdict="removed"))
        await seasons.tally_soon(season, stored.dismiss(player)).run()
