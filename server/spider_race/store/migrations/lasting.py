"""Formats 1 and 2 gave nearly everything an expiry of about a year, by which one wrong clock could empty a site."""

from ..processes import read_clock
from ..store import DAY_MS
from .migration import Migration, shard_of

_GUEST_KEPT_MS, _RACER_KEPT_MS = 14 * DAY_MS, 365 * DAY_MS
_PLAYER = "player:" + "?" * 16


async def keep_players(migration: Migration) -> None:
    """Keeping the players who have something to lose"""
    now, keys = await read_clock(migration.store), migration.keys

    async def keep(key: str) -> None:
        look = migration.store.transaction(shard_of(key)).do("PTTL", key).do("HMGET", key, "raced", "banned")
        for part in ("daily", "events"):
            look.do("EXISTS", f"{key}:{part}")
        left, flags, *entered = await look.commit()
        if left < 0:
            return
        if any(flags) or any(entered) or await migration.call("EXISTS", keys.site("recordings", key[-16:])):
            # Each visit set the expiry anew, so what is left of it tells when the last one was.
            seen = min(now, now + left - (_RACER_KEPT_MS if left > _GUEST_KEPT_MS or any(flags) else _GUEST_KEPT_MS))
            change = migration.store.transaction(shard_of(key)).expect(1, "EXISTS", key)
            await change.do("HSET", key, "raced", 1, "seen", seen).do("PERSIST", key).run()

    async def keep_part(key: str) -> None:
        """What a player who is gone has left behind is cleared up as after a deletion."""
        rest = key.partition("}:player:")[2]
        player = rest[:16]
        if await migration.call("HEXISTS", keys.player(player), "raced"):
            if rest.split(":")[1] in ("races", "signin", "daily", "days", "events", "event"):
                await migration.call("PERSIST", key)
        elif not await migration.call("EXISTS", keys.player(player)):
            await migration.call("ZADD", keys.due(shard_of(key)), 0, f"erase:{player}")

    await migration.each(_PLAYER, keep)
    await migration.each(f"{_PLAYER}:*", keep_part)


async def keep_results(migration: Migration) -> None:
    """Keeping the sign-ins, dailies and events"""
    for pattern in ("account:*", "recovery:*", "daily:*", "event:*"):
        await migration.each(pattern, lambda key: migration.call("PERSIST", key))
