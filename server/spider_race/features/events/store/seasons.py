"""An event in Redis. All of it lies in one shard, so a round is scored and made public in one step.

A process keeps what it has read for as long as the event's stamp is the same. So a page of the table costs one look at
the stamp, however long the table is.
"""

import asyncio
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from cachetools import LRUCache
from msgspec import msgpack

from ....game.refusal import Refusal
from ....race.notice import Notice
from ....race.room import Record
from ....store.store import DAY_MS, Store
from ....store.transaction import Transaction
from ..rules.event import Event
from ..rules.points import Line
from ..rules.table import MOST_ENTRANTS, Mark, Table

DUE, DUE_AFTER_EARLY_END, DUE_AT_END = "event", "shorten", "event.ended"
DUE_AFTER_CHALLENGE = "challenge.ended"  # for CODE:SEASON; it moves the score if just two played
DUE_IN_CLUB = "club.event"  # CLUB:CODE:INSTANT, for the club to tell its members of a new season
DUE_TO_TELL = "herald"  # for CODE:SEASON, whose entrants may have a notice coming
DUE_FOR_CHAT = "chat.event"  # CLUB:CODE:SEASON, after each change of a club's event
TALLY_MS = 400  # the table is drawn up at most this often

_MOST_KEPT = 128


class Tally(Record, frozen=True):
    """The table as it was last drawn up."""

    lines: tuple[Line, ...] = ()  # by entrant's number
    counted: dict[int, int] = msgspec.field(default_factory=dict)  # each unscored round's leaderboard version
    at: int = 0


class Season(NamedTuple):
    event: Event
    tally: Tally
    table: Table
    version: bytes  # changes with `event`
    stamp: bytes  # changes with anything but a newcomer

    def place_of(self, player: str) -> int | None:
        """The place that a player has earned. Nobody has one before they have played, or in a called-off season."""
        row = self.table.row(player)
        return row.place if row and row.line.played and self.event.halted != "cancelled" else None


@dataclass
class _Kept:
    stamp: bytes
    season: Season | None = None
    reading: asyncio.Lock = field(default_factory=asyncio.Lock)


def no_such_event() -> Refusal:
    return Refusal(
        "no_such_event", "There is no such event. The link may be wrong, or the event was deleted with nobody in it."
    )


