"""What anyone may know of a daily. A seed, a solver's line and others' room codes leave only once they are public."""

import asyncio
from typing import NamedTuple

from msgspec.structs import asdict, replace

from ...game.actions import unpack_line
from ...game.refusal import Refusal
from ...race.replay.document import Cards
from ...race.room import SUIT_COUNTS, Suits
from ...store.ranking import Row
from ..rounds import Entry, EntryView, Names, with_replay
from .messages import (
    ArchiveQuery,
    AttemptView,
    LeaderboardView,
    OwnEntry,
    PageQuery,
    PastDay,
    PastDays,
    PastDeal,
    PlayedDeal,
    PlayedMonth,
    StatusView,
    Which,
)
from .rules import days
from .rules.challenge import Challenge, percentile
from .service import Daily
from .store import attempts, deals, terms
from .store.leaderboard import Leaderboard

_AROUND = 7


class _Found(NamedTuple):
    date: str
    suits: Suits
    suit_counts: tuple[Suits, ...]
    challenge: Challenge | None


class Reader:
    """Lives for one answer, or for one round of answers, and reads each name once in that time."""

    def __init__(self, daily: Daily) -> None:
        self._daily, self._hub, self._store = daily, daily.hub, daily.hub.store
        self._names = Names(self._store)

    async def find(self, which: Which) -> _Found:
        """A suit count that is not offered has no deal, nor has a past day on which nobody asked for it."""
        date, suits, offered = await self._daily.which(which)
        found = await deals.read(self._store, date, suits)
        if not found and date == (await self._daily.today()).date and suits in offered:
            found = await self._daily.challenge(suits)
        return _Found(date, suits, offered, found)

    async def board(self, query: PageQuery) -> LeaderboardView:
        date, suits, offered, challenge = await self.find(query)
        if challenge is None:
            today = await self._daily.today()
            ends_at = today.ends_at if date == today.date else None
            no_deal = (bool(ends_at), ends_at, None, None, None)
            return LeaderboardView(date, suits, *no_deal, 0, query.offset, [], 0, offered, None)
        board = Leaderboard(self._store, date, suits)
        page = await board.ranking("bot" if query.bots else "ranked").page(query.offset, query.limit)
        entries, bots, now = (
            await self._views(page.rows, challenge.public_at),
            await board.ranking("bot").count(),
            self._hub.clock.now(),
        )
        times = (now < challenge.ends_at, challenge.ends_at, challenge.public_at)
        deal = (challenge.deal.commitment, challenge.seed(now))
        return LeaderboardView(
            date, suits, *times, *deal, page.total, query.offset, entries, bots, offered, challenge.rules
        )

    async def with_player(self, view: LeaderboardView, player: str, *, own: bool) -> LeaderboardView:
        """Adds a player's entry and neighbours. Only the player is told of an entry that is kept off the board."""
        board = Leaderboard(self._store, view.date, view.suits)
        entry = await board.entry(player)
        if entry is None or view.public_at is None or not (own or entry.standing in ("ranked", "bot")):
            return view
        page = await board.ranking().around(player, _AROUND)
        place = next((row.place for row in page.rows if row.player == player), None)
        # A player may always open their own attempt, also while its deal is secret.
        (seen,) = await self._views([Row(0, player, entry, entry.score)], 0 if own else view.public_at)
        me = OwnEntry(
            **asdict(replace(seen, place=place)),
            standing=entry.standing,
            percentile=place and percentile(place, page.total),
        )
        return replace(view, me=me, around=await self._views(page.rows, view.public_at))

    async def status(self, player: str | None) -> StatusView:
        today, now = await self._daily.today(), self._hub.clock.now()
        offered = (await terms.on(self._store, today.date)).suit_counts
        past = [it for it in SUIT_COUNTS if it not in offered and await deals.dates(self._store, it, today.date, 1)]
        view = StatusView(today.date, today.ends_at, self._daily.zone.key, now, offered, past)
        if player is None:
            return view
        running = []
        for claim in await attempts.claims_on(self._store, player, days.shifted(today.date, -1), today.date):
            found = await self._hub.rooms.records.read(claim.code, archived=False)
            if found and (claim.date == today.date or found.room.phase in ("countdown", "racing")):
                running.append(AttemptView(*claim, found.room.phase))
        return replace(view, streak=await attempts.streak(self._store, player, now), attempts=running)

    async def month(self, player: str, month: str | None) -> PlayedMonth:
        month = month or (await self._daily.today()).date[:7]
        claims = await attempts.claims_on(self._store, player, *days.of_month(month))
        entries = await asyncio.gather(*(Leaderboard(self._store, it.date, it.suits).entry(player) for it in claims))
        both = zip(claims, entries, strict=True)
        return PlayedMonth(month, [PlayedDeal(it.date, it.suits, entry.status == "won") for it, entry in both if entry])

    async def archive(self, query: ArchiveQuery) -> PastDays:
        today = (await self._daily.today()).date
        before = min(today, days.clean_date(query.before)) if query.before else today
        suits = query.suits or await self._daily.first_offered()
        dates = await deals.dates(self._store, suits, before, query.limit + 1)
        found = await asyncio.gather(*(self._past_day(date, suits) for date in dates[: query.limit]))
        more = dates[query.limit - 1] if len(dates) > query.limit else None
        return PastDays(suits, [day for day in found if day], more)

    async def _past_day(self, date: str, suits: int) -> PastDay | None:
        challenge, now = await deals.read(self._store, date, suits), self._hub.clock.now()
        if challenge is None:
            return None
        page = await Leaderboard(self._store, date, suits).ranking().page(0, 1)
        first = next(iter(await self._views(page.rows, challenge.public_at)), None)
        return PastDay(date, challenge.public_at, challenge.deal.commitment, challenge.seed(now), page.total, first)

    async def deal(self, which: Which) -> PastDeal:
        date, suits, _, challenge = await self.find(which)
        if challenge is None:
            raise Refusal("not_found", f"There is no {suits}-suit deal of {date}.")
        if (seed := challenge.seed(self._hub.clock.now())) is None:
            raise Refusal("not_public", f"The deal of {date} is secret until its last attempt has run out.")
        deal = challenge.deal
        layout, solution = Cards(**deal.layout(suits).written()), unpack_line(deal.line or b"")
        return PastDeal(date, suits, challenge.rules, seed, deal.commitment, layout, solution)

    async def _views(self, rows: list[Row[Entry]], public_at: int) -> list[EntryView]:
        await self._names.learn(row.player for row in rows)
        is_public = self._hub.clock.now() >= public_at
        codes = await with_replay(self._store, (row.entry.code for row in rows if is_public))
        return [
            self._names.view(None if entry.bot else place, player, entry, with_code=entry.code in codes)
            for place, player, entry, _ in rows
        ]
