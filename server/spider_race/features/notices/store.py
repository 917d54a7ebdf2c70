"""A player's notices: one hash by topic, in their shard, which expires with the last of them."""

from msgspec import msgpack
from msgspec.structs import replace

from ...race.notice import Notice
from ...store.store import Store
from ...store.transaction import Transaction
from . import rules
from .rules import Kept, State

Held = dict[str, Kept]  # by topic

_decoder = msgpack.Decoder(Kept)


def _key(store: Store, player: str) -> str:
    return store.keys.player(player, "notices")


async def read(store: Store, player: str) -> Held:
    found = map(_decoder.decode, await store.redis.call("HVALS", _key(store, player)))
    return {kept.notice.topic: kept for kept in found}


def adding(store: Store, player: str, held: Held, notice: Notice, now: int) -> Transaction:
    """Fails if the player is gone, or the topic has changed since `held` was read."""
    key, change = _key(store, player), store.transaction(store.keys.shard_of(player))
    old = held.get(notice.topic)
    change.expect(1, "EXISTS", store.keys.player(player))
    change.expect(msgpack.encode(old) if old else None, "HGET", key, notice.topic)
    change.do("HSET", key, notice.topic, msgpack.encode(Kept(notice)))
    others = [kept for kept in held.values() if kept is not old]
    for topic in rules.making_way(others, now):
        change.expect(msgpack.encode(held[topic]), "HGET", key, topic).do("HDEL", key, topic)
    return change.keep_for(key, notice.until - now)


def marking(store: Store, player: str, some: list[Kept], state: State) -> Transaction:
    key, change = _key(store, player), store.transaction(store.keys.shard_of(player))
    for kept in some:
        change.expect(msgpack.encode(kept), "HGET", key, kept.notice.topic)
        change.do("HSET", key, kept.notice.topic, msgpack.encode(replace(kept, state=state)))
    return change


async def forget(store: Store, player: str) -> None:
    await store.redis.call("DEL", _key(store, player))
