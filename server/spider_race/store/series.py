"""A series in Redis: the code of each of its rounds, and the way back from those codes. All share a shard."""

from collections.abc import Iterable

from ..race.room import Room
from .store import DAY_MS, Store
from .transaction import Transaction


class Series:
    def __init__(self, store: Store) -> None:
        self._store, self._keys = store, store.keys

    def _key(self, kind: str, code: str) -> str:
        return self._keys.key(self._keys.shard_of(code), kind, code)

    def add(self, room: Room, rematches: Iterable[str], room_kept_ms: int, change: Transaction) -> None:
        """The earlier rematches' codes then lead to the series for as long as it lasts, though their rooms expire."""
        key, keep = self._key("series", room.series), room_kept_ms + DAY_MS
        change.do("HSET", key, room.round, room.code).do("PEXPIRE", key, keep)
        for code in rematches:
            change.do("SET", self._key("series_of", code), room.series, "PX", keep)

    async def first(self, code: str) -> str:
        """For a room that has expired or is archived: the code of its series' first room."""
        first = await self._store.redis.call("GET", self._key("series_of", code))
        return first.decode() if first else code

    async def codes(self, first: str) -> list[str]:
        """Of a series' rooms, oldest first. Some of the rooms may have expired."""
        found = await self._store.redis.call("HGETALL", self._key("series", first))
        rounds = sorted((int(number), code.decode()) for number, code in found.items())
        return [first, *(code for _, code in rounds)]
