"""Compare-and-set over any keys of one shard."""

import functools
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Sequence
from typing import Any, ParamSpec, Protocol, Self, TypeVar

from .keys import Keys
from .redis.client import RedisClient, Unavailable, Value
from .redis.scripts import TRANSACT, pack

ATTEMPTS = 64

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Not HDEL: a hash that is written to afterwards keeps other fields, or has lost only stale ones.
_MAY_EMPTY = frozenset(("DEL", "SREM", "ZREM", "ZREMRANGEBYSCORE"))


class Conflict(Unavailable):
    """What a change expected no longer holds, so nothing was written."""

    def __init__(self) -> None:
        super().__init__("another change came first")


def retried(attempt: Callable[Arguments, Awaitable[Result]]) -> Callable[Arguments, Coroutine[Any, Any, Result]]:
    """For a function that reads, decides and commits: after a `Conflict` it is run again, a bounded number of times."""

    @functools.wraps(attempt)
    async def until_stored(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        for _ in range(ATTEMPTS):
            try:
                return await attempt(*arguments, **named)
            except Conflict:
                continue
        raise Unavailable(f"{attempt.__name__} met a conflict {ATTEMPTS} times")

    return until_stored


class _Store(Protocol):
    redis: RedisClient
    keys: Keys
    on_due: Callable[[str, int], None]


class Transaction:
    """Commands that run together, and only if every expectation holds. Each names its key first."""

    def __init__(self, store: _Store, shard: str) -> None:
        self._store, self._keys, self.shard = store, store.keys, shard
        self.guards: list[list[str | bytes]] = []
        self.commands: list[list[str | bytes]] = []
        self.touched: dict[str, None] = {}
        self._emptied: set[str] = set()
        self._earliest_due: int | None = None

    def expect(self, answer: Value | None, command: str, key: str, *arguments: Value) -> Self:
        self.guards.append([_text("" if answer is None else answer), *self._command(command, key, arguments)])
        return self

    def do(self, command: str, key: str, *arguments: Value) -> Self:
        self.commands.append(self._command(command, key, arguments))
        if key in self._emptied:
            # While its slot moves, a cluster fails a script midway at a key that is gone, and keeps the removal.
            # Naming a key that never exists has it refuse the whole script instead, until the slot has arrived.
            self.touched[self._keys.key(self.shard, "absent")] = None
        elif command in _MAY_EMPTY:
            self._emptied.add(key)
        return self

    def keep_for(self, key: str, ms: int) -> Self:
        """Gives a key that has no expiry this one, and lengthens a shorter one."""
        return self.do("PEXPIRE", key, ms, "NX").do("PEXPIRE", key, ms, "GT")

    def due(self, kind: str, name: str, at: int) -> Self:
        """Has some process run `kind` for `name` at that instant, at least once. It replaces an earlier such entry."""
        self._earliest_due = at if self._earliest_due is None else min(at, self._earliest_due)
        return self.do("ZADD", self._keys.due(self.shard), at, f"{kind}:{name}")

    def ensure_due(self, kind: str, name: str, at: int) -> Self:
        """As `due`, but an entry that waits or runs is left as it is, so no second process begins the same work."""
        self._earliest_due = at if self._earliest_due is None else min(at, self._earliest_due)
        return self.do("ZADD", self._keys.due(self.shard), "NX", at, f"{kind}:{name}")

    async def run(self) -> list[Any] | None:
        """The commands' answers as Lua sees them (flat lists of bytes), or None if an expectation failed."""
        answers: list[Any] | None = await self._store.redis.run(
            TRANSACT, list(self.touched), pack([self.guards, self.commands])
        )
        if answers is not None:
            self.landed()
        return answers

    async def commit(self) -> list[Any]:
        """As `run`, but a failed expectation raises `Conflict`."""
        if (answers := await self.run()) is None:
            raise Conflict
        return answers

    def landed(self) -> None:
        """Other processes find due work by polling; this one can be on time for it."""
        if self._earliest_due is not None:
            self._store.on_due(self.shard, self._earliest_due)

    def _command(self, command: str, key: str, arguments: tuple[Value, ...]) -> list[str | bytes]:
        # A single Redis would let this pass, and a cluster would not.
        assert key.startswith(self._keys.key(self.shard)), f"{key} is outside shard {self.shard}"
        self.touched[key] = None
        return [command, key, *map(_text, arguments)]


def pairs(flat: Sequence[bytes]) -> Iterator[tuple[str, bytes]]:
    """A script's answer that has names and values by turns."""
    return zip(map(bytes.decode, flat[::2]), flat[1::2], strict=True)


def _text(value: Value) -> str | bytes:
    """Lua would round a long number."""
    return value if isinstance(value, str | bytes) else str(value)
