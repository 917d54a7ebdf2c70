"""Keeps this process's mirrors in step with Redis, and drops those that nobody needs.

To *follow* a room is to be told of what other processes do to it. A process follows for as long as its mirror is
occupied or deserted, because whoever sweeps a dead process finds its players through the rooms that it followed.
"""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator
from typing import Protocol

from ..store.appender import HUNG_SECONDS
from ..store.archive.files import ArchiveDown
from ..store.processes import News
from ..store.redis.client import Unavailable
from ..store.rooms import Follow, RoomStore, Snapshot
from ..store.store import Store
from ..store.transaction import Transaction
from .mirror import Mirror, MirrorOwner

_SHARED_FAILURE = 0.2  # those who queued for a room behind a call that hung do not each wait out the same fault


class _Owner(MirrorOwner, Protocol):
    store: Store
    records: RoomStore
    process: str


class Mirrors(dict[str, Mirror]):
    """By their rooms' codes."""

    def __init__(self, rooms: _Owner) -> None:
        self._rooms = rooms

    @contextlib.asynccontextmanager
    async def using(self, code: str) -> AsyncIterator[Mirror]:
        """Gives the room's mirror to one caller at a time."""
        mirror = self.get(code) or self.setdefault(code, Mirror(self._rooms, code, self.refresh_soon))
        mirror.users += 1
        try:
            async with mirror.lock:
                yield mirror
        finally:
            mirror.users -= 1
            self.release(mirror)

    def release(self, mirror: Mirror) -> None:
        if mirror.users or mirror.state != "empty":
            return
        mirror.stop_timer()
        if mirror.following:
            self.refresh_soon(mirror)  # That read stops following, and then comes back here.
        elif self.get(mirror.code) is mirror:
            del self[mirror.code]

    async def exchange(
        self, mirror: Mirror, change: Transaction | None = None, *, entering: bool = False
    ) -> tuple[bool, Snapshot | None]:
        """Whether the change was stored, and the room as it now is. With `entering`, someone is about to come in."""
        rooms, began = self._rooms, time.monotonic()
        follow: Follow = "stop" if mirror.following else "as_before"
        if entering or mirror.state != "empty":
            follow, mirror.following = "start", True  # It is noted first, in case Redis's answer is lost.
        try:
            if began - mirror.hung_at < _SHARED_FAILURE:
                raise Unavailable("the call ahead of this one timed out")
            applied, found = await rooms.records.exchange(mirror.code, change, rooms.process, follow)
            if found is None or (follow == "stop" and applied):
                mirror.following = False
            snapshot = await rooms.records.load(found, to_change=change is not None)
            if snapshot and (entering or mirror.occupied):
                await mirror.names.look_up(rooms.store, snapshot.room)
        except ArchiveDown:  # Redis has answered, so there is nothing to catch up on.
            raise
        except Unavailable:
            if time.monotonic() - began > HUNG_SECONDS:
                mirror.hung_at = time.monotonic()
            if mirror.following:
                self.refresh_soon(mirror, pause=0.5)  # The change may have been stored.
            raise
        return applied, snapshot

    def hear(self, batch: list[News]) -> None:
        for code, player, offset, entries in batch:
            if mirror := self.get(code):
                if player:
                    mirror.grow(player, offset, entries)
                else:
                    self.refresh_soon(mirror)

    def player_changed(self, player: str) -> None:
        """Has the rooms that show the player's name look it up again."""
        for mirror in self.values():
            if mirror.names.outdate(player):
                self.refresh_soon(mirror)

    def refresh_soon(self, mirror: Mirror, pause: float = 0) -> None:
        if not mirror.stale:
            mirror.stale = True
            self._rooms.tasks.spawn(self._refresh(mirror, pause))

    async def _refresh(self, stale: Mirror, pause: float) -> None:
        if pause:
            await asyncio.sleep(pause)
        with contextlib.suppress(Unavailable):  # `exchange` has asked for another try, or given up
            async with self.using(stale.code) as mirror:
                stale.stale = False
                if mirror.following:
                    mirror.adopt((await self.exchange(mirror))[1])

    def racing(self) -> bool:
        """Whether anyone who is connected here has a clock running."""
        occupied = (mirror.room for mirror in self.values() if mirror.room and mirror.visits)
        return any(room.phase in ("countdown", "racing") for room in occupied)
