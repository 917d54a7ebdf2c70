"""The site's daily among a club's members, and the month that its days add up to."""

from cachetools import LRUCache
from msgspec.structs import asdict

from ...live.hub import Hub
from ...race.room import SUIT_COUNTS
from ...store.rooms import Snapshot
from ...store.transaction import Transaction, retried
from ..daily import Daily, days
from ..rounds import Entry, Leaderboard, daily_round, with_replay
from ..rounds.rules import places, round_halves
from .messages import DayEntry
from .names import MemberNames
from .rules import month as months
from .rules.club import Club
from .rules.month import BEFORE_JOINING, COUNTS, Cards, Total
from .store import clubs, memberships
from .store.months import Month

_SETTLING_MS = 10_000  # for the last attempts to reach the leaderboard
_MOST_KEPT = 100_000  # members' days


class Days:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._store, self.daily = hub, hub.store, Daily(hub)
        # A past day's halves, by all that they follow from.
        self._kept: LRUCache[object, dict[str, int]] = LRUCache(_MOST_KEPT, lambda halves: 10 + len(halves))

    def _month(self, code: str, date: str, suits: int) -> Month:
        return Month(self._store, code, months.month_of(date), suits)

    def _board(self, date: str, suits: int) -> Leaderboard:
        return Leaderboard(self._store, daily_round(date, suits))

    async def closes_at(self, date: str) -> int:
        """When a day that has begun has all its results, for every suit count."""
        today = await self.daily.today()
        instants = [await self.daily.public_at(date, suits) or 0 for suits in SUIT_COUNTS]
        return max(*instants, today.ends_at if date >= today.date else 0) + _SETTLING_MS

    async def note_attempt(self, finished: Snapshot) -> None:
        """Marks the day in each of the player's clubs."""
        room, player = finished.room, finished.room.players[0].player
        if room.day and room.players[0].kind == "human":
            for code in await memberships.current(self._store, player):
                await self._count(code, player, room.day, room.rules.suits)

    @retried
    async def _count(self, code: str, player: str, date: str, suits: int) -> None:
        if (club := await clubs.find(self._store, code)) and player in club.members:
            change = clubs.unchanged(self._store, club)
            await self._mark(change, code, player, date, suits, COUNTS)
            await change.commit()

    async def note_newcomer(self, change: Transaction, code: str, player: str) -> None:
        """What they have played today stands in today's table, and adds nothing to their month."""
        date = (await self.daily.today()).date
        for suits in SUIT_COUNTS:
            if await self._ranked(date, suits, [player]):
                await self._mark(change, code, player, date, suits, BEFORE_JOINING)

    async def _mark(self, change: Transaction, code: str, player: str, date: str, suits: int, letter: str) -> None:
        at = max(await self.closes_at(date), self._hub.clock.now() + _SETTLING_MS)
        await self._month(code, date, suits).mark(change, player, date, letter, at)

    async def _ranked(self, date: str, suits: int, players: list[str]) -> dict[str, Entry]:
        found = await self._board(date, suits).entries(players) if players else []
        return {player: it for player, it in zip(players, found, strict=True) if it and it.standing == "ranked"}

    @staticmethod
    def _letters(club: Club, cards: Cards, date: str, today: str) -> dict[str, str]:
        """Today has every member, as a card is marked a moment after the entry is made."""
        return dict.fromkeys(club.members if date == today else (), COUNTS) | months.letters(cards, date)

    async def standings(self, club: Club, date: str, suits: int) -> tuple[dict[str, Entry], dict[str, str]]:
        """The day's entries, best first, and their players' letters."""
        cards, today = await self._month(club.code, date, suits).cards(), await self.daily.today()
        letters = self._letters(club, cards, date, today.date)
        entries = await self._ranked(date, suits, list(letters))
        return dict(sorted(entries.items(), key=lambda each: (each[1].score, each[0]))), letters

    async def table(self, club: Club, date: str, suits: int) -> list[DayEntry]:
        """The rooms' codes leave only once the deal is public, as on the site's leaderboard."""
        entries, letters = await self.standings(club, date, suits)
        scores, names = {player: entry.score for player, entry in entries.items()}, MemberNames(self._store, club)
        await names.learn(entries)
        public_at = await self.daily.public_at(date, suits)
        is_public = public_at is not None and self._hub.clock.now() >= public_at
        codes = await with_replay(self._store, (entry.code for entry in entries.values() if is_public))
        halves, place = round_halves(scores), places(scores.values())
        return [
            DayEntry(
                **asdict(names.view(place[entry.score], player, entry, with_code=entry.code in codes)),
                points=halves[player] / 2,
                counts=letters[player] == COUNTS,
            )
            for player, entry in entries.items()
        ]

    async def totals(self, club: Club, month: Month, cards: Cards) -> list[Total]:
        """Added up anew from the leaderboards, so no day can be counted twice."""
        today, counted = (await self.daily.today()).date, []
        for date in days.of_month(month.month):
            if letters := self._letters(club, cards, date, today):
                halves = await self._halves(date, month.suits, list(letters), keep=date < today)
                counted.append({player: each for player, each in halves.items() if letters[player] == COUNTS})
        return months.totals(counted)

    async def _halves(self, date: str, suits: int, players: list[str], *, keep: bool) -> dict[str, int]:
        name = (date, suits, await self._board(date, suits).version(), hash(frozenset(players)))
        if (halves := self._kept.get(name)) is None:
            entries = await self._ranked(date, suits, players)
            halves = round_halves({player: entry.score for player, entry in entries.items()})
            if keep:
                self._kept[name] = halves
        return halves

    @retried
    async def close_month(self, name: str) -> int | None:
        """Due work for CODE:MONTH:SUITS. Once the month is over, its table stays as it was."""
        code, which, suits = name.split(":")
        if (club := await clubs.find(self._store, code)) is None:
            return None
        if (at := await self.closes_at(days.of_month(which)[-1])) > self._hub.clock.now():
            return at
        month = Month(self._store, code, which, int(suits))
        cards = await month.cards()
        await month.close(clubs.unchanged(self._store, club), cards, await self.totals(club, month, cards)).commit()
        return None
