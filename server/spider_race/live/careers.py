"""What outlasts a room: ratings and history when it finishes, and the clearing up after a player is deleted.

Each step is due work that changes nothing when it is run again, so a process may die between any two of them.
"""

import asyncio

from ..race import history as records
from ..race import matching
from ..race.rating import Verdict
from ..race.room import Room
from ..store import history, players, processes
from ..store.ratings import Ratings
from ..store.rooms import Snapshot
from ..store.store import DAY_MS
from ..store.transaction import Transaction
from .hub import Hub


class Careers:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._store = hub, hub.store

    def install(self) -> None:
        self._hub.rooms.riders.append(_settle_when_finished)
        self._hub.due.handlers |= {
            "settle": self.settle,
            "listing": lambda player: players.fix_listing(self._store, player),
            "idle_ratings": lambda suits: Ratings(self._store, int(suits)).sweep(self._hub.clock.now()),
            "erase": self._erase,
            "unname": self._unname_next,
        }

    async def settle(self, code: str) -> None:
        snapshot = await self._hub.rooms.records.read(code)
        if snapshot is None or snapshot.room.phase != "finished":
            return
        room, logs = snapshot
        verdict = await self._rate(snapshot) if room.kind == "match" else None
        seats = [seat for seat in room.players if not seat.scripted]
        await asyncio.gather(
            *(history.add(self._store, s.player, records.raced(room, logs, s, verdict)) for s in seats)
        )

        # Read after the writes, so that a ban or a deletion at the same moment is seen by them or by this.
        named = await players.names(self._store, (seat.player for seat in seats))
        for seat in seats:
            now_is = named.get(seat.player)
            if verdict and (now_is is None or now_is.bot or now_is.banned):
                await players.fix_listing(self._store, seat.player)
            if now_is is None:
                await self._unname(code, seat.player)

    async def _rate(self, snapshot: Snapshot) -> Verdict:
        room, now = snapshot.room, self._hub.clock.now()
        places = {seat.player: seat.result.place for seat in room.players if seat.result}
        banned = any(named.banned for named in (await players.names(self._store, places)).values())
        void = matching.void(*snapshot) or ("banned" if banned else None)
        # The verdict outlives the room, so whenever this runs again it finds either that or nothing to settle.
        keep = self._hub.rooms.records.kept_for(room, now) + DAY_MS
        return await Ratings(self._store, room.rules.suits).settle(room.code, places, void, now, keep)

    async def delete(self, player: str) -> None:
        """When it returns, the player is off every leaderboard. Their name leaves the rooms a moment later."""
        await history.delete_player(self._store, player)
        await self._erase(player)

    async def _erase(self, player: str) -> None:
        await processes.announce(self._store, players.TOPIC, player)
        await players.fix_listing(self._store, player)
        for erase in self._hub.player_hooks.erase:
            await erase(player)

    async def _unname_next(self, player: str) -> int | None:
        race = await history.next_to_erase(self._store, player)
        if race is None:
            return None
        await self._unname(race.code, player)
        await history.erased(self._store, player, race)
        return self._hub.clock.now()

    async def _unname(self, code: str, player: str) -> None:
        """Also in the later races of the series, whose tallies carry the name on."""
        rooms, naming, snapshot = self._hub.rooms, [], await self._hub.rooms.records.read(code)
        while snapshot and records.without_name(snapshot.room, player) != snapshot.room:
            naming.append(snapshot.room.code)
            snapshot = await rooms.records.read(snapshot.room.next) if snapshot.room.next else None
        for each in reversed(naming):  # so that a run that is cut short leaves the way to the rest
            await rooms.change_if_there(each, lambda room, *_: records.without_name(room, player), fresh=True)


def _settle_when_finished(before: Room | None, after: Room, change: Transaction, now: int) -> None:
    if after.phase == "finished" and (before is None or before.phase != "finished"):
        change.due("settle", after.code, now)
