"""What version 1 did not write down, and version 2 worked out only when it was asked for."""

import asyncio
from datetime import UTC, datetime, timedelta

from msgspec import msgpack

from ..keys import SITE
from ..processes import read_clock
from ..store import DAY_MS
from .migration import Migration, shard_of

# The places of fields in a player's stored race, and in a stored rating.
_SUITS, _OPPONENT, _RATING_AFTER, _MATCHES = 2, 13, 16, 2
_ESTABLISHING_MATCHES, _ESTABLISHING_OPPONENTS = 10, 5
_FLAGGED_DAYS, _FLAGGED_A_DAY = 7, 10


async def list_established(migration: Migration) -> None:
    """Listing the established ratings"""
    call, keys = migration.call, migration.keys

    async def see_to(ratings: str, suits: int, player: str, rating: bytes) -> None:
        if not await call("EXISTS", keys.player(player)):  # A rating could outlive its player.
            await call("ZADD", keys.due(keys.shard_of(player)), 0, f"erase:{player}")
            return
        met = set((await call("HGET", f"{ratings}:opponents", player) or b"").decode().split())
        if len(met) < _ESTABLISHING_OPPONENTS:
            races = map(msgpack.decode, await call("LRANGE", keys.player(player, "races"), 0, -1))
            met |= {race[_OPPONENT] for race in races if race[_SUITS] == suits and race[_RATING_AFTER] is not None}
            met.discard(None)
            await call("HSET", f"{ratings}:opponents", player, " ".join(sorted(met)[:_ESTABLISHING_OPPONENTS]))
        enough = len(met) >= _ESTABLISHING_OPPONENTS and msgpack.decode(rating)[_MATCHES] >= _ESTABLISHING_MATCHES
        if enough and (points := await call("ZSCORE", f"{ratings}:board", player)) is not None:
            await call("ZADD", f"{ratings}:established", points, player)
        else:
            await call("ZREM", f"{ratings}:established", player)

    for suits in (1, 2, 4):
        ratings, cursor, done = keys.key(keys.shard_of(f"ratings:{suits}"), "ratings", suits), None, 0
        while cursor != 0:
            cursor, some = await call("HSCAN", ratings, cursor or 0, "COUNT", 200)
            await asyncio.gather(*(see_to(ratings, suits, player.decode(), rating) for player, rating in some.items()))
            migration.report(f"{(done := done + len(some)):,} ratings")
        await call("DEL", f"{ratings}:examined")


async def queue_flagged_wins(migration: Migration) -> None:
    """Queueing the last week's flagged wins for the operator"""
    keys, now = migration.keys, await read_clock(migration.store)
    cases, recent = keys.site("moderation", "cases"), keys.site("moderation", "rounds")
    for days in range(-_FLAGGED_DAYS, 2):  # The site's date may be ahead of UTC's.
        date = datetime.fromtimestamp(now // 1000, UTC).date() + timedelta(days)
        for name in (f"daily:{date}:{suits}" for suits in (1, 2, 4)):
            board = keys.key(keys.shard_of(name), name)
            if not await migration.call("EXISTS", f"{board}:version"):
                continue
            change = migration.store.transaction(SITE).do("ZADD", recent, "NX", now + (days - 2) * DAY_MS, name)
            for player in await migration.call("ZRANGE", f"{board}:flagged", 0, _FLAGGED_A_DAY - 1):
                case = {"player": player.decode(), "opened_at": now, "round": name, "flagged": True}
                change.do("HSETNX", cases, f"{player.decode()}:{name}", msgpack.encode(case)).due("cases", "all", now)
            await change.do("PEXPIRE", recent, 30 * DAY_MS).do("PEXPIRE", cases, 31 * DAY_MS).run()


async def point_at_series(migration: Migration) -> None:
    """Pointing each rematch at its series"""

    async def point(key: str) -> None:
        look = migration.store.transaction(shard_of(key)).do("PTTL", key).do("HVALS", key)
        left, rematches = await look.commit()
        for code in rematches if left > 0 else ():
            pointer = migration.keys.key(shard_of(key), "series_of", code.decode())
            await migration.call("SET", pointer, key.rpartition(":")[2], "PX", left, "NX")

    await migration.each("series:*", point)


async def drop_ended_work(migration: Migration) -> None:
    """Dropping the upkeep that is no longer needed"""
    for kind in ("signin", "idle_ratings", "established", "discard"):
        for shard in migration.keys.shards:
            async for names in migration.store.with_due_work(kind, [shard]):
                if names:
                    await migration.call("ZREM", migration.keys.due(shard), *(f"{kind}:{name}" for name in names))
