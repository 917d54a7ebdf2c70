"""An event and its table. A seed leaves by this way only, and only once it is public."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

from msgspec.structs import asdict

from ....race.names import BANNED_NAME
from ...rounds import Entry, Leaderboard, Names
from ..messages import EventView, History, HistoryRow, ListedEvent, OwnPart, OwnResult, RoundView, TableRow
from ..rules import event as course
from ..rules.event import EventRound
from ..rules.table import Row
from ..service.events import Events
from ..store.rounds import Column, columns
from ..store.seasons import Season
from .names import EntrantNames

PAGE = 50


def round_view(at: EventRound, now: int) -> RoundView:
    times = (at.opens_at, at.starts_at, at.closes_at, at.public_at)
    return RoundView(at.number, *times, at.deal.commitment, at.seed(now), at.over)


class EventReader:
    """Lives for one answer, or for one round of answers."""

    def __init__(self, events: Events, season: Season) -> None:
        self._events, self._event, self._table = events, season.event, season.table
        self._now = events.now()
        self.names: Names = EntrantNames(events.store, season.table)

    async def view(self, offset: int = 0, limit: int = PAGE, player: str | None = None) -> EventView:
        event, plan, rows = self._event, self._event.plan, self._table.rows[offset : offset + limit]
        summary = await self._summary(player, [row.player for row in rows])
        return EventView(
            **summary,
            period=plan.period,
            timezone=plan.timezone,
            pause=plan.pause,
            best_of=plan.best_of,
            cut=plan.cut,
            public=plan.public,
            members=plan.members,
            delay=plan.delay,
            weekdays=sorted(plan.weekdays) if plan.weekdays else None,
            programs=plan.programs,
            for_two=plan.for_two,
            note=event.note,
            admits=event.admits(self._now) and not (plan.for_two and len(self._table.roster) == 2),
            caster=event.caster_key is not None,
            rounds=[round_view(each, self._now) for each in event.rounds],
            offset=offset,
            table=[self._row(row) for row in rows],
        )

    async def listed(self, player: str | None) -> ListedEvent:
        self.names = Names(self._events.store)  # a list shows no entrant, so there are none to compare
        at = self._event.open_round(self._now)
        return ListedEvent(
            **await self._summary(player), round=len(self._event.rounds), closes_at=at.closes_at if at else None
        )

    async def _summary(self, player: str | None, others: Sequence[str] = ()) -> dict[str, Any]:
        event, at, entrants = self._event, self._event.open_round(self._now), len(self._table.rows)
        await self.names.learn([*others, *filter(None, [event.host])])
        host = self.names.named(event.host) if event.host else None
        return {
            "code": event.code,
            "title": event.title,
            "season": event.season,
            "host": event.host,
            "host_name": host and (BANNED_NAME if host.banned else host.name),
            "rules": event.plan.rules,
            "start": event.plan.start,
            "phase": event.phase,
            "ended": (event.halted or "done") if event.phase == "finished" else None,
            "planned": event.plan.planned,
            "open": at and at.number,
            "opens_at": event.opens_at,
            "next_at": event.next_at,
            "ends_at": event.ends_at,
            "entrants": entrants,
            "placed": self._table.placed,
            "final": course.final(event, self._table, self._now),
            "club": event.plan.club,
            "me": (await self.parts([player]))[0] if player else None,
        }

    def _row(self, row: Row) -> TableRow:
        name, kind, line = self.names.name(row.player), self.names.kind(row.player), row.line
        return TableRow(row.place, row.player, name, kind, line.halves / 2, line.played, line.out)

    async def parts(self, players: Sequence[str]) -> list[OwnPart]:
        """What each of these players has to do with the event."""
        event, playing = self._event, set[str]()
        if not event.rounds:
            return [self._part(player, None, False) for player in players]
        # An attempt may run on in a round before the newest. These are read before the entries, because an attempt
        # gets its entry first and stops being listed as playing second.
        for each in event.unscored:
            playing.update(compress(players, await self._events.round(event, each.number).are_playing(players)))
        newest = self._events.round(event, len(event.rounds))
        entries = await newest.board.entries(players)
        results = (_result(entry, newest.board) if entry else None for entry in entries)
        return [self._part(player, result, player in playing) for player, result in zip(players, results, strict=True)]

    def _part(self, player: str, result: OwnResult | None, playing: bool) -> OwnPart:
        event, table, row = self._event, self._table, self._table.row(player)
        removed = table.has(player, "removed")
        welcome = not removed and (row.line.out is None if row else event.admits(self._now))
        return OwnPart(
            entered=table.entered(player),
            removed=removed,
            withdrawn=table.has(player, "left"),
            place=row.place if row and event.halted != "cancelled" else None,
            points=row.line.halves / 2 if row else 0,
            played=row.line.played if row else 0,
            out=row and row.line.out,
            can_play=welcome and result is None and event.open_round(self._now) is not None,
            attempt="done" if result else "begun" if playing else None,
            entry=result,
        )

    async def history(self, offset: int, limit: int, player: str | None) -> History:
        rows, own = self._table.rows[offset : offset + limit], self._table.row(player or "")
        past = await self.past()
        me = (await self.histories([own], past))[0] if own else None
        return History(len(self._table.rows), offset, await self.histories(rows, past), me)

    async def past(self) -> tuple[list[Column], list[Column]]:
        """Each round's halves and places."""
        where, numbers = (
            (self._events.store, self._event.code, self._event.season),
            range(1, len(self._event.rounds) + 1),
        )
        return await columns(*where, "halves", numbers), await columns(*where, "places", numbers)

    async def histories(self, rows: Sequence[Row], past: tuple[list[Column], list[Column]]) -> list[HistoryRow]:
        await self.names.learn(row.player for row in rows)
        found = []
        for row in rows:
            number = self._table.numbers[row.player]
            halves, places = ([column[number] if number < len(column) else 0 for column in each] for each in past)
            if places and not self._event.rounds[-1].over:
                places[-1] = row.place  # an open round has no column until somebody has played it
            earned = [each / 2 if each else None for each in halves]
            found.append(
                HistoryRow(**asdict(self._row(row)), round_points=earned, places=[each or None for each in places])
            )
            if len(found) % 16 == 0:
                await self._events.hub.tasks.give_way()
        return found


def _result(entry: Entry, board: Leaderboard) -> OwnResult:
    return OwnResult(board.standing(entry), entry.status, entry.ms, entry.seq, entry.runs, entry.headway, entry.code)
