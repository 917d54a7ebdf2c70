"""Copies a player's standing (banned, a program, or deleted) to where it cannot be looked up, as in a sorted set."""

from collections.abc import Awaitable, Callable

from . import players
from .store import Store


async def copy_standing(store: Store, player: str, write: Callable[[players.Named | None], Awaitable[object]]) -> None:
    """Calls `write` with the player as they are, or with None if they are gone. It must be safe to repeat.

    A slow copy of a ban could land after the copy of the unban that followed it. So the player is read again after
    the write, which is repeated until the two agree.
    """
    standing = await players.named(store, player)
    while True:
        written = standing
        await write(written)
        standing = await players.named(store, player)
        if standing == written:
            return
