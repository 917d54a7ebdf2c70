"""Rates finished matches, and keeps the ratings in step with their players."""

import asyncio
from functools import partial
from typing import Any

from msgspec.structs import asdict, replace

from ...live.hub import Hub
from ...race.room import SUIT_COUNTS, Seat
from ...store import players
from ...store.rooms import Snapshot
from ...store.standing import copy_standing
from ...store.store import DAY_MS
from ..players import Raced, Rated, RatingStep, add_race, raced, recent_races
from .rules import matching
from .rules.rating import Settlement, Void
from .store import meetings
from .store.ratings import Ratings


class Rater:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._store = hub, hub.store

    async def settle(self, *rooms: Snapshot, void: Void | None = None, kept_past: int = 0) -> Settlement:
        """Takes the rooms of one match, the deciding one first. They are kept as if it ended at `kept_past`."""
        settlement = await self._rate(rooms, void, kept_past)
        racers = [(each, seat) for each in rooms for seat in each.room.players if not seat.scripted]
        races = {seat.player: _line(each, seat, settlement) for each, seat in racers}
        await asyncio.gather(*(add_race(self._store, player, race) for player, race in races.items()))
        # Read after the writes, so that a ban or a deletion at the same moment is seen by them or by this.
        named = await players.names(self._store, races)
        for player, race in races.items():
            await self._establish(player, race.suits)
            if player not in named or named[player].bot or named[player].banned:
                await self.follow_player(player)
        return settlement

    async def _rate(self, rooms: tuple[Snapshot, ...], void: Void | None, kept_past: int) -> Settlement:
        (room, logs), now = rooms[0], self._hub.clock.now()
        assert room.starts_at is not None
        named = await players.names(self._store, room.people)
        contenders = matching.contenders(room, logs, banned=[player for player in named if named[player].banned])
        void = void or matching.void(room)
        admitted = void or await meetings.admit(self._store, room.code, room.people, room.starts_at)
        if not admitted:
            void = "repeat"
        # The settlement outlives the rooms, so whenever this runs again it finds either that or nothing to settle.
        keep = self._hub.rooms.records.kept_for(room, now) + max(0, kept_past - now) + DAY_MS
        codes = [each.room.code for each in rooms]
        return await Ratings(self._store, room.rules.suits).settle(codes, contenders, void, keep)

    async def _establish(self, player: str, suits: int) -> None:
        rated = _rated(await recent_races(self._store, player), suits)
        await Ratings(self._store, suits).establish(player, [race.opponent for race in rated if race.opponent])

    async def follow_player(self, player: str) -> None:
        """Makes the ratings, which are in other shards, agree with the player's hash."""
        await copy_standing(self._store, player, partial(self._list, player))

    async def _list(self, player: str, found: players.Named | None) -> None:
        for suits in SUIT_COUNTS:
            ratings = Ratings(self._store, suits)
            if found is None:
                await ratings.remove(player)
            elif found.bot or found.banned:
                await ratings.unlist(player)
            else:
                await ratings.relist(player)
                await self._establish(player, suits)

    async def add_to_profile(self, player: str, profile: dict[str, Any]) -> None:
        races, profile["rating_history"] = await recent_races(self._store, player), []
        for record in profile["records"]:
            row = await Ratings(self._store, record["suits"]).ranking.row(player)
            record["rated"] = row and Rated(row.place, *row.entry.shown())
            profile["rating_history"] += [
                RatingStep(race.suits, race.ended_at, race.before, race.after)
                for race in reversed(_rated(races, record["suits"]))
            ]

    async def add_ratings(self, player: str, export: dict[str, Any]) -> None:
        found = {suits: await Ratings(self._store, suits).of(player) for suits in SUIT_COUNTS}
        export["ratings"] = [{"suits": suits, **asdict(rating)} for suits, rating in found.items()]


def _line(snapshot: Snapshot, seat: Seat, settlement: Settlement) -> Raced:
    room = snapshot.room
    line = replace(raced(*snapshot, seat), void=settlement.void)
    if room.policy.whole_games:  # such a match is over for both at one instant, and its ghost is a real opponent
        line = replace(line, ended_at=line.public_at, opponent=min(room.people - {seat.player}, default=None))
    for change in (change for change in settlement.changes if change.player == seat.player):
        line = replace(line, before=change.before, after=change.after)
    return line


def _rated(races: list[Raced], suits: int) -> list[Raced]:
    return [race for race in races if race.suits == suits and race.after is not None]
