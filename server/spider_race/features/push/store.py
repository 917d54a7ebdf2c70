"""Devices, what waits to be pushed to each, and the site's key.

A device is a field of its player's hash, so it ends in the same step as its token or its player.
"""

from collections.abc import Callable, Sequence

from msgspec import json

from ...store import players, tokens
from ...store.keys import SITE
from ...store.store import Store
from ...store.transaction import Transaction, retried
from ..sender import STALE_MS
from .rules import GATHERING_MS, Device

DUE = "push"

_decoder = json.Decoder(Device)


def devices_in(fields: dict[str, str]) -> dict[str, Device]:
    """By the names of their fields."""
    names = map(tokens.push_field, tokens.among(fields))
    return {name: _decoder.decode(fields[name]) for name in names if name in fields}


@retried
async def subscribe(store: Store, player: str, token: str, make: Callable[[Device | None], Device]) -> Device:
    """`make` takes what the token had. A browser that has come back with a new token is still only one device."""
    fields, own = await players.read(store, player), tokens.field(token)
    if own not in fields:
        raise tokens.unknown()
    (change, key), name, known = players.changing(store, player), tokens.push_field(own), devices_in(fields)
    device = make(known.get(name))
    change.expect(1, "HEXISTS", key, own).expect(fields.get(name), "HGET", key, name)
    change.do("HSET", key, name, json.encode(device))
    for twin in (other for other, it in known.items() if other != name and it.endpoint == device.endpoint):
        change.do("HDEL", key, twin)
    await change.commit()
    return device


async def unsubscribe(store: Store, player: str, token: str) -> None:
    await store.redis.call("HDEL", store.keys.player(player), tokens.push_field(tokens.field(token)))


@retried
async def revise(store: Store, player: str, name: str, revised: Callable[[Device], Device | None]) -> None:
    """None drops the device."""
    change, key = players.changing(store, player)
    if stored := await store.redis.call("HGET", key, name):
        device = revised(_decoder.decode(stored))
        change.expect(stored, "HGET", key, name)
        await (change.do("HSET", key, name, json.encode(device)) if device else change.do("HDEL", key, name)).commit()


def _waiting(store: Store, player: str) -> str:
    """A hash from `DEVICE TOPIC` to when that notice was made."""
    return store.keys.player(player, "push")


def add_waiting(store: Store, change: Transaction, player: str, device: str, topic: str, now: int) -> None:
    key = _waiting(store, player)
    change.do("HSET", key, f"{device} {topic}", now).do("PEXPIRE", key, STALE_MS)
    change.due(DUE, f"{player}:{device}", now + GATHERING_MS)


async def waiting(store: Store, player: str, device: str) -> dict[str, int]:
    """By topic."""
    found = await store.redis.call("HGETALL", _waiting(store, player))
    own = f"{device} ".encode()
    return {field.removeprefix(own).decode(): int(at) for field, at in found.items() if field.startswith(own)}


async def end_waiting(store: Store, player: str, device: str, done: Sequence[tuple[str, int]]) -> None:
    """A newer notice on one of the topics goes on waiting."""
    key = _waiting(store, player)
    for topic, at in done:
        change, field = store.transaction(store.keys.shard_of(player)), f"{device} {topic}"
        await change.expect(at, "HGET", key, field).do("HDEL", key, field).run()


async def call_off(store: Store, player: str) -> None:
    await store.redis.call("DEL", _waiting(store, player))


async def site_key(store: Store, make: Callable[[], int]) -> int:
    """The first to ask makes it."""
    key = store.keys.site("push_key")
    if (found := await store.redis.call("GET", key)) is None:
        _, found = await store.transaction(SITE).do("SET", key, make(), "NX").do("GET", key).commit()
    return int(found)
