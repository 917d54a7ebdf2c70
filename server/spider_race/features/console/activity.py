"""How many players, races and events each day had. A day keeps only sketches, from which no id can be read back."""

import asyncio
import datetime
from collections.abc import Collection

from msgspec import Struct

from ...live.hub import Hub
from ...store.keys import SITE
from ...store.rooms import Snapshot
from ...store.store import DAY_MS
from ..rounds.rules import find_zone

DAYS = 30
ONLINE_MS = 20_000  # how long a process's word on who is online stands


class DayCounts(Struct):
    date: datetime.date
    players: int  # who connected
    races: int  # that finished
    events: int  # in which an attempt finished


class Activity:
    """Counting something twice changes nothing."""

    def __init__(self, hub: Hub) -> None:
        self._hub, self._store = hub, hub.store

    def _date(self, at: int) -> datetime.date:
        return datetime.datetime.fromtimestamp(at // 1000, find_zone(self._hub.settings.timezone)).date()

    def _key(self, day: datetime.date, what: str) -> str:
        return self._store.keys.site("admin", "day", day, what)

    async def _count(self, at: int, what: str, *names: str) -> None:
        key = self._key(self._date(at), what)
        await self._store.transaction(SITE).do("PFADD", key, *names).do("PEXPIRE", key, (DAYS + 1) * DAY_MS, "NX").run()

    async def count_race(self, snapshot: Snapshot) -> None:
        room = snapshot.room
        assert room.ends_at is not None
        await self._count(room.ends_at, "races", room.code)
        if room.owner:
            await self._count(room.ends_at, "events", room.owner.event)

    async def count_players(self, players: Collection[str]) -> None:
        await self._count(self._hub.clock.now(), "players", *players)

    async def days(self) -> list[DayCounts]:
        """Today is the last."""
        today = self._date(self._hub.clock.now())
        return await asyncio.gather(*(self._day(today - datetime.timedelta(back)) for back in reversed(range(DAYS))))

    async def _day(self, day: datetime.date) -> DayCounts:
        look = self._store.transaction(SITE)
        for what in ("players", "races", "events"):
            look.do("PFCOUNT", self._key(day, what))
        return DayCounts(day, *await look.commit())

    def _online(self, process: str) -> str:
        return self._store.keys.site("admin", "online", process)

    async def note_online(self, connections: int) -> None:
        await self._store.redis.call("SET", self._online(self._hub.rooms.process), connections, "PX", ONLINE_MS)

    async def online(self, processes: Collection[str]) -> int:
        counts = await asyncio.gather(*(self._store.redis.call("GET", self._online(name)) for name in processes))
        return sum(int(count or 0) for count in counts)
