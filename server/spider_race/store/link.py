"""The connections to Redis. Whatever goes wrong with them leaves here as `Unavailable`."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from typing import Any

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import NoScriptError, RedisError

from ..game.refusal import Refusal
from ..settings import StoreSettings
from .pipe import TIMEOUT, Pipe
from .pipe import Value as Value
from .scripts import APPEND, Script

_MOST_CALLS = 32


class Unavailable(Refusal):
    """Redis did not do it, or did not say that it had: the write may have happened."""

    def __init__(self, cause: object) -> None:
        super().__init__("unavailable", "The server cannot reach its store just now. Join again and resend.")
        self.cause = str(cause)  # for the operator only, as it names addresses


class Link:
    clustered = False

    def __init__(self, url: str, settings: StoreSettings) -> None:
        try:
            # A retry would repeat a write whose answer was lost.
            self._redis = Redis.from_url(url, retry=Retry(NoBackoff(), 0), socket_timeout=TIMEOUT)
        except ValueError as error:
            raise Refusal("bad_setting", f"--redis-url is not usable: {error}") from None
        self._calls = asyncio.Semaphore(_MOST_CALLS)
        self._for_actions, self._for_scripts = (Pipe(self._redis.connection_pool.make_connection) for _ in range(2))

    def groups(self, shards: Sequence[str]) -> list[Sequence[str]]:
        """Splits the shards into those that one script may touch together."""
        return [[shard] for shard in shards] if self.clustered else [shards]

    async def call(self, *command: Value) -> Any:
        """One command, whose answer is shaped as redis-py shapes it. Text comes back as bytes."""
        try:
            async with self._calls:
                return await self._redis.execute_command(*command)  # type: ignore[no-untyped-call]
        except (RedisError, OSError) as error:
            raise Unavailable(error) from error

    async def run(self, script: Script, keys: Sequence[str], *arguments: Value) -> Any:
        # Actions have a connection of their own, so that a crowd of joins does not hold them up.
        pipe = self._for_actions if script is APPEND else self._for_scripts
        try:
            try:
                return await pipe.ask(("EVALSHA", script.sha, len(keys), *keys, *arguments))
            except NoScriptError:
                return await pipe.ask(("EVAL", script.source, len(keys), *keys, *arguments))
        except (RedisError, OSError) as error:
            raise Unavailable(error) from error

    async def memory_used(self) -> float:
        """As a share of `maxmemory`; 0 where there is no limit."""
        info = await self.call("INFO", "memory")
        return float(info["used_memory"] / info["maxmemory"]) if info.get("maxmemory") else 0.0

    async def listen(self, channels: Sequence[str]) -> AsyncIterator[tuple[bytes, bytes] | None]:
        """Yields None once subscribed, then (channel, message). Raises as soon as a message may have been missed."""
        subscriber = self._redis.pubsub()
        try:
            await subscriber.ssubscribe(*channels)
            unconfirmed, silent = len(channels), False
            while True:
                message = await subscriber.get_message(timeout=TIMEOUT)
                if message is None:
                    if silent:
                        raise Unavailable("Redis does not answer")
                    await subscriber.ping()
                elif message["type"] == "smessage":
                    yield message["channel"], message["data"]
                elif message["type"] == "ssubscribe":
                    unconfirmed -= 1
                    if unconfirmed < 0:
                        raise Unavailable("the subscription was made anew")
                    if unconfirmed == 0:
                        yield None
                silent = message is None
        except (RedisError, OSError) as error:
            raise Unavailable(error) from error
        finally:
            await subscriber.aclose()

    async def close(self) -> None:
        await self._for_actions.close()
        await self._for_scripts.close()
        await self._redis.aclose()