class Seasons:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._kept: LRUCache[tuple[str, int], _Kept] = LRUCache(_MOST_KEPT)

    def change(self, code: str) -> Transaction:
        return self._store.transaction(self._store.keys.shard_of(code))

    def key(self, code: str, *parts: object) -> str:
        return self._store.keys.event(code, *parts)

    async def read(self, code: str, number: int | None = None) -> Season:
        if found := await self.find(code, number):
            return found
        raise no_such_event()

    async def find(self, code: str, number: int | None = None) -> Season | None:
        """By default, the newest season."""
        look = self.change(code).do("HMGET", self.key(code), "season", "stamp").do("LLEN", self.key(code, "roster"))
        (newest, stamp), length = await look.commit()
        if newest is None or (number or 0) > int(newest):
            return None
        number = number or int(newest)
        kept = self._keep(code, number, stamp)
        async with kept.reading:
            season = kept.season = kept.season or await self._load(code, number)
            if season and season.event.roster_length is None and length > (known := len(season.table.roster)):
                newcomers = await self._store.redis.call("LRANGE", self.key(code, "roster"), known, -1)
                season.table.extend(player.decode() for player in newcomers)
        return season

    def _keep(self, code: str, number: int, stamp: bytes) -> _Kept:
        kept = self._kept.get((code, number))
        if not kept or kept.stamp != stamp:
            kept = self._kept[code, number] = _Kept(stamp)
        return kept

    async def _load(self, code: str, number: int) -> Season | None:
        look = self.change(code).do("HMGET", self.key(code, number), "record", "tally", "version")
        look.do("HGET", self.key(code), "stamp").do("LRANGE", self.key(code, "roster"), 0, -1)
        (record, tallied, version), stamp, roster, marks = await look.do("SMEMBERS", self.key(code, "marks")).commit()
        if record is None:
            return None
        event = msgpack.decode(record, type=Event)
        tally = msgpack.decode(tallied, type=Tally) if tallied else Tally()
        players = [player.decode() for player in roster[: event.roster_length]]
        dropped = set(event.dropped) if event.phase == "finished" else None
        table = Table(players, {mark.decode().partition(":")[::2] for mark in marks}, tally.lines, dropped)
        return Season(event, tally, table, version, stamp)

    def unchanged(self, season: Season) -> Transaction:
        """Writes that fail if the event's record has changed."""
        event = season.event
        return self.change(event.code).expect(season.version, "HGET", self.key(event.code, event.season), "version")

    def untouched(self, season: Season) -> Transaction:
        """Writes that fail if the record, the tally or a mark has changed."""
        code = season.event.code
        return self.change(code).expect(season.stamp, "HGET", self.key(code), "stamp")

    def write(self, event: Event, change: Transaction) -> Transaction:
        """Adds the event's record."""
        code = event.code
        change.do("HSET", self.key(code, event.season), "record", msgpack.encode(event), "version", _random())
        change.due(DUE_TO_TELL, f"{code}:{event.season}", 0)
        if event.ends_at < event.ends_by - DAY_MS:
            change.due(DUE_AFTER_EARLY_END, f"{code}:{event.season}", 0)
        if event.plan.club:
            change.due(DUE_FOR_CHAT, f"{event.plan.club}:{code}:{event.season}", 0)
        if event.plan.public and event.ended_at is not None:
            change.due(DUE_AT_END, f"{code}:{event.season}", 0)
        if event.roster_length is None:
            change.do("HSET", self.key(code), "season", event.season)
        return self._restamp(code, change)

    def _restamp(self, code: str, change: Transaction) -> Transaction:
        return change.do("HSET", self.key(code), "stamp", _random())

    def creation(self, event: Event) -> Transaction:
        change = self.change(event.code).expect(0, "EXISTS", self.key(event.code))
        return self.beginning(event, self.write(event, change))

    def beginning(self, event: Event, change: Transaction) -> Transaction:
        """Adds the due work of a new season."""
        if event.plan.club:
            change.due(DUE_IN_CLUB, f"{event.plan.club}:{event.code}:{event.revised_at}", 0)
        return change.due(DUE, event.code, 0)

    def deletion(self, newest: Season, number: int, round_keys: Iterable[str]) -> Transaction:
        """Deletes a season, and with the newest the event. It fails if anything has changed, or anyone has entered."""
        code = newest.event.code
        change = self.untouched(newest).expect(len(newest.table.roster), "LLEN", self.key(code, "roster"))
        shared = [self.key(code), self.key(code, "roster"), self.key(code, "marks")]
        for key in {self.key(code, number), *round_keys, *(shared if number == newest.event.season else ())}:
            change.do("DEL", key)
        return change

    def write_tally(self, event: Event, tally: Tally, change: Transaction) -> Transaction:
        change.do("HSET", self.key(event.code, event.season), "tally", msgpack.encode(tally))
        return self._restamp(event.code, change)

    def tally_soon(self, season: Season, change: Transaction) -> Transaction:
        """Never later than what was due anyway, nor further off than an earlier call made it."""
        at = season.tally.at + TALLY_MS
        return change.due(DUE, season.event.code, min(at, season.event.next_at or at))

    async def has_told(self, event: Event, notice: Notice) -> bool:
        """It spares going through all the entrants again after each change of the record."""
        told_at = await self._store.redis.call("HGET", self.key(event.code, event.season), notice.topic)
        return int(told_at or 0) == notice.at

    async def note_told(self, event: Event, notice: Notice) -> None:
        key = self.key(event.code, event.season)
        await self.change(event.code).expect(1, "EXISTS", key).do("HSET", key, notice.topic, notice.at).run()

    def entering(self, season: Season, player: str) -> Transaction:
        """Writes that fail if the player has entered meanwhile, or the event has changed or filled up."""
        roster, change = self.key(season.event.code, "roster"), self.unchanged(season)
        change.expect(None, "LPOS", roster, player).expect(None, "LINDEX", roster, MOST_ENTRANTS - 1)
        if season.event.plan.for_two:
            change.expect(len(season.table.roster), "LLEN", roster)
        return change.do("RPUSH", roster, player)

    def marking(self, season: Season, player: str, mark: Mark, on: bool) -> Transaction:
        code, marks = season.event.code, self.key(season.event.code, "marks")
        change = self.unchanged(season).do("SADD" if on else "SREM", marks, f"{mark}:{player}")
        return self._restamp(code, change)

    def erasing(self, season: Season, player: str, marks: Iterable[Mark]) -> Transaction:
        """The steward then looks whether anybody is left in the event."""
        code, change = season.event.code, self.unchanged(season)
        change.do("LSET", self.key(code, "roster"), season.table.numbers[player], "")
        change.do("SREM", self.key(code, "marks"), *(f"{mark}:{player}" for mark in marks))
        return self._restamp(code, change).due(DUE, code, 0)


def _random() -> str:
    """Not a count, which a failover could take back and hand out again."""
    return secrets.token_hex(6)
