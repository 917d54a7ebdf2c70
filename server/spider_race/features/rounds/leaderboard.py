"""A round's leaderboard: a hash of entries, and a sorted set of players for each standing."""

from collections.abc import Callable, Sequence
from typing import get_args

from msgspec import msgpack

from ...store.ranking import Ranking
from ...store.store import Store
from ...store.transaction import Conflict, retried
from .rules import Entry, Standing

_decoder = msgpack.Decoder(Entry)


class Leaderboard:
    def __init__(self, store: Store, round_name: str) -> None:
        """An event's leaderboards lie in its own shard, and the daily's are spread."""
        kind, code, *_ = round_name.split(":")
        self._store, self.name, self._bots_apart = store, round_name, kind == "daily"
        self._shard = store.keys.shard_of(code if kind == "event" else round_name)

    def key(self, part: str) -> str:
        return self._store.keys.key(self._shard, self.name, part)

    def standing(self, entry: Entry) -> Standing:
        """The list that the entry is on."""
        return "ranked" if entry.standing == "bot" and not self._bots_apart else entry.standing

    def ranking(self, standing: Standing = "ranked") -> Ranking[Entry]:
        return Ranking(self._store, self.key(standing), self.key("entries"), _decoder)

    async def entry(self, player: str) -> Entry | None:
        return (await self.entries([player]))[0]

    async def entries(self, players: Sequence[str]) -> list[Entry | None]:
        found = await self._store.redis.call("HMGET", self.key("entries"), *players)
        return [_decoder.decode(record) if record else None for record in found]

    async def ahead_of(self, entry: Entry) -> int:
        """How many ranked entries are better."""
        return int(await self._store.redis.call("ZCOUNT", self.key("ranked"), "-inf", f"({entry.score}"))

    async def codes(self) -> dict[str, str]:
        """Every entry's room, by player. Only for a leaderboard whose size is bounded."""
        found = await self._store.redis.call("HGETALL", self.key("entries"))
        return {player.decode(): _decoder.decode(record).code for player, record in found.items()}

    def every_key(self) -> list[str]:
        return [self.key(part) for part in ("entries", "version", *get_args(Standing))]

    async def version(self) -> int:
        """Grows with every change."""
        return int(await self._store.redis.call("GET", self.key("version")) or 0)

    async def enter(self, player: str, entry: Entry) -> bool:
        """False if the player has an entry already, which then stays as it is."""
        return await self._swap(player, None, entry)

    @retried
    async def amend(self, player: str, amended: Callable[[Entry], Entry | None]) -> Entry | None:
        """Changes an entry, or with None deletes it. Returns what there now is."""
        record = await self._store.redis.call("HGET", self.key("entries"), player)
        if record is None:
            return None
        before = _decoder.decode(record)
        after = amended(before)
        if after != before and not await self._swap(player, record, after):
            raise Conflict
        return after

    async def _swap(self, player: str, record: bytes | None, after: Entry | None) -> bool:
        entries = self.key("entries")
        change = self._store.transaction(self._shard).expect(record, "HGET", entries, player)
        change.do("INCR", self.key("version"))
        if record:
            change.do("ZREM", self.key(self.standing(_decoder.decode(record))), player)
        if after:
            change.do("HSET", entries, player, msgpack.encode(after))
            change.do("ZADD", self.key(self.standing(after)), after.score, player)
        else:
            change.do("HDEL", entries, player)
        return await change.run() is not None
