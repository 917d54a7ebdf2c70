"""Clears a store that has gone back to a backup of the secret deals that may have been published since."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence

from ..store import restarts
from ..store.transaction import Conflict, retried
from .rooms import Rooms

logger = logging.getLogger(__name__)

Hook = Callable[[], Awaitable[object]]


async def clear_up(rooms: Rooms, on_restore: Sequence[Hook]) -> None:
    if not (mark := await restarts.restored(rooms.store)):
        return
    logger.info("The store was restored or long unused, so deals that may be known by now are dropped")
    if mark != restarts.UNUSED:  # a site that is shut down for the night keeps what is meant to wait for days
        for hook in on_restore:
            await hook()
    closed = 0
    async for codes in rooms.store.with_due_work("room"):
        closed += sum(await asyncio.gather(*(_close_lobby(rooms, code) for code in codes)))
    await restarts.forget_restore(rooms.store)
    logger.info("Lobbies closed: %d", closed)


@retried
async def _close_lobby(rooms: Rooms, code: str) -> bool:
    """A deal that its host named was no secret, and one with a `public_at` is published by the clock alone."""
    room = await rooms.records.record(code)
    if room is None or room.phase != "lobby" or room.deal.named or room.public_at is not None:
        return False
    applied, _ = await rooms.records.exchange(code, rooms.records.deletion(room))
    if not applied:
        raise Conflict
    return True
