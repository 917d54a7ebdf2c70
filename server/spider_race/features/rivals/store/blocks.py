"""Whom a player has blocked. A block is also noted in the other's shard, so one look finds those of both directions.

That note is written last and removed first. So after a failure the block is in its maker's list, who can try again.
"""

import asyncio
from collections.abc import Collection
from itertools import compress

from ....game.refusal import Refusal
from ....live.slices import slices
from ....store import players
from ....store.store import Store
from ....store.transaction import retried

MOST_BLOCKED = 100


async def blocked_by(store: Store, player: str) -> set[str]:
    """Those whom the player has blocked."""
    return {other.decode() for other in await store.redis.call("SMEMBERS", store.keys.player(player, "blocked"))}


async def has_blocked(store: Store, player: str, other: str) -> bool:
    return bool(await store.redis.call("SISMEMBER", store.keys.player(player, "blocked"), other))


async def kept_apart(store: Store, player: str, others: Collection[str]) -> set[str]:
    """Those of `others` whom the player has blocked, or who have blocked the player."""
    if not others:
        return set()
    look = store.transaction(store.keys.shard_of(player))
    for name in ("blocked", "blockers"):
        look.do("SMISMEMBER", store.keys.player(player, name), *others)
    return {other for found in await look.commit() for other in compress(others, found)}


@retried
async def block(store: Store, player: str, other: str) -> None:
    key, blocked = store.keys.player(player, "blocked"), await blocked_by(store, player)
    if len(blocked - {other}) >= MOST_BLOCKED:
        raise Refusal("too_many_blocked", f"A player can block {MOST_BLOCKED} others. Unblock someone first.")
    # A guest who expired would leave a list behind, and so both players last from now on.
    await players.keeping(store, player).expect(len(blocked), "SCARD", key).do("SADD", key, other).commit()
    if await players.keeping(store, other).do("SADD", store.keys.player(other, "blockers"), player).run() is None:
        await unblock(store, player, other)  # they have been deleted just now


async def unblock(store: Store, player: str, other: str) -> None:
    await store.redis.call("SREM", store.keys.player(other, "blockers"), player)
    await store.redis.call("SREM", store.keys.player(player, "blocked"), other)


async def forget(store: Store, player: str) -> None:
    """A member who signs in again gets the same id, and deleting themselves must not get them past a block."""
    await asyncio.gather(*(unblock(store, player, other) for other in await blocked_by(store, player)))
    if not await players.may_return(store):
        key = store.keys.player(player, "blockers")
        for some in slices(list(await store.redis.call("SMEMBERS", key)), MOST_BLOCKED):
            lists = (store.keys.player(other.decode(), "blocked") for other in some)
            await asyncio.gather(*(store.redis.call("SREM", each, player) for each in lists))
        await store.redis.call("DEL", key)
