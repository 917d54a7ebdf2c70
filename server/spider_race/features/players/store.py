"""A player's finished races, totals and best times, and the deletion of a player."""

from typing import NamedTuple

from msgspec import msgpack
from msgspec.structs import replace

from ...race.kinds import KINDS
from ...store import players
from ...store.store import Store
from ...store.transaction import retried
from .rules import Raced

MOST_RACES = 200
_decoder = msgpack.Decoder(Raced)


class Totals(NamedTuple):
    races: int
    wins: int
    best_ms: int | None


def totals(fields: dict[str, str], suits: int) -> Totals:
    """From the player's hash."""
    best = fields.get(f"best:{suits}")
    return Totals(
        int(fields.get(f"races:{suits}", 0)), int(fields.get(f"wins:{suits}", 0)), int(best) if best else None
    )


def time_counts(fields: dict[str, str], race: Raced) -> bool:
    """Whether this is a win that can be a best time. A ruling in the player's hash has the last word."""
    return bool(int(fields.get(f"counts:{race.code}", race.timed)))


@retried
async def add(store: Store, player: str, race: Raced) -> None:
    """Counts the race once, however often it is called."""
    key, races, entry = store.keys.player(player), store.keys.player(player, "races"), msgpack.encode(race)
    shard, best_field = store.keys.shard_of(player), f"best:{race.suits}"
    ruling = f"counts:{race.code}"
    look = store.transaction(shard).expect(1, "EXISTS", key).expect(None, "LPOS", races, entry)
    found = await look.do("HGET", key, best_field).do("LINDEX", races, MOST_RACES - 1).do("HGET", key, ruling).run()
    if found is None:
        return
    best, oldest, ruled = found
    if oldest and _decoder.decode(oldest).ended_at > race.ended_at:
        return  # it may have been counted, and pushed out since
    change = players.keeping(store, player).expect(None, "LPOS", races, entry)
    change.do("LPUSH", races, entry).do("LTRIM", races, 0, MOST_RACES - 1)
    change.do("HINCRBY", key, f"races:{race.suits}", 1)
    if race.won:
        change.do("HINCRBY", key, f"wins:{race.suits}", 1)
    change.expect(ruled, "HGET", key, ruling)
    if race.timed and ruled != b"0" and (best is None or race.ms < int(best)):
        change.expect(best, "HGET", key, best_field).do("HSET", key, best_field, race.ms)
    await change.commit()


@retried
async def rule_on_time(store: Store, player: str, code: str, suits: int, ms: int, counts: bool) -> None:
    """Says whether a win may be the player's best time, whatever was thought before. It may come before `add`.

    When the best is struck out, the next best is taken from the races that are kept.
    """
    key, best_field = store.keys.player(player), f"best:{suits}"
    fields = await players.read(store, player)
    if not fields:
        return
    best, raced = totals(fields, suits).best_ms, f"races:{suits}"
    change = store.transaction(store.keys.shard_of(player)).expect(1, "EXISTS", key)
    change.expect(best, "HGET", key, best_field).expect(fields.get(raced), "HGET", key, raced)
    change.do("HSET", key, f"counts:{code}", int(counts))
    if counts:
        best = min(best or ms, ms)
    elif best == ms:
        others = (race for race in await recent(store, player) if race.suits == suits and race.code != code)
        best = min((race.ms for race in others if time_counts(fields, race)), default=None)
    await (change.do("HSET", key, best_field, best) if best else change.do("HDEL", key, best_field)).commit()


async def void_race(store: Store, player: str, code: str, why: str) -> None:
    """A match that was rated no longer is, and its time is no best time."""
    races = store.keys.player(player, "races")
    for race in (race for race in await recent(store, player) if race.code == code):
        old, new = msgpack.encode(race), msgpack.encode(replace(race, void=why, before=None, after=None))
        change = store.transaction(store.keys.shard_of(player))
        # By value, as each new race moves the others along.
        await change.do("LINSERT", races, "BEFORE", old, new).do("LREM", races, -1, old).run()
        if race.won:
            await rule_on_time(store, player, code, race.suits, race.ms, counts=False)


@retried
async def drop_lost_practice(store: Store, player: str, code: str) -> None:
    """For a game that ran out of time here while it went on elsewhere, and now counts as that one."""
    key, races = store.keys.player(player), store.keys.player(player, "races")
    for index, race in enumerate(await recent(store, player)):
        if race.code == code and KINDS[race.kind].hands_out and not race.won:
            change, entry = store.transaction(store.keys.shard_of(player)), msgpack.encode(race)
            change.expect(index, "LPOS", races, entry)
            await change.do("LREM", races, 1, entry).do("HINCRBY", key, f"races:{race.suits}", -1).commit()


async def page(store: Store, player: str, offset: int, limit: int) -> tuple[int, list[Raced]]:
    """How many races are kept, and some of them, newest first."""
    key, change = store.keys.player(player, "races"), store.transaction(store.keys.shard_of(player))
    total, entries = await change.do("LLEN", key).do("LRANGE", key, offset, offset + limit - 1).run() or (0, ())
    return total, list(map(_decoder.decode, entries))


async def recent(store: Store, player: str) -> list[Raced]:
    """All that are kept, newest first."""
    return (await page(store, player, 0, MOST_RACES))[1]


async def room_state(store: Store, code: str) -> tuple[bool, bool]:
    """Whether the room is still kept, and whether a series has grown from it."""
    change = store.transaction(store.keys.shard_of(code))
    change.do("EXISTS", store.keys.room(code)).do("EXISTS", store.keys.key(change.shard, "series", code))
    kept, continued = await change.run() or (0, 0)
    return bool(kept), bool(continued)


async def delete_player(store: Store, player: str) -> None:
    """In one step the player is gone, and the clearing up is due."""
    change = store.transaction(store.keys.shard_of(player)).do("DEL", store.keys.player(player, "races"))
    await change.do("DEL", store.keys.player(player)).due("erase", player, 0).run()
