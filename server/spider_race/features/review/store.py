"""A game's review, and until that is ready, the request for it."""

import msgspec
from msgspec import Struct, msgpack

from ...game.actions import Action
from ...live.turns import Asker
from ...store.archive.files import has_archive
from ...store.store import DAY_MS, Store
from .rules.review import Review

DUE = "review"
CUT_SHORT_MS = 600_000  # so that a busy moment does not leave a worse review for good
_KEPT_WITHOUT_ROOM_MS = 3_600_000
_WANTED_MS = 60_000  # A request that nobody has repeated for this long gives way to those that someone waits for.


class Request(Struct):
    asker: Asker
    progress: float = 0
    so_far: Review | None = None


class Slot:
    def __init__(self, store: Store, code: str, player: str) -> None:
        self._store, self._shard = store, store.keys.shard_of(code)
        self.code, self.player = code, player
        self._review = store.keys.key(self._shard, "review", code, player)
        self._request = store.keys.key(self._shard, "reviewing", code, player)

    async def review(self) -> msgspec.Raw | None:
        """As JSON."""
        value = await self._store.redis.call("GET", self._review)
        return msgspec.Raw(value) if value else None

    async def request(self, *, renew: bool = False) -> Request | None:
        value = await self._store.redis.call("GETEX", self._request, *(("PX", _WANTED_MS) if renew else ()))
        return msgpack.decode(value, type=Request) if value else None

    async def ask(self, asker: Asker, now: int) -> bool:
        """Has some process work the review out. False if another asker was first."""
        change = self._store.transaction(self._shard).expect(0, "EXISTS", self._request)
        change.expect(0, "EXISTS", self._review)
        change.do("SET", self._request, msgpack.encode(Request(asker)), "PX", _WANTED_MS)
        return await change.due(DUE, f"{self.code}:{self.player}", now).run() is not None

    async def note(self, request: Request) -> None:
        await self._store.redis.call("SET", self._request, msgpack.encode(request), "XX", "KEEPTTL")

    async def drop_request(self) -> None:
        await self._store.redis.call("DEL", self._request)

    async def keep(self, review: Review) -> None:
        """A whole one lasts as long as the race, but only a day where races leave Redis for an archive."""
        left = await self._store.redis.call("PTTL", self._store.keys.room(self.code))
        ms = left if left > 0 else _KEPT_WITHOUT_ROOM_MS
        ms = min(ms, DAY_MS) if await has_archive(self._store) else ms
        ms = min(ms, CUT_SHORT_MS) if review.cut_short else ms
        await self._store.redis.call("SET", self._review, msgspec.json.encode(review), "PX", ms)
        await self.drop_request()


async def winning_line(store: Store, code: str, player: str, seq: int) -> list[Action]:
    """The win that the game's review found after action `seq`. It is empty if there is no such review or win."""
    stored = await Slot(store, code, player).review()
    win = msgspec.json.decode(stored, type=Review).winnable if stored else None
    return win.actions if win and win.seq == seq else []
