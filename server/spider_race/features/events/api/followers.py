"""Tells those who follow an event what happens in it, and takes its entrants into each `together` round."""

import asyncio
import contextlib
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from ....game.refusal import Refusal
from ....live.slices import slices
from ....net.session import Session
from ...rounds import Followers
from ..messages import BoardsView, EventView, LiveView
from ..service.dealer import Dealer
from ..service.events import Events
from ..service.owner import club_of
from ..store.seasons import Season
from ..views.boards import Cast, may_cast
from ..views.event import EventReader
from ..views.live import Live, read_live

_PAUSE_SECONDS = (1, 3)
_NAMES_MS = 20_000  # a new name touches no event, so one is read this often in any case
_TABLES_A_SECOND = 100
_SENT_AT_ONCE = 100
_CARRIED_AT_ONCE = 32


@dataclass(slots=True)
class Following:
    code: str
    key: str | None = None
    entered_at: int | None = None  # when this connection said `enter`
    carried: str = ""  # the last round that it was taken to, or went to itself
    barred: str = ""  # the last round that it has given up, to be shown the boards
    version: bytes = b""  # of the event's record
    stale: bool = False  # the table may have changed since `sent`
    sent: EventView | None = None
    live: LiveView | None = None
    boards: BoardsView | None = None


@dataclass
class _Stage:
    """What is kept of one event between two rounds of news."""

    cast: Cast
    live: Live | None = None
    live_of: object = None
    table_of: object = None
    table_at: float = 0


Crowd = Sequence[tuple[Session, Following]]


