"""One round's finished attempts. Others' room codes leave only once the deal is public."""

from collections import Counter

from msgspec.structs import asdict

from ....game.refusal import Refusal
from ....race import course
from ....store.ranking import Page
from ....store.store import DAY_MS
from ...rounds import Entry
from ...rounds.rules import halves
from ..messages import OwnScoredEntry, Rival, RoundPage, ScoredEntry
from ..rules import rivals
from ..service.events import Events
from ..store.rounds import columns
from ..store.seasons import Season
from .event import round_view
from .names import EntrantNames

_RIVALS = 3


class RoundReader:
    def __init__(self, events: Events, season: Season, number: str) -> None:
        found = [each for each in season.event.rounds if str(each.number) == number]
        if not found:
            raise Refusal("not_found", "That round has not opened.")
        self._events, self._season, self._round = events, season, found[0]
        self._stored = events.round(season.event, self._round.number)
        self._names = EntrantNames(events.store, season.table)

    async def page(self, offset: int, limit: int, player: str | None) -> RoundPage:
        page = await self._stored.board.ranking().page(offset, limit)
        return RoundPage(
            **asdict(round_view(self._round, self._events.now())),
            total=page.total,
            offset=offset,
            playing=(await self._stored.counts())[1],
            entries=await self._entries(page),
            me=await self._own(player) if player else None,
        )

    async def _own(self, player: str) -> OwnScoredEntry | None:
        board = self._stored.board
        if (entry := await board.entry(player)) is None:
            return None
        await self._names.learn([player])
        ranked = await self._entries(await board.ranking().around(player, 1))
        place, earned = (ranked[0].place, ranked[0].points) if ranked else (None, 0)
        view = self._names.view(place, player, entry, with_code=self._is_kept())
        return OwnScoredEntry(**asdict(view), points=earned, standing=board.standing(entry))

    def _is_kept(self) -> bool:
        return self._events.now() < self._season.event.ends_at + self._events.hub.settings.replay_days * DAY_MS

    async def _entries(self, page: Page[Entry]) -> list[ScoredEntry]:
        await self._names.learn(row.player for row in page.rows)
        with_code = self._events.now() >= self._round.public_at and self._is_kept()
        views = (self._names.view(row.place, row.player, row.entry, with_code=with_code) for row in page.rows)
        halves = await (self._final_halves if self._round.over else self._halves_so_far)(page)
        return [ScoredEntry(**asdict(view), points=earned / 2) for view, earned in zip(views, halves, strict=True)]

    async def _final_halves(self, page: Page[Entry]) -> list[int]:
        event = self._season.event
        (column,) = await columns(self._events.store, event.code, event.season, "halves", [self._round.number])
        numbers = (self._season.table.numbers.get(row.player, len(column)) for row in page.rows)
        return [column[number] if number < len(column) else 0 for number in numbers]

    async def _halves_so_far(self, page: Page[Entry]) -> list[int]:
        """From the order itself, which the table may be a moment behind. Ties can reach past the page's ends."""
        level = Counter(row.score for row in page.rows)
        for score in {row.score for row in page.rows[:1] + page.rows[-1:]}:
            level[score] = await self._stored.level_with(score)
        below = (max(0, page.total - row.place + 1 - level[row.score]) for row in page.rows)
        return [halves(count, level[row.score]) for count, row in zip(below, page.rows, strict=True)]

    async def rivals(self, player: str | None) -> list[Rival]:
        page = await self._stored.board.ranking().page(0, _RIVALS + 1)
        rows, found = [row for row in page.rows if row.player != player][:_RIVALS], []
        await self._names.learn(row.player for row in rows)
        for place, rival, entry, _ in rows:
            if attempt := await self._events.hub.rooms.records.read(entry.code):
                steps = rivals.steps(course.played(*attempt, self._events.now())[rival])
                name, kind = self._names.name(rival), self._names.kind(rival)
                found.append(Rival(place, rival, name, kind, entry.status, entry.ms, steps))
        return found
