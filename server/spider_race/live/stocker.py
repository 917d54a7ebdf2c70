"""Proves new deals in worker processes, and adds them to the pool. Every server does this, and so does the fleet."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Callable

from ..game.refusal import Refusal
from ..race.room import SUIT_COUNTS
from ..store import pool
from ..store.redis.client import Unavailable
from ..store.store import Store
from .compute import Lane
from .prover import proven_deal
from .tasks import Tasks, wait_for

logger = logging.getLogger(__name__)

# The quickest deals get the processor first, so that a new server's first race need not wait for four-suit ones.
_NICE = {1: 5, 2: 15, 4: 19}


class Stocker:
    """`on_added` is called with the suit count of each deal that this process has added."""

    def __init__(self, store: Store, tasks: Tasks, on_added: Callable[[int], object] = lambda suits: None) -> None:
        self._store, self._tasks, self._on_added = store, tasks, on_added
        self._look: dict[int, asyncio.Event] = {suits: asyncio.Event() for suits in SUIT_COUNTS}
        # A process cannot take its niceness back, so a deal that someone waits for gets a worker of its own.
        self._urgent: dict[int, Lane] = {suits: self._lane(nice=0, workers=1) for suits in SUIT_COUNTS}

    def keep_full(self, size: int, *, at_once: int, look_seconds: float) -> None:
        """Proves up to `at_once` deals of each suit count at a time, whenever the pool has fewer than `size`."""
        for suits in SUIT_COUNTS:
            self._tasks.spawn(self._stock(suits, size, at_once, look_seconds))

    def look_now(self, suits: int) -> None:
        self._look[suits].set()

    async def hurry(self, suits: int) -> None:
        """Tries one seed at the server's own priority, since on a busy host the other workers hardly run."""
        await self._try_a_seed(self._urgent[suits], suits, secrets.token_hex(8))

    async def _stock(self, suits: int, size: int, at_once: int, look_seconds: float) -> None:
        lane, look = self._lane(_NICE[suits], at_once), self._look[suits]
        under_way: set[asyncio.Task[None]] = set()
        while True:
            look.clear()
            with contextlib.suppress(Unavailable):
                while len(under_way) < at_once:
                    if not await pool.reserve(self._store, suits, place := secrets.token_hex(8), size):
                        break
                    under_way.add(proof := self._tasks.spawn(self._try_a_seed(lane, suits, place)))
                    proof.add_done_callback(under_way.discard)
                    proof.add_done_callback(lambda _: look.set())
            await wait_for(look, look_seconds)

    def _lane(self, nice: int, workers: int) -> Lane:
        return Lane(self._tasks, nice=nice, workers=workers, jobs=workers, seconds=3600)

    async def _try_a_seed(self, lane: Lane, suits: int, place: str) -> None:
        """Holds a place in the pool meanwhile, so that all processes together prove no more than the pool lacks."""
        proving = self._tasks.spawn(self._prove(lane, suits))
        while not proving.done():
            with contextlib.suppress(Unavailable):
                await pool.reserve(self._store, suits, place, None)
            await asyncio.wait([proving], timeout=pool.RESERVED_MS / 3000)
        with contextlib.suppress(Unavailable):
            await pool.release(self._store, suits, place)

    async def _prove(self, lane: Lane, suits: int) -> None:
        try:
            if deal := await lane.run(proven_deal, secrets.token_hex(16), suits):
                # A failed write is not repeated. The deal may be stored already, and no seed may be played twice.
                await pool.add(self._store, suits, deal)
                self._on_added(suits)
        except Refusal as refusal:
            logger.warning("A %d-suit deal was not added to the pool: %s", suits, refusal)
            await asyncio.sleep(1)
        except Exception:
            logger.exception("The prover failed")
            await asyncio.sleep(1)
