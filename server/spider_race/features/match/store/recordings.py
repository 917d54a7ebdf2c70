"""Each player's recordings, and the lists of those that wait. They share the shard of the queues' tickets.

A recording and its place in a list change in one step, and neither expires, so they always agree.
"""

from typing import NamedTuple

from msgspec import msgpack
from msgspec.structs import replace

from ....store.keys import SITE
from ....store.store import Store
from ....store.transaction import Transaction
from ..rules.recordings import START_MS, Playing, Recording, State

_READ_AT_ONCE = 256


class StoredRecording(NamedTuple):
    """A recording with its stored bytes, which are what a change compares."""

    recording: Recording
    stored: bytes


class Recordings:
    def __init__(self, store: Store) -> None:
        self._store, self._call = store, store.redis.call

    def _own(self, player: str) -> str:
        return self._store.keys.site("recordings", player)

    def _waiting(self, suits: int, programs: bool) -> str:
        return self._store.keys.site("waiting", suits, "programs" if programs else "people")

    async def get(self, player: str, code: str) -> StoredRecording | None:
        found = await self._call("HGET", self._own(player), code)
        return _held(found) if found else None

    async def of(self, player: str) -> list[StoredRecording]:
        """Newest first."""
        found = map(_held, await self._call("HVALS", self._own(player)))
        return sorted(found, key=lambda held: -held.recording.since)

    async def oldest(self, suits: int, programs: bool) -> list[StoredRecording]:
        return list(map(_held, await self._call("ZRANGE", self._waiting(suits, programs), 0, _READ_AT_ONCE - 1)))

    def adding(self, new: Recording, change: Transaction) -> Transaction:
        return self._put(new, new.since + START_MS, change)

    def moving(self, old: StoredRecording, state: State, due_at: int, into: Transaction | None = None) -> Transaction:
        """Gives it a new state. It is looked at again at `due_at`, whatever becomes of this process."""
        return self._put(replace(old.recording, state=state), due_at, self._unlisting(old, into))

    def removing(self, old: StoredRecording) -> Transaction:
        player, code = old.recording.player, old.recording.code
        change = self._unlisting(old, None).do("HDEL", self._own(player), code)
        return change.do("ZREM", self._store.keys.due(SITE), f"recording:{player}:{code}")

    def _unlisting(self, old: StoredRecording, into: Transaction | None) -> Transaction:
        was, change = old.recording, into or self._store.transaction(SITE)
        change.expect(old.stored, "HGET", self._own(was.player), was.code)
        return change.do("ZREM", self._waiting(was.suits, was.program), old.stored)

    def _put(self, new: Recording, due_at: int, change: Transaction) -> Transaction:
        stored = msgpack.encode(new)
        if new.is_free:
            # One that may still be in play is listed too, last, so that it can be met in the instant that it ends.
            order = new.public_at if new.state == Playing() else new.since
            change.do("ZADD", self._waiting(new.suits, new.program), order, stored)
        change.do("HSET", self._own(new.player), new.code, stored)
        return change.due("recording", f"{new.player}:{new.code}", due_at)


def _held(stored: bytes) -> StoredRecording:
    return StoredRecording(msgpack.decode(stored, type=Recording), stored)
