"""An open store: its connections, its key names and its format."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Self

from redis.exceptions import AuthenticationError, BusyLoadingError, NoPermissionError

from ..game.refusal import Refusal
from ..settings import StoreSettings
from .keys import SITE, Keys
from .redis import checkup
from .redis.client import RedisClient, Unavailable
from .transaction import Transaction

logger = logging.getLogger(__name__)

FORMAT = 3  # `migrations` brings an older store up to it

# How long to wait for a Redis that was started at the same moment, and for one that says it is loading its data.
STARTING_SECONDS = 5.0
LOADING_SECONDS = 300.0

DAY_MS = 86_400_000


class Store:
    def __init__(self, redis: RedisClient, keys: Keys) -> None:
        self.redis, self.keys = redis, keys
        self.on_due: Callable[[str, int], None] = lambda shard, at: None

    @classmethod
    async def open(
        cls,
        url: str,
        settings: StoreSettings,
        founding: bool = True,
        admit: Callable[["Store"], Awaitable[None]] | None = None,
    ) -> Self:
        """One who needs only the site's shard is not `founding`, and so never decides a new store's shard count.

        `admit` runs before anything is written, and may wait or refuse.
        """
        store = cls(RedisClient(url, settings), Keys(settings.key_prefix, settings.shards))
        try:
            await store._open_patiently(founding, admit)
        except BaseException:
            await store.close()
            raise
        return store

    async def _open_patiently(self, founding: bool, admit: Callable[["Store"], Awaitable[None]] | None) -> None:
        began, loading = time.monotonic(), False
        while True:
            try:
                await self.redis.open()
                warnings = await checkup.check(self.redis)
                if admit:
                    await admit(self)
                if founding:
                    self.keys = Keys(self.keys.prefix, await self._read_format())
                break
            except Unavailable as error:
                was_loading, loading = loading, isinstance(error.__cause__, BusyLoadingError)
                if loading and not was_loading:
                    logger.info("Waiting for Redis to load its data")
                if isinstance(error.__cause__, AuthenticationError):
                    raise Refusal("no_redis", f"Redis refuses the user or password in the URL: {error.cause}") from None
                late = time.monotonic() - began > (LOADING_SECONDS if loading else STARTING_SECONDS)
                if late or isinstance(error.__cause__, NoPermissionError):
                    raise Refusal("no_redis", f"Redis cannot be used: {error.cause}") from None
            await asyncio.sleep(0.1)
        for warning in warnings.values() if admit else ():  # They are for the server's log, and not for a command.
            logger.warning("%s", warning)

    async def exists(self) -> bool:
        return bool(await self.redis.call("EXISTS", self.keys.site("store")))

    def founding(self) -> Transaction:
        """Begins a store, unless there is one."""
        key, change = self.keys.site("store"), self.transaction(SITE)
        return change.expect(0, "EXISTS", key).do("HSET", key, "format", FORMAT, "shards", len(self.keys.numbered))

    async def _read_format(self) -> int:
        key = self.keys.site("store")
        if not await self.exists():
            await self.founding().run()
        found, count = map(int, await self.redis.call("HMGET", key, "format", "shards"))
        if found > FORMAT:
            raise Refusal(
                "newer_store",
                f"This store has format {found}, and this version of Spider Race knows formats up to {FORMAT}. "
                "Upgrade Spider Race. Nothing was changed.",
            )
        return count

    async def with_due_work(self, kind: str, shards: Sequence[str] = ()) -> AsyncIterator[list[str]]:
        """The names for which work of this kind waits, whenever it is due, some at a time."""
        for shard in shards or self.keys.shards:
            cursor = None
            while cursor != 0:
                scan = (self.keys.due(shard), cursor or 0, "MATCH", f"{kind}:*", "COUNT", 128)
                cursor, found = await self.redis.call("ZSCAN", *scan)
                yield [entry.decode().removeprefix(f"{kind}:") for entry, _ in found]

    def transaction(self, shard: str) -> Transaction:
        return Transaction(self, shard)

    async def close(self) -> None:
        await self.redis.close()
