"""What is left in Redis of an archived room: its hash, with its expiry and its followers, but no record and no logs.

The stamp is one that no room has, so every change of the room meets a conflict, and brings it back first.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..store import DAY_MS, Store
from ..transaction import Transaction
from .files import Filed
from .queue import Queue

Fields = Mapping[str, str | bytes]


def filed_as(code: str, stamp: bytes | None, day: bytes | None) -> Filed | None:
    """From those fields of a room's hash. None unless it is a stub."""
    return Filed(code, int(day), int(stamp[1:])) if day and stamp and stamp.startswith(b"@") else None


def _stamp(filed: Filed) -> str:
    return f"@{filed.version}"


class Kept(NamedTuple):
    filed: Filed | None  # if it is a stub
    until: int  # in the site's time
    day: int  # under which it is filed, or will be. It never changes, so that a race's versions lie together.


class Stubs:
    def __init__(self, store: Store) -> None:
        self._store, self._keys, self._queue = store, store.keys, Queue(store)

    def _transaction(self, code: str) -> Transaction:
        return self._store.transaction(self._keys.shard_of(code))

    async def filed(self, code: str) -> Filed | None:
        return filed_as(code, *await self._store.redis.call("HMGET", self._keys.room(code), "stamp", "day"))

    async def kept(self, code: str, now: int) -> Kept | None:
        key = self._keys.room(code)
        (stamp, day), left = await self._transaction(code).do("HMGET", key, "stamp", "day").do("PTTL", key).commit()
        if left < 0:
            return None
        return Kept(filed_as(code, stamp, day), now + left, int(day) if day else (now + left) // DAY_MS)

    def expecting(self, filed: Filed, change: Transaction) -> Transaction:
        return change.expect(_stamp(filed), "HGET", self._keys.room(filed.code), "stamp")

    async def replacing(self, filed: Filed, stamp: str, players: Iterable[str]) -> Transaction:
        """The writes that replace the room with that stamp by its stub."""
        code, key = filed.code, self._keys.room(filed.code)
        ends, followers = await self._transaction(code).do("PEXPIRETIME", key).do("HGET", key, "followers").commit()
        change = self._transaction(code).expect(stamp, "HGET", key, "stamp")
        change.expect(ends, "PEXPIRETIME", key).expect(followers, "HGET", key, "followers")
        # Made anew, as a hash that has held a record never returns to Redis's compact form.
        change.do("DEL", key).do("HSET", key, "stamp", _stamp(filed), "day", filed.day)
        if followers:
            change.do("HSET", key, "followers", followers)
        for player in players:
            change.do("DEL", self._keys.log(code, player))
        return change.do("PEXPIREAT", key, ends)

    async def bring_back(self, filed: Filed, fields: Fields, logs: Mapping[str, bytes]) -> None:
        """Does nothing if someone else has."""
        code, key = filed.code, self._keys.room(filed.code)
        ends = await self._store.redis.call("PEXPIRETIME", key)
        change = self.expecting(filed, self._transaction(code))
        for player, log in logs.items():
            change.do("SET", self._keys.log(code, player), log, "PXAT", ends)
        change.do("HSET", key, *(part for pair in fields.items() for part in pair))
        await self._queue.nudging(code, change).run()
