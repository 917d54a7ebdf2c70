"""The connections to Redis: one server, Sentinel or Cluster. Whatever goes wrong leaves here as `Unavailable`."""

import asyncio
import contextlib
import logging
import time
from collections.abc import AsyncGenerator, Sequence
from typing import Any, Literal

from redis.asyncio import Redis
from redis.exceptions import (
    AskError,
    ConnectionError,
    MovedError,
    NoScriptError,
    RedisError,
    ResponseError,
    TryAgainError,
)

from ...game.refusal import Refusal
from ...rare_warning import RareWarning
from ...settings import StoreSettings
from .pipe import Pipe
from .pipe import Value as Value
from .replicas import Replicas, ReplicasInStep, Replication
from .scripts import APPEND, ROOM, Script
from .subscription import Heard, Subscription
from .topology import Cluster, Sentinels, Single
from .url import Node, parse

logger = logging.getLogger(__name__)

# Actions have a connection of their own, so that a crowd of joins does not hold them up.
# Questions about a node itself have one that never waits for replicas.
_Lane = Literal["actions", "data", "node"]

_MIGRATION_SECONDS = 3  # how long a command waits for a slot that is on the move
_SHAPES = Redis(protocol=2).response_callbacks


class Unavailable(Refusal):
    """Redis did not do it, or did not say that it had: the write may have happened."""

    def __init__(self, cause: object) -> None:
        super().__init__("unavailable", "The server cannot reach its store just now. Join again and resend.")
        # For the operator only, as it names addresses. Redis quotes the arguments of a command that it does not know.
        self.cause = str(cause).partition(", with args beginning")[0] or "no answer came"