class EventFollowers(Followers[Session, Following]):
    def __init__(self, events: Events) -> None:
        super().__init__(events.hub.tasks, self._tell_all, *_PAUSE_SECONDS)
        self._events, self._dealer = events, Dealer(events)
        self._stages: dict[str, _Stage] = {}
        self._carrying = asyncio.Semaphore(_CARRIED_AT_ONCE)

    def follow(self, session: Session, season: Season, following: Following) -> None:
        following.version = season.version
        self.add(session, following)
        self._carry(season, [(session, following)])

    def round_opened(self, code: str) -> None:
        """A hint, which saves the wait for the next round of news."""
        if crowd := [each for each in self.following.items() if each[1].code == code]:
            self._events.hub.tasks.spawn(self._open(code, crowd))

    async def _open(self, code: str, crowd: Crowd) -> None:
        with contextlib.suppress(Refusal):
            await self._carry_all(await self._events.seasons.read(code), crowd)

    async def _carry_all(self, season: Season, crowd: Crowd) -> None:
        for some in slices(crowd, _SENT_AT_ONCE):
            self._carry(season, some)
            await asyncio.sleep(0)

    def _carry(self, season: Season, crowd: Crowd) -> None:
        at = season.event.open_round(self._events.now())
        if at is None or at.starts_at is None:
            return
        name = self._events.round(season.event, at.number).name
        for session, following in crowd:
            in_time = following.entered_at is not None and following.entered_at <= at.starts_at
            if in_time and following.carried != name and season.table.is_in(session.player.id):
                following.carried = name
                session.later(partial(self._take_in, session, following))

    async def _take_in(self, session: Session, following: Following) -> None:
        async with self._carrying:
            if self.following.get(session) is not following or session.closed:
                return
            try:
                room = await self._events.attempt(following.code, session.player, lambda: None)
                if not (session.visit and session.visit.mirror.code == room):
                    await session.hub.entry.join(session, session.player, room)
            except Refusal as refusal:
                if refusal.code == "unavailable":
                    following.carried = ""  # the next round of news tries again

    async def _tell_all(self) -> None:
        crowds: dict[str, list[tuple[Session, Following]]] = defaultdict(list)
        for session, following in self.following.items():
            crowds[following.code].append((session, following))
        self._stages = {code: self._stages.get(code) or _Stage(Cast(self._events)) for code in crowds}
        for some in slices(list(crowds), 16):
            await asyncio.gather(*(self._tell_of(code, crowds[code]) for code in some))

    async def _tell_of(self, code: str, crowd: Crowd) -> None:
        with contextlib.suppress(Refusal):  # one event's shard is away, or it has expired
            season, stage = await self._events.seasons.read(code), self._stages[code]
            crowd = await self._without_outsiders(season, crowd)
            await self._carry_all(season, crowd)
            event = season.event
            self._dealer.hurry(event)
            counts = await self._events.round(event, len(event.rounds)).counts() if event.rounds else None
            state = (season.stamp, len(season.table.roster), counts, self._events.now() // _NAMES_MS)
            await self._send_event(season, stage, state, crowd)
            if event.rounds:
                if stage.live is None or state != stage.live_of or (event.plan.together and event.unscored):
                    stage.live, stage.live_of = await read_live(self._events, season), state
                live = stage.live
                await self._send_live(live, crowd)
                await self._send_boards(season, stage, live, crowd)

    async def _without_outsiders(self, season: Season, crowd: Crowd) -> Crowd:
        """Whoever has gone from an event's club hears no more of it."""
        if season.event.plan.club is None:
            return crowd
        club = await club_of(self._events.hub, season.event.plan.club)
        members = set(club.members if club else ())
        for session, following in self._still(crowd):
            if session.player.id not in members and not may_cast(season, session.player.id, following.key):
                self.remove(session)
        return self._still(crowd)

    def _still(self, crowd: Crowd) -> Crowd:
        return [(session, following) for session, following in crowd if self.following.get(session) is following]

    async def _send_event(self, season: Season, stage: _Stage, state: object, crowd: Crowd) -> None:
        """A change of the table alone is sent at a pace that the crowd's size sets, and never to one who is racing."""
        if state != stage.table_of and time.monotonic() >= stage.table_at + len(crowd) / _TABLES_A_SECOND:
            stage.table_of, stage.table_at = state, time.monotonic()
            for _, following in crowd:
                following.stale = True
        behind = [
            each for each in crowd if each[1].version != season.version or (each[1].stale and not _racing(each[0]))
        ]
        if not behind:
            return
        reader = EventReader(self._events, season)
        view = await reader.view()
        for some in slices(behind, _SENT_AT_ONCE):
            parts = await reader.parts([session.player.id for session, _ in some])
            for (session, following), part in zip(some, parts, strict=True):
                own = replace(view, me=part, casting=may_cast(season, session.player.id, following.key))
                if self.following.get(session) is following and own != following.sent:
                    session.send(own)
                following.version, following.stale, following.sent = season.version, False, own

    async def _send_live(self, live: Live, crowd: Crowd) -> None:
        for some in slices(crowd, _SENT_AT_ONCE):
            for session, following in self._still(some):
                view = live.seen_by(session.player.id, racing=_racing(session))
                if view != following.live:
                    following.live = view
                    session.send(view)
            await asyncio.sleep(0)

    async def _send_boards(self, season: Season, stage: _Stage, live: Live, crowd: Crowd) -> None:
        casters = [each for each in crowd if may_cast(season, each[0].player.id, each[1].key)]
        if not casters:
            return
        stored = self._events.round(season.event, len(season.event.rounds))
        boards = await stage.cast.look(season, live.view.top)
        for session, following in casters:
            # Whoever sees a round's cards gives up their attempt at it first.
            if boards.boards and following.barred != stored.name and not season.event.rounds[-1].over:
                if await stored.claims(session.player.id).bar(stored.name):
                    continue
                following.barred = stored.name
            if boards != following.boards and self.following.get(session) is following:
                following.boards = boards
                session.send(boards)


def _racing(session: Session) -> bool:
    room = session.visit and session.visit.racer and session.visit.mirror.room
    return bool(room and room.phase == "racing")
