"""What a step of the migration works with."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from ...settings import Settings
from ..store import Store

logger = logging.getLogger(__name__)

_AT_ONCE = 500
_REPORT_SECONDS = 2


class Migration:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store, self.keys, self.call, self.settings = store, store.keys, store.redis.call, settings
        self._reported = time.monotonic()

    async def each(self, pattern: str, migrate: Callable[[str], Awaitable[object]]) -> None:
        """Calls `migrate` for each key that fits, perhaps twice. The pattern follows the shard, as `room:????????`."""
        done = 0
        async for keys in self.store.redis.scan(self.keys.key("*", pattern), _AT_ONCE):
            await asyncio.gather(*(migrate(key.decode()) for key in keys))
            done += len(keys)
            self.report(f"{done:,} keys")

    def report(self, done: str) -> None:
        """Shows the operator that a long step is moving. It can be called as often as is convenient."""
        if time.monotonic() - self._reported >= _REPORT_SECONDS:
            self._reported = time.monotonic()
            logger.info("... %s so far", done)


# The first line of a step's docstring is what the log calls it.
Step = Callable[[Migration], Awaitable[object]]


def shard_of(key: str) -> str:
    return key[key.index("{") + 1 : key.index("}")]
