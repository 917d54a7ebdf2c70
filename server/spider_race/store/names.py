"""What players are called where others see them. A name is stored only in its player's hash."""

import asyncio
from collections.abc import Collection

from ..race.names import BANNED_NAME, DELETED_NAME
from .store import Store


async def shown(store: Store, players: Collection[str], until: int | None = None) -> dict[str, str]:
    """A name for each of these ids, also for one who is banned or deleted. It costs one round trip.

    An account that signs in after a deletion gets its old id. What was over by `until` stays the deleted player's.
    """
    asked = (store.redis.call("HMGET", store.keys.player(player), "name", "banned", "created") for player in players)
    found = {}
    for player, (name, banned, created) in zip(players, await asyncio.gather(*asked), strict=True):
        if name is None or (until is not None and int(created) > until):
            found[player] = DELETED_NAME
        else:
            found[player] = BANNED_NAME if banned else name.decode()
    return found
