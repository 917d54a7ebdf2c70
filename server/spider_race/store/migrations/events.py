"""Events' seasons. Their tables are left as they were announced."""

from msgspec import msgpack

from .. import clock, players
from .migration import Migration, shard_of

_FLAGS = ("over", "sealed", "closed")  # a round had these in place of its stage; the furthest comes first


async def rewrite_seasons(migration: Migration) -> None:
    """Rewriting the events"""
    call, store = migration.call, migration.store
    now = (await clock.read(store)).now

    async def rewrite(key: str) -> None:
        roster = [player.decode() for player in await call("LRANGE", f"{key}:roster", 0, -1)]
        marks = {mark.decode() for mark in await call("SMEMBERS", f"{key}:marks")}
        for number in range(1, int(await call("HGET", key, "season") or 0) + 1):
            record, tally = await call("HMGET", f"{key}:{number}", "record", "tally")
            if record is None or "revised_at" in (event := msgpack.decode(record)):
                continue
            event["revised_at"] = now
            for each in event.get("rounds", ()):
                reached = [flag for flag in _FLAGS if each.pop(flag, False)]
                each["stage"] = reached[0] if reached else "open"
            if "ended_at" in event:
                lines = msgpack.decode(tally).get("lines", ()) if tally else ()
                played = {entrant for entrant, (_, rounds, _) in enumerate(lines) if rounds}
                event["dropped"] = [
                    entrant
                    for entrant, player in enumerate(roster)
                    if f"removed:{player}" in marks or (f"left:{player}" in marks and entrant not in played)
                ]
            change = store.transaction(shard_of(key)).do("HSET", f"{key}:{number}", "record", msgpack.encode(event))
            if "ended_at" not in event:  # its entrants get their notices from now on
                change.due("herald", f"{event['code']}:{number}", 0)
            await change.commit()

        # A player could expire before their table did, and was then shown with no name.
        for gone in set(filter(None, roster)) - (await players.names(store, roster)).keys():
            await store.transaction(migration.keys.shard_of(gone)).due("erase", gone, 0).run()
        # The steward deletes an event that nobody entered, and frees a banned host's place on the public list.
        await store.transaction(shard_of(key)).due("event", key.rpartition(":")[2], 0).run()

    await migration.each("event:????????", rewrite)
