"""The lines that a practice room's hints keep to. They are in Redis so that they outlast a reload or a lost link."""

from typing import Literal

from ...game.actions import pack_line, unpack_line
from ...store.store import DAY_MS, Store
from .rules.hints import Plan

# The last hint, or the win that a review found from the position in which the room began.
Kind = Literal["hint", "win"]


def _key(store: Store, kind: Kind, code: str) -> str:
    return store.keys.key(store.keys.shard_of(code), kind, code)


async def read(store: Store, kind: Kind, code: str) -> Plan | None:
    value = await store.redis.call("GET", _key(store, kind, code))
    return Plan(int.from_bytes(value[:4]), unpack_line(value[4:])) if value else None


async def write(store: Store, kind: Kind, code: str, plan: Plan) -> None:
    value = plan.seq.to_bytes(4) + pack_line(plan.actions)
    await store.redis.call("SET", _key(store, kind, code), value, "PX", DAY_MS)
