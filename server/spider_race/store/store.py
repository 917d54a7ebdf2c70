"""An open store: its connections, its key names and its format."""

from collections.abc import Callable
from typing import Self

from ..game.refusal import Refusal
from ..settings import StoreSettings
from .keys import SITE, Keys
from .link import Link, Unavailable
from .transaction import Transaction

FORMAT = 1

DAY_MS = 86_400_000


class Store:
    def __init__(self, link: Link, keys: Keys) -> None:
        self.link, self.keys = link, keys
        self.on_due: Callable[[str, int], None] = lambda shard, at: None

    @classmethod
    async def open(cls, url: str, settings: StoreSettings) -> Self:
        store = cls(Link(url, settings), Keys(settings.key_prefix, settings.shards))
        try:
            store.keys = Keys(settings.key_prefix, await store._read_format(settings.shards))
        except BaseException as error:
            await store.close()
            if isinstance(error, Unavailable):
                raise Refusal("no_redis", f"Redis cannot be used: {error.cause}") from None
            raise
        return store

    async def _read_format(self, shards: int) -> int:
        key = self.keys.site("store")
        if not await self.link.call("EXISTS", key):
            await (
                self.transaction(SITE)
                .expect(0, "EXISTS", key)
                .do("HSET", key, "format", FORMAT, "shards", shards)
                .run()
            )
        found, count = map(int, await self.link.call("HMGET", key, "format", "shards"))
        if found > FORMAT:
            raise Refusal(
                "newer_store",
                f"This store has format {found}, and this version of Spider Race knows formats up to {FORMAT}. "
                "Upgrade Spider Race. Nothing was changed.",
            )
        return count

    def transaction(self, shard: str) -> Transaction:
        return Transaction(self.link, self.keys, shard, self.on_due)

    async def close(self) -> None:
        await self.link.close()
