"""Hands out the secret, proven deals that wait in Redis, and takes back those that nobody saw."""

import asyncio
import contextlib
from collections.abc import Callable

from cachetools import LRUCache

from ..game.refusal import Refusal
from ..race.room import SUIT_COUNTS, Room, RoomDeal
from ..store import pool
from ..store.redis.client import Unavailable
from .rooms import Rooms
from .stocker import Stocker
from .tasks import wait_for

_LONGEST_WAIT = 60
_LOOK_SECONDS = 10  # other processes take deals too
_MOST_REMEMBERED = 10_000
_MOST_SPARE = 32  # how far the deals that are given back may overfill the pool


class DealPool:
    def __init__(self, rooms: Rooms, size: int, joined: asyncio.Event) -> None:
        self._rooms, self._store, self._size, self._joined = rooms, rooms.store, size, joined
        self._stocker = Stocker(rooms.store, rooms.tasks, self._added)
        self._dry: dict[int, asyncio.Event] = {suits: asyncio.Event() for suits in SUIT_COUNTS}
        self._queues: dict[int, list[asyncio.Event]] = {suits: [] for suits in SUIT_COUNTS}
        # For each seed that was handed out here, the name that this process had at the time.
        self._handed_out: LRUCache[str | None, str] = LRUCache(_MOST_REMEMBERED)

    def start(self) -> None:
        if self._size:
            self._stocker.keep_full(self._size, at_once=1, look_seconds=_LOOK_SECONDS)
        for suits in SUIT_COUNTS:
            self._rooms.tasks.spawn(self._hurry(suits))

    def is_dry(self, suits: int) -> bool:
        return self._dry[suits].is_set()

    async def depth(self, suits: int) -> int:
        return await pool.depth(self._store, suits)

    async def try_take(self, suits: int) -> RoomDeal | None:
        """Never waits. After a None, a deal is being prepared."""
        if not self._joined.is_set():
            raise Unavailable("Redis may have come back with deals that have been played")
        process = self._rooms.process
        if deal := await pool.take(self._store, suits):
            self._handed_out[deal.seed] = process
        else:
            self._dry[suits].set()
        self._stocker.look_now(suits)
        return deal

    async def take(
        self, suits: int, on_wait: Callable[[], object] = lambda: None, gone: Callable[[], bool] = lambda: False
    ) -> RoomDeal:
        """Those who must wait are served in order. One who is `gone` loses their place."""
        queue, turn = self._queues[suits], asyncio.Event()
        if not queue and (deal := await self.try_take(suits)):
            return deal
        on_wait()
        queue.append(turn)
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT):
                    while not gone():
                        turn.clear()
                        if queue[0] is turn and (deal := await self.try_take(suits)):
                            return deal
                        await wait_for(turn, 1)
        finally:
            queue.remove(turn)
            self._call_next(suits)
        raise Refusal("no_deal", "The server could not prove a new deal in time. Try again.")

    async def give_back(self, suits: int, deal: RoomDeal) -> None:
        """For a deal that no room holds and of which no card was shown. Its commitment tells nothing, so that may be.

        Only a deal that this process took since its last break with Redis is accepted. Any other may be in a lobby
        that a snapshot has brought back, and have been played and published since.
        """
        if deal.named or self._handed_out.pop(deal.seed, None) != self._rooms.process or not self._joined.is_set():
            return
        with contextlib.suppress(Unavailable):
            if await pool.depth(self._store, suits) < self._size + _MOST_SPARE:
                await pool.add(self._store, suits, deal)
                self._added(suits)

    async def salvage(self, abandoned: Room) -> None:
        if abandoned.policy.hosted:
            await self.give_back(abandoned.rules.suits, abandoned.deal)

    async def _hurry(self, suits: int) -> None:
        while await self._dry[suits].wait():
            await self._stocker.hurry(suits)

    def _added(self, suits: int) -> None:
        self._dry[suits].clear()
        self._call_next(suits)

    def _call_next(self, suits: int) -> None:
        if queue := self._queues[suits]:
            queue[0].set()
