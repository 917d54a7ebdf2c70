"""Rooms' records."""

from .migration import Migration, shard_of


async def rewrite_records(migration: Migration) -> None:
    """Rewriting the rooms"""

    async def rewrite(key: str) -> None:
        old = await migration.call("HGET", key, "record")
        # Format 1 put one byte before the MessagePack, and format 2 two.
        if old and (new := old.removeprefix(b"\x01").removeprefix(b"\x02\xc1")) != old:
            change = migration.store.transaction(shard_of(key)).expect(old, "HGET", key, "record")
            await change.do("HSET", key, "record", new).run()

    await migration.each("room:????????", rewrite)
