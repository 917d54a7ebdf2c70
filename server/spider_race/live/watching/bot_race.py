"""The one race between two bots that all viewers share, so that no crowd can drain the pool of deals."""

import asyncio
from collections.abc import Awaitable, Callable
from random import Random

from ...race.room import RoomDeal
from ...race.watching import programme
from ...store import pool, watching
from ..rooms import Rooms


class BotRace:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._turn = asyncio.Lock()
        self.dealing = False  # whoever asks now will have to wait for a deal
        self._known = ("", 0)  # the race that was last seen running, and until when to trust that

    async def code(self, take_deal: Callable[[], Awaitable[RoomDeal]]) -> str:
        """Of the race that is running, or of a new one."""
        rooms, store = self._rooms, self._rooms.store
        async with self._turn:
            while rooms.clock.now() >= self._known[1]:
                old = await watching.bot_race(store)
                snapshot = await rooms.records.read(old) if old else None
                if snapshot and snapshot.room.phase != "finished":
                    self._known = snapshot.room.code, rooms.clock.now() + 250
                    break
                deal, code = await self._deal(take_deal), rooms.new_code(watching.bot_race_shard(store))
                room, logs = programme.bot_race(code, deal, Random(), rooms.clock.now())
                if await rooms.creation(room, logs, watching.replace_bot_race(store, old, code)).run() is None:
                    await pool.add(store, programme.BOT_RACE_SUITS, deal)  # another process was first; nobody saw it
            return self._known[0]

    async def _deal(self, take_deal: Callable[[], Awaitable[RoomDeal]]) -> RoomDeal:
        self.dealing = True
        try:
            return await take_deal()
        finally:
            self.dealing = False
