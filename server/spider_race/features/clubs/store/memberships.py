"""Which clubs a player is in, and has ever been in. The club's own list of members decides.

A code is listed here before the club names the player, so these lists may hold too much but never too little.
"""

from ....game.refusal import Refusal
from ....store import players
from ....store.store import Store
from ....store.transaction import retried
from ..rules.club import MOST_CLUBS
from . import clubs

_JOINING_MS = 60_000  # a younger code may be that of a join which is still under way


def _key(store: Store, player: str, *parts: str) -> str:
    return store.keys.player(player, "clubs", *parts)


async def current(store: Store, player: str) -> list[str]:
    """The oldest first."""
    return [code.decode() for code in await store.redis.call("ZRANGE", _key(store, player), 0, -1)]


async def ever(store: Store, player: str) -> list[str]:
    return sorted(code.decode() for code in await store.redis.call("SMEMBERS", _key(store, player, "ever")))


@retried
async def add(store: Store, player: str, code: str, now: int) -> None:
    """Takes one of the player's places, or refuses. They last from now on, since the club is about to name them."""
    key, codes = _key(store, player), await current(store, player)
    if len(codes) >= MOST_CLUBS:
        for old in await store.redis.call("ZRANGE", key, "-inf", now - _JOINING_MS, "BYSCORE"):
            await settle(store, player, old.decode(), now)
        codes = await current(store, player)
    if len(codes) >= MOST_CLUBS and code not in codes:
        raise Refusal("too_many_clubs", f"A player can be in {MOST_CLUBS} clubs. Leave one first.")
    if await players.named(store, player) is None:
        raise Refusal("no_such_player", "This player has been deleted.")
    change = players.keeping(store, player).expect(len(codes), "ZCARD", key)
    await change.do("ZADD", key, now, code).do("SADD", _key(store, player, "ever"), code).commit()


async def settle(store: Store, player: str, code: str, now: int) -> None:
    """Brings the list into line with the club. It looks again after a write, as they may come or go meanwhile."""
    written, key = None, _key(store, player)
    while (is_member := await clubs.has_member(store, code, player)) != written:
        await store.redis.call(*(("ZADD", key, "NX", now, code) if is_member else ("ZREM", key, code)))
        written = is_member


async def forget(store: Store, player: str) -> None:
    change, _ = players.changing(store, player)
    await change.do("DEL", _key(store, player)).do("DEL", _key(store, player, "ever")).commit()
