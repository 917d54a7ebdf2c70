"""Runs the daily: opens each day's deals, hands out attempts, and enters their results."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from ...game.refusal import Refusal
from ...live.hub import Hub
from ...race.room import Player, Room, Rules, Suits
from ...store.rooms import Snapshot
from ...store.transaction import Transaction
from ..rounds import Entries
from ..rounds.rules import entry
from .messages import Which
from .rules import challenge as daily
from .rules import days
from .rules.challenge import Challenge
from .rules.days import Day
from .store import attempts, deals, terms
from .store.leaderboard import Leaderboard

_LONGEST_WAIT = 60


class Daily:
    def __init__(self, hub: Hub) -> None:
        self.hub, self._store = hub, hub.store
        self.zone = days.time_zone(hub.settings.timezone)
        self._opening: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def today(self) -> Day:
        return await deals.today(self._store, self.zone, self.hub.clock.now())

    async def first_offered(self) -> Suits:
        """Today's suit count for one who names none."""
        return (await terms.on(self._store, (await self.today()).date)).suit_counts[0]

    async def which(self, asked: Which) -> tuple[str, Suits, tuple[Suits, ...]]:
        """The date and the suit count that are meant, and the counts that are offered on that day."""
        today = await self.today()
        date = days.clean_date(asked.date) if asked.date else today.date
        if date > today.date:
            raise Refusal("not_found", f"{date} has not come yet: today is {today.date}.")
        offered = (await terms.on(self._store, date)).suit_counts
        return date, asked.suits or offered[0], offered

    async def public_at(self, date: str, suits: int) -> int | None:
        """None if there is no such deal."""
        found = await deals.read(self._store, date, suits)
        return found.public_at if found else None

    async def challenge(self, suits: Suits, on_wait: Callable[[], object] = lambda: None) -> Challenge:
        """Today's. The first to ask for it has it drawn."""
        while True:
            day = await self.today()
            if found := await deals.read(self._store, day.date, suits):
                return found
            chosen = await terms.on(self._store, day.date)
            if suits not in chosen.suit_counts:
                raise Refusal("not_allowed", f"Today's daily is played with {chosen.offered}.", field="suits")
            if self._opening[suits].locked() and self.hub.pool.is_dry(suits):
                on_wait()
            try:
                # The crowd at midnight takes one deal from the pool between them.
                async with asyncio.timeout(_LONGEST_WAIT), self._opening[suits]:
                    if not await deals.read(self._store, day.date, suits):
                        await self._draw(day, chosen.rules(suits), on_wait)
            except TimeoutError:
                raise Refusal("no_deal", "The server could not prove today's deal in time. Try again.") from None

    async def _draw(self, day: Day, rules: Rules, on_wait: Callable[[], object]) -> None:
        deal = await self.hub.pool.take(rules.suits, on_wait)
        if not await deals.add(self._store, daily.challenge(day, rules, deal)):
            await self.hub.pool.give_back(rules.suits, deal)  # another process was first

    async def attempt(self, today: Challenge, player: Player, before_new: Callable[[], object]) -> str:
        """The code of the player's one attempt."""

        def new_room(code: str) -> Room:
            before_new()
            return daily.attempt(code, today, player, self.hub.clock.now())

        return await attempts.take(self.hub.rooms, player.id, today, new_room)

    async def replace_lost(self, today: Challenge, player: str, code: str) -> None:
        """A clock that leaps ahead and comes back removes today's rooms. Whoever has no result may start anew."""
        if await Leaderboard(self._store, today.date, today.rules.suits).entry(player):
            raise Refusal("not_allowed", "You have played today's daily. Its result stands, but its replay is gone.")
        await attempts.release(self._store, player, attempts.Claim(today.date, today.rules.suits, code))

    def note_start(self, before: Room | None, after: Room, change: Transaction, now: int) -> None:
        if after.day and before and before.phase == "lobby" != after.phase:
            attempts.mark_played(self._store, after, change)

    async def enter(self, finished: Snapshot) -> None:
        """Puts an attempt on its leaderboard."""
        room = finished.room
        assert room.day is not None
        board = Leaderboard(self._store, room.day, room.rules.suits)
        await Entries(self._store, room.players[0].player).add(board, entry(*finished))

    async def add_streak(self, player: str, profile: dict[str, Any]) -> None:
        profile["streak"] = await attempts.streak(self._store, player, self.hub.clock.now())

    async def add_entries(self, player: str, export: dict[str, Any]) -> None:
        export["daily"] = await attempts.export(self._store, player)
