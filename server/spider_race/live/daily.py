"""Runs the daily: opens each day's deals, hands out attempts, and enters their results."""

import asyncio
from collections import defaultdict
from collections.abc import Callable

from ..game.refusal import Refusal
from ..race import daily, days
from ..race.daily import Challenge
from ..race.days import Day
from ..race.room import Player, Room, Suits
from ..store import daily_days, daily_players, pool
from ..store.leaderboard import Leaderboard
from ..store.transaction import Transaction
from .hub import Hub

_LONGEST_WAIT = 60


class Daily:
    def __init__(self, hub: Hub) -> None:
        self.hub, self._store = hub, hub.store
        self.zone = days.time_zone(hub.settings.timezone)
        self._opening: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._dry: set[int] = set()
        hub.rooms.riders.append(self._ride)
        hub.due.handlers["daily"] = self.settle

    async def today(self) -> Day:
        return await daily_days.today(self._store, self.zone, self.hub.clock.now())

    async def challenge(self, suits: Suits, on_wait: Callable[[], object] = lambda: None) -> Challenge:
        """Today's. The first to ask for it has it drawn."""
        while True:
            day = await self.today()
            if found := await daily_days.read(self._store, day.date, suits):
                return found
            if suits in self._dry:
                on_wait()
            try:
                # The crowd at midnight takes one deal from the pool between them.
                async with asyncio.timeout(_LONGEST_WAIT), self._opening[suits]:
                    if not await daily_days.read(self._store, day.date, suits):
                        await self._draw(day, suits, on_wait)
            except TimeoutError:
                raise Refusal("no_deal", "The server could not prove today's deal in time. Try again.") from None

    async def _draw(self, day: Day, suits: Suits, on_wait: Callable[[], object]) -> None:
        def waiting() -> None:
            self._dry.add(suits)
            on_wait()

        try:
            deal = await self.hub.pool.take(suits, waiting)
        finally:
            self._dry.discard(suits)
        if not await daily_days.add(self._store, daily.challenge(day, suits, deal), self.hub.clock.now()):
            await pool.add(self._store, suits, deal)  # another process was first, and nobody has seen this one

    async def attempt(self, today: Challenge, player: Player, before_new: Callable[[], object]) -> str:
        """The code of the player's one attempt. The claim and the room are one write, so neither can be alone."""
        rooms = self.hub.rooms
        while True:
            for claim in await daily_players.claims_on(self._store, player.id, today.date):
                if claim.suits == today.rules.suits:
                    return claim.code
            before_new()
            code = rooms.new_code(self._store.keys.shard_of(player.id))
            room = daily.attempt(code, today, player, self.hub.clock.now())
            if await rooms.creation(room, {}, daily_players.claiming(self._store, room)).run():
                return code

    def _ride(self, before: Room | None, after: Room, change: Transaction, now: int) -> None:
        if after.kind != "daily" or not before or before.phase == after.phase:
            return
        if before.phase == "lobby":
            daily_players.mark_played(self._store, after, change)
        if after.phase == "finished":
            change.due("daily", after.code, now)

    async def settle(self, code: str) -> None:
        """Due work: enters a finished attempt."""
        snapshot = await self.hub.rooms.records.read(code)
        if snapshot and snapshot.room.phase == "finished":
            room = snapshot.room
            assert room.day is not None and room.public_at is not None
            board = Leaderboard(self._store, room.day, room.rules.suits)
            kept_ms = daily.kept_until(room.public_at) - self.hub.clock.now()
            await daily_players.enter(self._store, room.players[0].player, board, daily.entry(*snapshot), kept_ms)
