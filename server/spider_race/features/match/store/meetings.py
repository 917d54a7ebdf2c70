"""When two players last had a rated match, at any suit count."""

import asyncio
from collections.abc import Collection, Iterable

from ....store.store import Store
from ....store.transaction import pairs, retried
from ..rules.matching import REPEAT_MS, is_repeat


def _place(store: Store, players: Iterable[str]) -> tuple[str, str]:
    """The pair's shard and key."""
    pair = ":".join(sorted(players))
    shard = store.keys.shard_of(pair)
    return shard, store.keys.key(shard, "met", pair)


async def _read(store: Store, players: Iterable[str]) -> dict[str, int]:
    """When each match began, by its code."""
    flat = await store.redis.call("ZRANGE", _place(store, players)[1], 0, -1, "WITHSCORES")
    return {code: int(began) for code, began in pairs(flat)}


async def met_too_often(store: Store, player: str, others: Collection[str], at: int) -> set[str]:
    """Those against whom another match of the player's would not be rated."""
    found = await asyncio.gather(*(_read(store, (player, other)) for other in others))
    return {other for other, earlier in zip(others, found, strict=True) if is_repeat(earlier.values(), at)}


@retried
async def admit(store: Store, code: str, players: Collection[str], at: int) -> bool:
    """Counts a match that began at that instant, unless it is a repeat. One that is counted stays so."""
    (shard, key), earlier = _place(store, players), await _read(store, players)
    if code in earlier:
        return True
    if is_repeat(earlier.values(), at):
        return False
    change = store.transaction(shard).expect(len(earlier), "ZCARD", key)
    for each, began in earlier.items():
        change.expect(began, "ZSCORE", key, each)
    change.do("ZREMRANGEBYSCORE", key, "-inf", at - 2 * REPEAT_MS).do("ZADD", key, at, code)
    await change.do("PEXPIRE", key, 2 * REPEAT_MS).commit()
    return True


async def take_back(store: Store, code: str, players: Iterable[str]) -> None:
    """For a match that was counted, and then never began."""
    await store.redis.call("ZREM", _place(store, players)[1], code)
