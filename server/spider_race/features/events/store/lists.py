"""The events of a player, those of a club, and the public ones. Each is a sorted set of codes, by when they end.

A code is listed before the event names the player, so a list may hold too much but never too little.
"""

import zlib

from ....game.refusal import Refusal
from ....store import players
from ....store.keys import SITE
from ....store.store import DAY_MS, Store
from ....store.transaction import pairs
from ..rules.event import Event

MOST_A_YEAR = 1000  # of one player's
MOST_OF_A_CLUB = 500
# How many public events that have not ended there can be: in all, of one host, and from one address.
MOST_PUBLIC, HOSTS_SHARE, ADDRESSES_SHARE = 200, 10, 30


def _of_player(store: Store, player: str) -> str:
    return store.keys.player(player, "events")


async def add_to_player(store: Store, player: str, event: Event, now: int) -> None:
    """The player lasts from now on, since the event is about to show their name."""
    key, look = _of_player(store, player), store.transaction(store.keys.shard_of(player))
    recent, listed = await look.do("ZCOUNT", key, now - 365 * DAY_MS, "+inf").do("ZSCORE", key, event.code).commit()
    if recent >= MOST_A_YEAR and not listed:
        raise Refusal("not_allowed", f"A player can host or enter {MOST_A_YEAR} events in a year.")
    await players.keeping(store, player).do("ZADD", key, event.ends_at, event.code).run()


async def move_for_player(store: Store, player: str, event: Event) -> None:
    await store.redis.call("ZADD", _of_player(store, player), "XX", event.ends_at, event.code)


async def remove_from_player(store: Store, player: str, code: str) -> None:
    await store.redis.call("ZREM", _of_player(store, player), code)


async def remove_everywhere(store: Store, event: Event) -> None:
    """From all lists but its entrants' own."""
    await remove_public(store, event.code)
    if event.host:
        await remove_from_player(store, event.host, event.code)
    if event.plan.club:
        await store.redis.call("ZREM", _of_club(store, event.plan.club), event.code)


async def of_player(store: Store, player: str, most: int | None = None) -> list[str]:
    """The one that ends last comes first."""
    last = -1 if most is None else most - 1
    return [code.decode() for code in await store.redis.call("ZRANGE", _of_player(store, player), 0, last, "REV")]


async def forget_player(store: Store, player: str) -> None:
    await store.redis.call("DEL", _of_player(store, player))


def _of_club(store: Store, club: str) -> str:
    return store.keys.club(club, "events")


async def add_to_club(store: Store, club: str, event: Event) -> None:
    key = _of_club(store, club)
    if event.season == 1 and await store.redis.call("ZCARD", key) >= MOST_OF_A_CLUB:
        raise Refusal("not_allowed", f"A club can have {MOST_OF_A_CLUB} events. Begin a new season of one instead.")
    await store.redis.call("ZADD", key, event.ends_at, event.code)


async def of_club(store: Store, club: str) -> list[str]:
    return [code.decode() for code in await store.redis.call("ZRANGE", _of_club(store, club), 0, -1, "REV")]


async def forget_club(store: Store, club: str) -> None:
    await store.redis.call("DEL", _of_club(store, club))


async def add_public(store: Store, event: Event, address: str | None, until: int, now: int) -> None:
    """Takes a place on the public list, or refuses. With no `address`, it counts towards no address's share.

    The place is taken first and the shares are counted in the same step, so requests that come at once cannot all fit.
    """
    key, holders = store.keys.site("events"), store.keys.site("events", "holders")
    host, origin = _mark(event.host), _mark(address)
    change = store.transaction(SITE).do("ZADD", key, until, event.code).do("HSET", holders, event.code, host + origin)
    change.do("ZREMRANGEBYSCORE", key, "-inf", now - DAY_MS).do("ZREMRANGEBYRANK", key, 0, -2 * MOST_PUBLIC - 1)
    *_, unfinished, held = await change.do("ZRANGE", key, now, "+inf", "BYSCORE").do("HGETALL", holders).commit()
    marks = {code: both.decode() for code, both in pairs(held)}
    counted = [marks.pop(code.decode(), "") for code in unfinished]
    if marks:
        await store.redis.call("HDEL", holders, *marks)

    if len(counted) > MOST_PUBLIC:
        why = f"This site lists its {MOST_PUBLIC} events already."
    elif sum(each.startswith(host) for each in counted) > HOSTS_SHARE:
        why = f"A host can list {HOSTS_SHARE} events at a time."
    elif address and sum(each.endswith(origin) for each in counted) > ADDRESSES_SHARE:
        why = f"An address can list {ADDRESSES_SHARE} events at a time."
    else:
        return
    await remove_public(store, event.code)
    raise Refusal("not_allowed", f"{why} Leave out `public`, and share the link.", field="public")


def _mark(holder: str | None) -> str:
    """Enough to tell the list's few holders apart, and far too little to find an address or a player by."""
    return f"{zlib.crc32(holder.encode()) & 0xFFFF:04x}" if holder else "----"


async def move_public(store: Store, event: Event) -> bool:
    """False if the event is not on the list."""
    key = store.keys.site("events")
    change = store.transaction(SITE).do("ZADD", key, "XX", event.ends_at, event.code).do("ZSCORE", key, event.code)
    return bool((await change.commit())[1])


async def remove_public(store: Store, code: str) -> None:
    change = store.transaction(SITE).do("ZREM", store.keys.site("events"), code)
    await change.do("HDEL", store.keys.site("events", "holders"), code).run()


async def public(store: Store, now: int) -> list[str]:
    """Those that are yet to end, or ended within a day."""
    found = await store.redis.call("ZRANGE", store.keys.site("events"), now - DAY_MS, "+inf", "BYSCORE")
    return [code.decode() for code in found]
