"""Runs a migration's steps: in one process, with no older server at work, and from wherever a kill left off."""

import asyncio
import contextlib
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Sequence

from ..keys import SITE
from ..redis.client import Unavailable
from ..store import FORMAT, Store
from ..transaction import Transaction
from .migration import Migration, Step

logger = logging.getLogger(__name__)

_LOCK_MS = 5000
_PAUSE_SECONDS = 0.5


async def unfinished(store: Store) -> int | None:
    """The format that the store is yet to be brought up from."""
    found, began_at = await store.redis.call("HMGET", store.keys.site("store"), "format", "migrating")
    return int(began_at or found) if began_at or int(found) < FORMAT else None


class Upgrade:
    def __init__(self, migration: Migration, steps: Sequence[Step], snapshot: Callable[[], Awaitable[object]]) -> None:
        self._migration, self._steps, self._snapshot = migration, steps, snapshot
        self._store, self._call = migration.store, migration.call
        self._key, self._lock = self._store.keys.site("store"), self._store.keys.site("migrating")
        self._name = secrets.token_hex(8)
        self._waiting_for = ""

    async def run(self) -> None:
        while True:
            try:
                if not await unfinished(self._store):
                    return
                await self._call("SET", self._lock, self._name, "NX", "PX", _LOCK_MS)
                if await self._renew_lock():
                    await self._while_locked()
                else:
                    await self._wait("Another server is upgrading the store. Waiting for it.")
            except Unavailable as failure:
                await self._wait(f"The upgrade of the store will go on when it can: {failure.cause}")

    async def _wait(self, why: str) -> None:
        if why != self._waiting_for:
            self._waiting_for = why
            logger.warning("%s", why)
        await asyncio.sleep(_PAUSE_SECONDS)

    def _as_holder(self) -> Transaction:
        return self._store.transaction(SITE).expect(self._name, "GET", self._lock)

    async def _renew_lock(self) -> bool:
        return await self._as_holder().do("PEXPIRE", self._lock, _LOCK_MS).run() is not None

    async def _while_locked(self) -> None:
        work = asyncio.create_task(self._migrate())
        try:
            while not (await asyncio.wait([work], timeout=_PAUSE_SECONDS))[0]:
                if not await self._renew_lock():
                    raise Unavailable("this process stalled, and another may have taken over")
            work.result()
        finally:
            work.cancel()
            with contextlib.suppress(asyncio.CancelledError, Exception):
                await work

    async def _migrate(self) -> None:
        if (old := await unfinished(self._store)) is None:
            return
        await self._wait_for_older_servers()
        if not await self._call("HEXISTS", self._key, "migrating"):
            await self._snapshot()
            # From here on an older version refuses the store, and this one knows that the work is not done.
            await self._as_holder().do("HSET", self._key, "format", FORMAT, "migrating", old).commit()
            await self._wait_for_older_servers()  # One may have started during the snapshot.
        logger.info("Upgrading the store from format %d to %d. It is safe to stop, and start again.", old, FORMAT)
        began = time.monotonic()
        for number in range(int(await self._call("HGET", self._key, "steps_done") or 0), len(self._steps)):
            step = self._steps[number]
            logger.info("Step %d of %d: %s", number + 1, len(self._steps), (step.__doc__ or "").partition("\n")[0])
            await self._over_every_key(step)
            await self._as_holder().do("HSET", self._key, "steps_done", number + 1).commit()
        await self._as_holder().do("HDEL", self._key, "migrating", "steps_done").do("DEL", self._lock).commit()
        logger.info("The store is upgraded, after %.1f s", time.monotonic() - began)

    async def _wait_for_older_servers(self) -> None:
        """A process has a due entry, and a heartbeat that holds its format, which is also its major version."""
        while True:
            names = [name async for some in self._store.with_due_work("process", [SITE]) for name in some]
            beats = [await self._call("GET", self._store.keys.site("alive", name)) for name in names]
            older = [f"{name} (version {int(beat)})" for name, beat in zip(names, beats, strict=True) if beat]
            if not older:
                return
            await self._wait(
                f"Waiting for an older server to stop before the store is upgraded: process {', '.join(sorted(older))}."
                " Stop every server on this Redis. One that was killed is given up after 15 s."
            )

    async def _over_every_key(self, step: Step) -> None:
        """A scan of a cluster misses a key that moves to a node that it has passed, so then the step runs again."""
        while True:
            if b"[" in (before := await self._slots()):
                await self._wait("Waiting for Redis Cluster to finish moving a slot.")
                continue
            await step(self._migration)
            if await self._slots() == before:
                return

    async def _slots(self) -> bytes:
        """Each primary's own account of its epoch and its slots, in which one that is moving stands in brackets."""
        if not self._store.redis.clustered:
            return b""
        # In two words, the command's answer is not taken apart by redis-py.
        lines = b"\n".join((await self._store.redis.call_each("CLUSTER", "NODES")).values()).splitlines()
        return b" ".join(sorted(line.split(maxsplit=6)[6] for line in lines if b"myself" in line))
