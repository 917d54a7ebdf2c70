"""The rooms that await a player: a set of codes in each shard, written in the same step as the room."""

import asyncio

from ..race.room import Room
from .store import Store
from .transaction import Transaction


def note(store: Store, before: Room | None, after: Room | None, kept_ms: int, change: Transaction) -> None:
    """Adds the writes for a room that is made, changed or deleted, and is then kept for `kept_ms`."""
    room = after or before
    assert room is not None
    were, are = before.awaited if before else set(), after.awaited if after else set()
    for player in were - are:
        change.do("SREM", _key(store, change.shard, player), room.code)
    # When a lobby starts, the room is kept for longer, and so must the sets be.
    starting = before and before.phase == "lobby" and room.phase != "lobby"
    for player in are if starting else are - were:
        key = _key(store, change.shard, player)
        change.do("SADD", key, room.code).keep_for(key, kept_ms)


async def codes(store: Store, player: str, most: int) -> list[str]:
    """Some of them may have expired."""
    keys = (_key(store, shard, player) for shard in store.keys.numbered)
    found = await asyncio.gather(*(store.redis.call("SRANDMEMBER", key, most) for key in keys))
    return [code.decode() for of_shard in found for code in of_shard][:most]


def _key(store: Store, shard: str, player: str) -> str:
    return store.keys.key(shard, "awaiting", player)
