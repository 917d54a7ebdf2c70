"""How far each message has come. Its text is never stored, so a rename, ban or deletion reaches the next try."""

from msgspec import Struct, msgpack

from ...store.store import Store
from .tries import STALE_MS


class Delivery(Struct, frozen=True):
    tries: int
    next_at: int | None  # None once it is delivered, or given up


async def read(store: Store, message_id: str) -> Delivery | None:
    found = await store.redis.call("GET", store.keys.site("webhook", message_id))
    return msgpack.decode(found, type=Delivery) if found else None


async def write(store: Store, message_id: str, delivery: Delivery) -> None:
    """The key outlasts the time in which the message may be sent."""
    await store.redis.call("SET", store.keys.site("webhook", message_id), msgpack.encode(delivery), "PX", 2 * STALE_MS)
