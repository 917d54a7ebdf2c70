"""An event's rounds in Redis: who is playing, who has finished, and what they earned."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, get_args

from msgspec import msgpack
from msgspec.structs import replace

from ....live.slices import slices
from ....race.room import Owner
from ....store.store import Store
from ....store.transaction import Transaction, pairs
from ...rounds import Claims, Leaderboard, event_round

Column = list[int]  # by entrant's number; those who entered later are missing
ColumnKind = Literal["halves", "places"]

_NOT_HEARD_OF = 2**40  # worse than any score
_COLUMNS_AT_ONCE = 16


class Order(NamedTuple):
    """A round at one moment. Lower scores are better."""

    version: int  # of the leaderboard
    finished: dict[str, int]
    playing: dict[str, int | None]  # with the best that each is known to have reached


def claims_of(store: Store, player: str, code: str) -> Claims:
    return Claims(store, player, f"event:{code}")


class RoundStore:
    """`playing` lists every attempt that may yet earn an entry. It is announced there before its room is made, in
    another shard, and leaves only once it is entered or cannot be. So a closed round with nobody playing is over.
    """

    def __init__(self, store: Store, code: str, season: int, number: int) -> None:
        self._store, self._shard, self.code = store, store.keys.shard_of(code), code
        self.season, self.number, self.name = season, number, f"{season}:{number}"
        self.board = Leaderboard(store, event_round(code, season, number))
        self._playing = self.board.key("playing")

    @classmethod
    def of(cls, store: Store, owner: Owner) -> "RoundStore":
        return cls(store, owner.event, owner.season, owner.round)

    @classmethod
    def claimed(cls, store: Store, code: str, name: str) -> "RoundStore":
        return cls(store, code, *map(int, name.split(":")))

    def every_key(self) -> list[str]:
        """With the columns, which a season's rounds share."""
        keys = self._store.keys
        shared = (keys.event(self.code, self.season, kind) for kind in get_args(ColumnKind))
        return [*self.board.every_key(), self._playing, keys.public_at(self.code, self.season, self.number), *shared]

    def claims(self, player: str) -> Claims:
        return claims_of(self._store, player, self.code)

    def announce(self, player: str, change: Transaction) -> Transaction:
        return change.do("ZADD", self._playing, "NX", _NOT_HEARD_OF, player)

    def dismiss(self, player: str) -> Transaction:
        return self._store.transaction(self._shard).do("ZREM", self._playing, player)

    async def strike(self, player: str) -> None:
        """Takes the entry of a player whom the host has removed off the leaderboard."""
        await self.board.amend(player, lambda entry: replace(entry, verdict="removed"))

    async def report(self, scores: Mapping[str, int]) -> None:
        """Running attempts' progress. It brings back nobody who has finished."""
        parts = (part for player, score in scores.items() for part in (score, player))
        await self._store.redis.call("ZADD", self._playing, "XX", "LT", *parts)

    async def playing(self) -> list[str]:
        """The leaders first."""
        return [player.decode() for player in await self._store.redis.call("ZRANGE", self._playing, 0, -1)]

    async def are_playing(self, players: Sequence[str]) -> list[bool]:
        return [score is not None for score in await self._store.redis.call("ZMSCORE", self._playing, *players)]

    async def counts(self) -> tuple[int, int]:
        """The leaderboard's version, and how many are playing."""
        look = self._store.transaction(self._shard).do("GET", self.board.key("version")).do("ZCARD", self._playing)
        version, playing = await look.commit()
        return int(version or 0), playing

    async def order(self) -> Order:
        look = self._store.transaction(self._shard).do("GET", self.board.key("version"))
        for key in (self.board.key("ranked"), self._playing):
            look.do("ZRANGE", key, 0, -1, "WITHSCORES")
        version, finished, playing = await look.commit()
        heard = {player: None if score == _NOT_HEARD_OF else score for player, score in _scored(playing)}
        return Order(int(version or 0), dict(_scored(finished)), heard)

    async def level_with(self, score: float) -> int:
        return int(await self._store.redis.call("ZCOUNT", self.board.key("ranked"), score, score))

    def publish(self, at: int, change: Transaction) -> None:
        """The one instant by which every attempt's room goes; see `store.rooms`."""
        change.do("SET", self._store.keys.public_at(self.code, self.season, self.number), at)

    def write(self, kind: ColumnKind, column: Column, change: Transaction) -> None:
        change.do("HSET", self._store.keys.event(self.code, self.season, kind), self.number, msgpack.encode(column))


def _scored(flat: list[bytes]) -> Iterator[tuple[str, int]]:
    return ((player, int(float(score))) for player, score in pairs(flat))


async def columns(store: Store, code: str, season: int, kind: ColumnKind, numbers: Sequence[int]) -> list[Column]:
    """One for each of these rounds, read a few at a time."""
    key, found = store.keys.event(code, season, kind), list[Column]()
    for some in slices(numbers, _COLUMNS_AT_ONCE):
        records = await store.redis.call("HMGET", key, *some)
        found += (msgpack.decode(record) if record else [] for record in records)
    return found
