"""Which events a player has to do with, and which are public. Each is a sorted set of codes, by when they end.

A code is listed before the event names the player, so a list may hold too much but never too little.
"""

from ....game.refusal import Refusal
from ....store import players
from ....store.keys import SITE
from ....store.store import DAY_MS, Store
from ...rounds.rules import KEPT_DAYS
from ..rules.event import Event

MOST_OF_A_PLAYER = 1000
MOST_PUBLIC = 200

_PLAYERS_KEPT_MS = (KEPT_DAYS + 30) * DAY_MS  # outlasts a table, also when a tournament has run late


def _of_player(store: Store, player: str) -> str:
    return store.keys.player(player, "events")


async def _add(store: Store, shard: str, key: str, event: Event, kept_ms: int, now: int) -> None:
    change = store.transaction(shard).do("ZADD", key, event.ends_at, event.code)
    left = max(event.ends_at - now, 0) + kept_ms
    await change.do("PEXPIRE", key, left, "NX").do("PEXPIRE", key, left, "GT").run()


async def _is_full(store: Store, shard: str, key: str, event: Event, most: int, ended_before: int) -> bool:
    look = store.transaction(shard).do("ZREMRANGEBYSCORE", key, "-inf", ended_before)
    _, count, listed = await look.do("ZCARD", key).do("ZSCORE", key, event.code).commit()
    return count >= most and not listed


async def add_to_player(store: Store, player: str, event: Event, now: int) -> None:
    shard, key = store.keys.shard_of(player), _of_player(store, player)
    if await _is_full(store, shard, key, event, MOST_OF_A_PLAYER, now - _PLAYERS_KEPT_MS):
        raise Refusal("not_allowed", f"A player can host or enter {MOST_OF_A_PLAYER} events in a year.")
    await renew_for_player(store, player, event, now)
    await players.keep(store, player)


async def renew_for_player(store: Store, player: str, event: Event, now: int) -> None:
    await _add(store, store.keys.shard_of(player), _of_player(store, player), event, _PLAYERS_KEPT_MS, now)


async def of_player(store: Store, player: str, most: int = MOST_OF_A_PLAYER) -> list[str]:
    """The one that ends last comes first."""
    return [code.decode() for code in await store.redis.call("ZRANGE", _of_player(store, player), 0, most - 1, "REV")]


async def forget_player(store: Store, player: str) -> None:
    await store.redis.call("DEL", _of_player(store, player))


async def add_public(store: Store, event: Event, now: int) -> None:
    if await _is_full(store, SITE, store.keys.site("events"), event, MOST_PUBLIC, now - DAY_MS):
        why = f"This site lists its {MOST_PUBLIC} events already. Leave out `public`, and share the link."
        raise Refusal("not_allowed", why, field="public")
    await _add(store, SITE, store.keys.site("events"), event, DAY_MS, now)


async def move_public(store: Store, event: Event) -> None:
    await store.redis.call("ZADD", store.keys.site("events"), "XX", event.ends_at, event.code)


async def public(store: Store, now: int) -> list[str]:
    """Those that are yet to end, or ended within a day."""
    found = await store.redis.call("ZRANGE", store.keys.site("events"), now - DAY_MS, "+inf", "BYSCORE")
    return [code.decode() for code in found]
