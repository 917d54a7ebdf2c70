"""What is left in Redis of an archived room: its hash, with its expiry and its followers, but no record and no logs.

Its stamp is `@DAY.DIGEST`, which names its file. No room has such a stamp, so every change meets a conflict.
"""

from collections.abc import Iterable, Mapping

from ..store import DAY_MS, Store
from ..transaction import Transaction
from .files import Filed
from .queue import Queue

Fields = Mapping[str, str | bytes]


def filed_as(code: str, stamp: bytes | None) -> Filed | None:
    """None unless the stamp is a stub's."""
    if not (stamp and stamp.startswith(b"@")):
        return None
    day, digest = stamp[1:].decode().split(".")
    return Filed(code, int(day), digest)


def stamp_of(filed: Filed) -> str:
    return f"@{filed.day}.{filed.digest}"


class Stubs:
    def __init__(self, store: Store) -> None:
        self._store, self._keys, self._queue = store, store.keys, Queue(store)

    def _transaction(self, code: str) -> Transaction:
        return self._store.transaction(self._keys.shard_of(code))

    async def filed(self, code: str) -> Filed | None:
        return filed_as(code, await self._store.redis.call("HGET", self._keys.room(code), "stamp"))

    async def last_day(self, code: str, now: int) -> int:
        """The day on which the room expires."""
        return (now + int(await self._store.redis.call("PTTL", self._keys.room(code)))) // DAY_MS

    async def replace_room(self, filed: Filed, stamp: str, players: Iterable[str]) -> bool:
        """False if the room no longer has that stamp."""
        code, key = filed.code, self._keys.room(filed.code)
        ends, followers = await self._transaction(code).do("PEXPIRETIME", key).do("HGET", key, "followers").commit()
        change = self._transaction(code).expect(stamp, "HGET", key, "stamp")
        change.expect(ends, "PEXPIRETIME", key).expect(followers, "HGET", key, "followers")
        # Made anew, as a hash that has held a record never returns to Redis's compact form.
        change.do("DEL", key).do("HSET", key, "stamp", stamp_of(filed))
        if followers:
            change.do("HSET", key, "followers", followers)
        for player in players:
            change.do("DEL", self._keys.log(code, player))
        return await change.do("PEXPIREAT", key, ends).run() is not None

    async def bring_back(self, code: str, stamp: str, fields: Fields, logs: Mapping[str, bytes]) -> None:
        """Replaces the stub that has this stamp. It does nothing if someone else has."""
        key = self._keys.room(code)
        ends = await self._store.redis.call("PEXPIRETIME", key)
        change = self._transaction(code).expect(stamp, "HGET", key, "stamp")
        for player, log in logs.items():
            change.do("SET", self._keys.log(code, player), log, "PXAT", ends)
        change.do("HSET", key, *(part for pair in fields.items() for part in pair))
        await self._queue.nudging(code, change).run()
