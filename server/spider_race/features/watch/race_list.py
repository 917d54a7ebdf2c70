"""The list of races to watch. It is read from Redis once in a while, however many ask."""

import asyncio
import contextlib
import heapq

from msgspec import Struct

from ...live.rooms import Rooms
from ...race.room import Room
from ...store.archive.files import ArchiveDown
from ...store.transaction import Transaction
from . import store as watching
from .rules.listing import Listing, interest, is_listed

_KEPT_MS = 2000
_MOST_RUNNING = 48
_MOST_FINISHED = 12


class Races(Struct):
    now: int
    running: list[Listing]  # the most interesting first
    finished: list[Listing]  # the latest first


class RaceList:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms, self._store = rooms, rooms.store
        self._races: Races | None = None
        self._reading = asyncio.Lock()

    def note_phase(self, before: Room | None, after: Room, change: Transaction, now: int) -> None:
        if is_listed(after) and (before is None or before.phase != after.phase):
            watching.list_race(self._store, after, change)

    async def races(self) -> Races:
        """The public races that are running, and those that ended lately."""
        async with self._reading:
            if self._races is None or self._rooms.clock.now() >= self._races.now + _KEPT_MS:
                self._races = await self._read()
            return self._races

    async def _read(self) -> Races:
        shards = self._store.keys.numbered
        found = await asyncio.gather(*(watching.listed(self._store, shard, _MOST_RUNNING) for shard in shards))
        since = self._rooms.clock.now() - watching.FINISHED_LISTED_MS
        running = heapq.nlargest(_MOST_RUNNING, (entry for entries, _ in found for entry in entries))
        finished = heapq.nlargest(_MOST_FINISHED, (entry for _, ended in found for entry in ended if entry[0] > since))
        listings = []
        # One at a time, so that the racers' calls to Redis never queue behind these.
        with contextlib.suppress(ArchiveDown):  # it has only the oldest, which come last
            for _, code in running + finished:
                if listing := await self._listing(code):
                    listings.append(listing)
        over = [listing for listing in listings if listing.room.phase == "finished"]
        on = [listing for listing in listings if listing.room.phase != "finished"]
        return Races(
            self._rooms.clock.now(),
            sorted(on, key=interest, reverse=True),
            sorted(over, key=lambda listing: listing.room.ends_at or 0, reverse=True),
        )

    async def _listing(self, code: str) -> Listing | None:
        snapshot = await self._rooms.records.read(code)
        if snapshot is None or not is_listed(snapshot.room):
            return None
        now = self._rooms.clock.now()
        return Listing(await watching.spectators(self._store, code, now), await self._rooms.view(snapshot))