class RedisClient:
    """Nothing is sent twice unless Redis has said that it did not run it."""

    def __init__(self, url: str, settings: StoreSettings) -> None:
        self.url, self._url = url, parse(url)
        self._wait_replicas = _number_of_replicas(settings.wait_replicas)
        self._replicas: dict[Node, Replicas] = {}
        self._topology = Sentinels(self._url) if self._url.service else Single(self._url.nodes[0])
        self.clustered = False
        self._pipes: dict[tuple[Node, _Lane], Pipe] = {}
        self._subscriptions: set[Subscription] = set()
        self._watcher: asyncio.Task[None] | None = None
        self._warn = RareWarning(logger, 10)
        self._counting: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Finds out what the URL leads to. After a failure it may be called again."""
        try:
            if not self._url.service and not self.clustered and await self._is_cluster():
                self._topology, self.clustered = Cluster(self._url.nodes, lambda node: self._pipe(node, "node")), True
            await self._topology.look()
        except (RedisError, OSError) as error:
            raise Unavailable(error) from error
        await self._count_replicas()
        if not self._watcher:
            self._watcher = asyncio.create_task(self._watch(self._topology.look_seconds))

    async def _is_cluster(self) -> bool:
        nodes = self._url.nodes
        asked = (self._pipe(node, "node").ask(("INFO", "server")) for node in nodes)
        answers = await asyncio.gather(*asked, return_exceptions=True)
        for answer in answers:
            if isinstance(answer, bytes):
                if b"_mode:sentinel" in answer:
                    raise Refusal(
                        "bad_setting", "--redis-url leads to a sentinel. Use redis+sentinel://HOST:PORT/NAME."
                    )
                if b"_mode:cluster" not in answer and len(nodes) > 1:
                    raise Refusal("bad_setting", "--redis-url has several addresses, but they are not of a cluster.")
                return b"_mode:cluster" in answer
        raise answers[0]

    async def _watch(self, seconds: float) -> None:
        while True:
            before = self._topology.primaries()
            await asyncio.sleep(seconds)
            with contextlib.suppress(RedisError, OSError):
                await self._topology.look()
            self._check_subscriptions()
            if (primaries := self._topology.primaries()) != before:
                self._replicas = {node: self._replicas[node] for node in primaries if node in self._replicas}
                await self._close_pipes([place for place in self._pipes if place[0] not in primaries])
            # Not awaited, so that a primary that is frozen does not delay the look that finds its successor.
            if self._counting is None or self._counting.done():
                self._counting = asyncio.create_task(self._count_replicas())

    async def _count_replicas(self) -> None:
        async def count(node: Node) -> None:
            with contextlib.suppress(Unavailable):
                info = await self.call_on(node, "INFO", "replication")
                self._replicas_of(node).count(info)

        if self._wait_replicas is None:
            await asyncio.gather(*map(count, self._topology.primaries()))

    def _replicas_of(self, node: Node) -> Replicas:
        if node not in self._replicas:
            fixed = self._wait_replicas
            self._replicas[node] = ReplicasInStep(node, self._if_staying) if fixed is None else Replicas(fixed)
            if fixed is None and self._topology.failover == "under_way":
                self._replicas[node].wanted = 1  # it may have lost its replica to a failover before we could count it
        return self._replicas[node]

    async def _if_staying(self, node: Node) -> Replication | None:
        """The primary's account of its replicas, or None if another node may be taking its place."""
        with contextlib.suppress(RedisError, OSError, Unavailable):
            await self._topology.look()
            if self._topology.failover == "none" and node in self._topology.primaries():
                info: Replication = await self.call_on(node, "INFO", "replication")
                return info if info["role"] == "master" else None
        return None

    def _check_subscriptions(self) -> None:
        for subscription in self._subscriptions:
            try:
                if any(self._topology.owner(channel) != home for channel, home in subscription.homes.items()):
                    raise ConnectionError("another node has taken over")
            except ConnectionError as error:
                subscription.fail(error)

    def _pipe(self, node: Node, lane: _Lane) -> Pipe:
        if (node, lane) not in self._pipes:
            replicas = None if lane == "node" else self._replicas_of(node)
            one_caller = lane == "actions" and not self.clustered
            self._pipes[node, lane] = Pipe(self._url.connection(node), replicas, one_caller)
        return self._pipes[node, lane]

    def groups(self, shards: Sequence[str]) -> list[Sequence[str]]:
        """Splits the shards into those that one script may touch together."""
        return [[shard] for shard in shards] if self.clustered else [shards]

    def one_for_each_node(self, keys: Sequence[str]) -> list[str]:
        try:
            return list({self._topology.owner(key): key for key in keys}.values())
        except ConnectionError as error:
            raise Unavailable(error) from error

    async def call(self, name: str, *arguments: Value) -> Any:
        """One command, its key first. The answer is shaped as redis-py shapes it, and text comes back as bytes."""
        key = arguments[0] if arguments else ""
        key = key.decode(errors="replace") if isinstance(key, bytes) else str(key)
        try:
            return _shaped(name, await self._send((*name.split(), *arguments), key, "data"))
        except (RedisError, OSError) as error:
            raise self._failure(error) from error

    async def call_each(self, name: str, *arguments: Value) -> dict[Node, Any]:
        """A command that has no key, on every primary."""
        nodes = self._topology.primaries()
        answers = await asyncio.gather(*(self.call_on(node, name, *arguments) for node in nodes))
        return dict(zip(nodes, answers, strict=True))

    async def call_on(self, node: Node, name: str, *arguments: Value) -> Any:
        try:
            return _shaped(name, await self._pipe(node, "node").ask((*name.split(), *arguments)))
        except (RedisError, OSError) as error:
            raise Unavailable(error) from error

    async def scan(self, pattern: str, count: int) -> AsyncGenerator[list[bytes]]:
        """The keys that match, on every primary, and some perhaps twice. Each step looks at about `count` keys."""
        for node in self._topology.primaries():
            cursor = None
            while cursor != 0:
                cursor, keys = await self.call_on(node, "SCAN", cursor or 0, "MATCH", pattern, "COUNT", count)
                yield keys

    async def run(self, script: Script, keys: Sequence[str], *arguments: Value) -> Any:
        key, rest = keys[0] if keys else "", (len(keys), *keys, *arguments)
        lane: _Lane = "actions" if script is APPEND else "data"
        # These two publish, and use keys that they do not declare. On the node to which a slot is moving,
        # nobody would hear them, and a log that had yet to arrive would read as empty.
        may_ask = script is not APPEND and script is not ROOM
        try:
            try:
                return await self._send(("EVALSHA", script.sha, *rest), key, lane, may_ask)
            except NoScriptError:
                return await self._send(("EVAL", script.source, *rest), key, lane, may_ask)
        except (RedisError, OSError) as error:
            raise self._failure(error) from error

    def _failure(self, error: Exception) -> Unavailable:
        """A lost connection is logged by whoever listens. A refused command would otherwise leave no trace."""
        failure = Unavailable(error)
        if isinstance(error, ResponseError):
            self._warn("Redis refused a command: %s", failure.cause)
        return failure

    async def _send(self, command: tuple[Value, ...], key: str, lane: _Lane, may_ask: bool = True) -> Any:
        # An append needs no fence (see `Pipe.ask`), as its answer tells only of what it wrote itself.
        fence = key[: key.find("}") + 1] + ":fence" if lane == "data" and "}" in key else ""
        topology = self._topology
        if not isinstance(topology, Cluster):
            return await self._pipe(topology.owner(key), lane).ask(command, fence)

        deadline, pause, importer = time.monotonic() + _MIGRATION_SECONDS, 0.0, None
        while True:
            node = importer or topology.owner(key)
            pipe = self._pipe(node, lane)
            try:
                if importer:
                    return (await asyncio.gather(pipe.ask(("ASKING",)), pipe.ask(command, fence)))[1]
                return await pipe.ask(command, fence)
            except (AskError, TryAgainError) as error:
                # A script that fails midway names itself in the error, and keeps what it has written.
                if time.monotonic() > deadline or " script: " in str(error):
                    raise
                importer = None
                if isinstance(error, MovedError):
                    topology.moved(error.slot_id, Node(error.host or node.host, error.port))
                    self._check_subscriptions()
                elif isinstance(error, AskError) and may_ask:
                    importer = Node(error.host or node.host, error.port)
            if not importer:
                await asyncio.sleep(pause)
                pause = min(0.2, 2 * pause + 0.01)

    async def memory_used(self) -> float:
        """As a share of `maxmemory`, on the fullest node; 0 where there is no limit."""
        limited = [info for info in (await self.call_each("INFO", "memory")).values() if info.get("maxmemory")]
        used = (
            (info["used_memory"] - info.get("mem_not_counted_for_evict", 0)) / info["maxmemory"] for info in limited
        )
        return float(max(used, default=0))

    async def listen(self, channels: Sequence[str]) -> AsyncGenerator[Heard]:
        """Yields None once subscribed, then (channel, message).

        Raises as soon as a message may have been missed, or another node has taken over a channel's keys.
        """
        try:
            homes = {channel: self._topology.owner(channel) for channel in channels}
            subscription = Subscription(homes, self._url.connection)
            self._subscriptions.add(subscription)
            try:
                while True:
                    yield await subscription.next()
            finally:
                self._subscriptions.discard(subscription)
                await subscription.close()
        except (RedisError, OSError) as error:
            raise Unavailable(error) from error

    async def _close_pipes(self, places: Sequence[tuple[Node, _Lane]]) -> None:
        await asyncio.gather(*[self._pipes.pop(place).close() for place in places])

    async def close(self) -> None:
        for task in filter(None, (self._watcher, self._counting)):
            task.cancel()
            await asyncio.wait([task])
        self._watcher = None
        await self._topology.close()
        await self._close_pipes(list(self._pipes))


def _number_of_replicas(setting: str) -> int | None:
    """None for `auto`."""
    if setting.lower() == "auto":
        return None
    if not setting.isdecimal():
        raise Refusal("bad_setting", f"--wait-replicas takes auto or a whole number from 0, not {setting!r}.")
    return int(setting)


def _shaped(name: str, answer: Any) -> Any:
    shape = _SHAPES.get(name)
    return shape(answer) if shape else answer
