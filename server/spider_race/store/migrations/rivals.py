"""Scores begin from the players' histories, which reach further back than the rooms and need no archive."""

import asyncio
from collections import defaultdict

from msgspec import msgpack

from .migration import Migration, shard_of

# The places of fields in a player's stored race.
_CODE, _KIND, _ENDED_AT, _PLACE, _OPPONENT, _VOID = 0, 1, 3, 6, 13, 14
_LAST_RESULTS = 10
_SPARE_MS = 8 * 86_400_000


async def gather_meetings(migration: Migration) -> None:
    """Finding who has raced whom"""
    call, keys = migration.call, migration.keys

    async def gather(key: str) -> None:
        player = key.split(":")[-2]
        for race in map(msgpack.decode, await call("LRANGE", key, 0, -1)):
            if (other := race[_OPPONENT]) and race[_VOID] not in ("no_show", "operator"):
                pair, at = ":".join(sorted((player, other))), race[_ENDED_AT]
                name = f"{min(player, other)}@{at}" if race[_KIND] == "recorded" else race[_CODE]
                line = msgpack.encode((name, at, race[_CODE], player, race[_PLACE]))
                await call("SADD", keys.key(keys.shard_of(pair), "meetings", pair), line)

    await migration.each("player:*:races", gather)


async def begin_scores(migration: Migration) -> None:
    """Adding up the rivals' scores"""
    call, keys = migration.call, migration.keys

    async def add_up(key: str) -> None:
        first, second = pair = key.split(":")[-2:]
        since = await asyncio.gather(*(call("HGET", keys.player(player), "created") for player in pair))
        places, codes = defaultdict[tuple[int, str], dict[str, int]](dict), {}
        for name, at, code, player, place in map(msgpack.decode, await call("SMEMBERS", key)):
            if all(created and int(created) <= at for created in since):  # Otherwise one has been deleted.
                places[at, name][player], codes[name] = place, code
        results = sorted(((*race, _outcome(first, second, known)) for race, known in places.items()), reverse=True)
        change = migration.store.transaction(shard_of(key))
        if results:
            for player, other in (pair, pair[::-1]):
                await call("ZADD", keys.player(player, "rivals"), "GT", results[0][0], other)
            counts = ([result[2] for result in results].count(outcome) for outcome in ("won", "lost", "drawn"))
            score = msgpack.encode((*counts, results[:_LAST_RESULTS]))
            change.do("SET", keys.key(change.shard, "score", *pair), score, "NX")
        for _, name, outcome in results:  # A race whose room is kept may yet be settled again, or voided.
            if (kept_ms := await call("PTTL", keys.room(codes[name]))) > 0:
                change.do("SET", keys.key(change.shard, "scored", name), outcome, "PX", kept_ms + _SPARE_MS, "NX")
        await change.do("DEL", key).run()

    await migration.each("meetings:*", add_up)


def _outcome(first: str, second: str, places: dict[str, int]) -> str:
    """A history holds its last 200 races, so one of the two may have lost this one. The other's place then tells."""
    own = places.get(first) or 3 - places[second]
    theirs = places.get(second) or 3 - own
    return "won" if own < theirs else "lost" if own > theirs else "drawn"
