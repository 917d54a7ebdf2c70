"""A player's own record: who they are, when they were last here, and whether they last.

A new player is a guest whose hash expires. Once `keep` has been called, the hash has the field `raced` and no expiry,
so that no clock can take it.
"""

import asyncio
import re
import secrets
from collections import defaultdict
from collections.abc import AsyncGenerator, Iterable
from typing import NamedTuple

from ..game.refusal import Refusal
from ..race.room import Player
from . import tokens
from .store import DAY_MS, Store
from .transaction import Transaction, retried

GUEST_KEPT_MS = 14 * DAY_MS
SEEN_EVERY_MS = DAY_MS  # A visit is written down at most this often, so a crowd that reconnects at once only reads.
TOPIC = "player"  # announces the id of a player whose open connections may be out of date

ID = re.compile(r"[0-9a-f]{16}", re.ASCII)


class Named(NamedTuple):
    name: str
    bot: bool
    banned: bool


def changing(store: Store, player: str) -> tuple[Transaction, str]:
    """An empty change in the player's shard, and the key of their hash."""
    return store.transaction(store.keys.shard_of(player)), store.keys.player(player)


def banned() -> Refusal:
    return Refusal("banned", "The operator of this site has banned this player.")


def _creating(store: Store, player: Player, now: int) -> tuple[Transaction, str]:
    change, key = changing(store, player.id)
    change.expect(0, "EXISTS", key)
    change.do("HSET", key, "name", player.name, "bot", int(player.bot), "created", now, "seen", now)
    return change.do("PEXPIRE", key, GUEST_KEPT_MS), key


async def create(store: Store, name: str, bot: bool, now: int) -> tuple[Player, str]:
    player = Player(secrets.token_hex(8), name, bot)
    (change, key), token = _creating(store, player, now), tokens.new(player.id)
    await change.do("HSET", key, tokens.field(token), now).commit()
    return player, token


@retried
async def get_or_create(store: Store, player: str, name: str, now: int) -> Player:
    """For an id, of 16 hex digits, that is decided elsewhere. `name` is only for a player who is new."""
    assert ID.fullmatch(player)
    if known := await _admit(store, player, "name", now):
        return known
    await _creating(store, Player(player, name), now)[0].commit()
    return Player(player, name)


async def by_token(store: Store, token: str, visit_at: int = 0) -> Player:
    """The token's player. With `visit_at`, this counts as a visit of theirs."""
    player = tokens.owner(token)
    if known := player and await _admit(store, player, tokens.field(token), visit_at):
        return known
    raise tokens.unknown()


async def _admit(store: Store, player: str, needed_field: str, now: int) -> Player | None:
    fields = (needed_field, "name", "bot", "banned", "seen")
    needed, name, bot, is_banned, seen = await store.redis.call("HMGET", store.keys.player(player), *fields)
    if needed is None:
        return None
    if is_banned:
        raise banned()
    if now - int(seen or 0) > SEEN_EVERY_MS:
        await note_visit(store, player, now)
    return Player(player, name.decode(), bot == b"1")


@retried
async def note_visit(store: Store, player: str, now: int) -> None:
    """Also gives a guest their full time again. A clock that is behind never makes the last visit earlier."""
    change, key = changing(store, player)
    name, seen, lasts = await store.redis.call("HMGET", key, "name", "seen", "raced")
    if name is None or now <= int(seen or 0):
        return
    change.expect(1, "EXISTS", key).expect(lasts, "HGET", key, "raced").do("HSET", key, "seen", now)
    await (change if lasts else change.do("PEXPIRE", key, GUEST_KEPT_MS)).commit()


def keeping(store: Store, player: str) -> Transaction:
    """As `keep`, for a caller who has more to write in the same step. It fails if there is no such player."""
    change, key = changing(store, player)
    return change.expect(1, "EXISTS", key).do("HSET", key, "raced", 1).do("PERSIST", key)


async def keep(store: Store, player: str) -> None:
    """Makes the player last until someone deletes them. Call it before storing anything lasting that names them."""
    await keeping(store, player).run()


async def may_return(store: Store) -> bool:
    """Whether the site has had accounts. A deleted member can then sign in again, and gets the id that they had."""
    return bool(await store.redis.call("EXISTS", store.keys.site("accounts")))


async def read(store: Store, player: str) -> dict[str, str]:
    """The whole hash, which is empty if there is no such player."""
    found = await store.redis.call("HGETALL", store.keys.player(player))
    return {field.decode(): value.decode() for field, value in found.items()}


async def names(store: Store, ids: Iterable[str]) -> dict[str, Named]:
    """Leaves out those who are deleted or have expired. It costs one round trip for each shard, all at once."""
    by_shard = defaultdict(list)
    for player in set(ids):
        by_shard[store.keys.shard_of(player)].append(player)

    async def of_shard(shard: str, some: list[str]) -> dict[str, Named]:
        change = store.transaction(shard)
        for player in some:
            change.do("HMGET", store.keys.player(player), "name", "bot", "banned")
        rows = zip(some, await change.run() or (), strict=True)
        return {player: Named(name.decode(), bot == b"1", bool(ban)) for player, (name, bot, ban) in rows if name}

    parts = await asyncio.gather(*(of_shard(shard, some) for shard, some in by_shard.items()))
    return {player: found for part in parts for player, found in part.items()}


async def named(store: Store, player: str) -> Named | None:
    return (await names(store, [player])).get(player)


async def welcome(store: Store, ids: Iterable[str]) -> set[str]:
    """Those who are neither banned nor deleted."""
    return {player for player, found in (await names(store, ids)).items() if not found.banned}


async def is_welcome(store: Store, player: str) -> bool:
    return player in await welcome(store, [player])


async def everyone(store: Store) -> AsyncGenerator[list[str]]:
    """Ids, some at a time, and some perhaps twice. No index is kept, so this goes through all of Redis's keys."""
    async for keys in store.redis.scan(store.keys.key("*", "player", "?" * 16), 1000):
        yield [key[-16:].decode() for key in keys]


async def update(store: Store, player: str, **fields: str | int) -> bool:
    """False if there is no such player."""
    change, key = changing(store, player)
    change.expect(1, "EXISTS", key).do("HSET", key, *(part for pair in fields.items() for part in pair))
    if fields.get("bot"):
        change.due("listing", player, 0)
    if "name_locked" in fields:
        change.due("renamed", player, 0)
    return await change.run() is not None


@retried
async def rename(store: Store, player: str, name: str, follow_at: int, by_site: bool = False) -> None:
    """A name that the operator has locked is not changed, nor one from the site's accounts except `by_site`."""
    change, key = changing(store, player)
    old, locked, from_site = await store.redis.call("HMGET", key, "name", "name_locked", "name_from_site")
    if old is None or old.decode() == name:
        return
    if locked == b"1":
        raise Refusal("name_locked", "The operator of this site has set your name, and you cannot change it.")
    if from_site == b"1" and not by_site:
        raise Refusal("name_locked", "Your name comes from your account on this site. Change it there.")
    change.expect(1, "EXISTS", key).expect(locked, "HGET", key, "name_locked")
    await change.do("HSET", key, "name", name).due("renamed", player, follow_at).commit()


async def ban(store: Store, player: str, is_banned: bool) -> bool:
    """False if there is no such player. What follows from it is due in the same step."""
    change, key = keeping(store, player), store.keys.player(player)
    change.due("listing", player, 0).due("renamed", player, 0)
    if is_banned:
        change.do("HSET", key, "banned", 1)
    else:
        change.do("HDEL", key, "banned")
    return await change.run() is not None
