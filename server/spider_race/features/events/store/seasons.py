"""An event in Redis. All of it lies in one shard, so a round is scored and made public in one step.

A process keeps what it has read for as long as the event's stamp is the same. So a page of the table costs one look at
the stamp, however long the table is.
"""

import asyncio
import secrets
from collections import OrderedDict
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from msgspec import msgpack

from ....game.refusal import Refusal
from ....live.clock import Clock
from ....race.room import Record
from ....store.store import DAY_MS, Store
from ....store.transaction import Transaction
from ..rules.event import Event
from ..rules.points import Line
from ..rules.table import MOST_ENTRANTS, Mark, Table

DUE, DUE_AFTER_EARLY_END, DUE_AT_END = "event", "shorten", "event.ended"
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


@dataclass
class _Kept:
    stamp: bytes
    season: Season | None = None
    reading: asyncio.Lock = field(default_factory=asyncio.Lock)


def no_such_event() -> Refusal:
    return Refusal("no_such_event", "There is no such event. The link may be wrong, or the event may have expired.")


class Seasons:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._kept: OrderedDict[tuple[str, int], _Kept] = OrderedDict()

    def change(self, code: str) -> Transaction:
        return self._store.transaction(self._store.keys.shard_of(code))

    def key(self, code: str, *parts: object) -> str:
        return self._store.keys.event(code, *parts)

    def kept_ms(self, event: Event) -> int:
        return max(event.kept_until - self._clock.now(), 0) + DAY_MS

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
        ended = season and season.event.ended_at is not None
        return None if season and ended and self._clock.now() >= season.event.kept_until else season

    def _keep(self, code: str, number: int, stamp: bytes) -> _Kept:
        kept = self._kept.pop((code, number), None)
        self._kept[code, number] = kept if kept and kept.stamp == stamp else _Kept(stamp)
        if len(self._kept) > _MOST_KEPT:
            self._kept.popitem(last=False)
        return self._kept[code, number]

    async def _load(self, code: str, number: int) -> Season | None:
        look = self.change(code).do("HMGET", self.key(code, number), "record", "tally", "version")
        look.do("HGET", self.key(code), "stamp").do("LRANGE", self.key(code, "roster"), 0, -1)
        (record, tallied, version), stamp, roster, marks = await look.do("SMEMBERS", self.key(code, "marks")).commit()
        if record is None:
            return None
        event = msgpack.decode(record, type=Event)
        tally = msgpack.decode(tallied, type=Tally) if tallied else Tally()
        players = [player.decode() for player in roster[: event.roster_length]]
        table = Table(players, {mark.decode().partition(":")[::2] for mark in marks}, tally.lines)
        return Season(event, tally, table, version, stamp)

    def unchanged(self, season: Season) -> Transaction:
        """Writes that fail if the event's record has changed."""
        event = season.event
        return self.change(event.code).expect(season.version, "HGET", self.key(event.code, event.season), "version")

    def write(self, event: Event, change: Transaction) -> Transaction:
        """Adds the event's record. Newer seasons come last, as the event lasts for as long as the last one written."""
        code, key, kept_ms = event.code, self.key(event.code, event.season), self.kept_ms(event)
        change.do("HSET", key, "record", msgpack.encode(event), "version", _random()).do("PEXPIRE", key, kept_ms)
        if event.ends_at < event.ends_by - DAY_MS:
            change.due(DUE_AFTER_EARLY_END, f"{code}:{event.season}", 0)
        if event.plan.public and event.ended_at is not None:
            change.due(DUE_AT_END, f"{code}:{event.season}", 0)
        if event.roster_length is None:
            change.do("HSET", self.key(code), "season", event.season)
            for shared in (self.key(code), self.key(code, "roster"), self.key(code, "marks")):
                change.do("PEXPIRE", shared, kept_ms)
        return self._restamp(code, change)

    def _restamp(self, code: str, change: Transaction) -> Transaction:
        return change.do("HSET", self.key(code), "stamp", _random())

    def creation(self, event: Event) -> Transaction:
        change = self.change(event.code).expect(0, "EXISTS", self.key(event.code))
        return self.write(event, change).due(DUE, event.code, 0)

    def tallying(self, season: Season, tally: Tally) -> Transaction:
        """Writes that fail if anything that the tally was drawn up from has changed, but the leaderboards."""
        code = season.event.code
        change = self.change(code).expect(season.stamp, "HGET", self.key(code), "stamp")
        change.do("HSET", self.key(code, season.event.season), "tally", msgpack.encode(tally))
        return self._restamp(code, change)

    def tally_soon(self, season: Season, change: Transaction) -> Transaction:
        """Never later than what was due anyway, nor further off than an earlier call made it."""
        at = season.tally.at + TALLY_MS
        return change.due(DUE, season.event.code, min(at, season.event.next_at or at))

    def entering(self, season: Season, player: str) -> Transaction:
        """Writes that fail if the player has entered meanwhile, or the event has changed or filled up."""
        roster, change = self.key(season.event.code, "roster"), self.unchanged(season)
        change.expect(None, "LPOS", roster, player).expect(None, "LINDEX", roster, MOST_ENTRANTS - 1)
        return change.do("RPUSH", roster, player).do("PEXPIRE", roster, self.kept_ms(season.event))

    def marking(self, season: Season, player: str, mark: Mark, on: bool) -> Transaction:
        code, marks = season.event.code, self.key(season.event.code, "marks")
        change = self.unchanged(season).do("SADD" if on else "SREM", marks, f"{mark}:{player}")
        return self._restamp(code, change.do("PEXPIRE", marks, self.kept_ms(season.event)))

    def erasing(self, season: Season, player: str) -> Transaction:
        code, change = season.event.code, self.unchanged(season)
        change.do("LSET", self.key(code, "roster"), season.table.numbers[player], "")
        change.do("SREM", self.key(code, "marks"), *(f"{mark}:{player}" for mark in ("removed", "banned", "left")))
        return self._restamp(code, change)


def _random() -> str:
    """Not a count, which a failover could take back and hand out again."""
    return secrets.token_hex(6)
