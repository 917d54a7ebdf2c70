"""Rooms' records lose their players' names, and all that served to repair those goes."""

import asyncio
import contextlib
import re
from typing import Any

from msgspec import msgpack

from ..archive.files import AT_ONCE, Archive, RaceLost
from ..archive.stubs import Stubs
from ..players import ID
from .migration import Migration, shard_of

Record = dict[str, Any]

ROOMS = "room:????????"
_UNKNOWN = "Recorded player"  # for a ghost whose player cannot be found
_REPAIRS = ("names", "name_in", "unname")  # kinds of due work
_NUMBER = re.compile(r" \((\d+)\)$")


def decoded(old: bytes) -> Record:
    """Format 1 put one byte before the MessagePack, and format 2 two."""
    record: Record = msgpack.decode(old.removeprefix(b"\x01").removeprefix(b"\x02\xc1"))
    return record


def is_old(record: bytes | None) -> bool:
    return record is not None and record[0] in (1, 2)


def without_names(record: Record) -> Record:
    for seat in record.get("players", ()):
        if seat.get("kind") == "ghost" and seat.get("source", {}).get("player", "ghost") == "ghost":
            seat["name"] = _UNKNOWN
        elif seat.get("kind") != "bot":
            del seat["name"]
        else:
            seat["name"] = _NUMBER.sub("", seat["name"])
    if "tally" in record:
        # Namesakes are now numbered by their order in the tally, so this keeps the numbers that they had.
        lines = sorted(
            record["tally"], key=lambda line: int(found[1]) if (found := _NUMBER.search(line["name"])) else 1
        )
        record["tally"] = [{"player": line["player"], "points": line["points"]} for line in lines]
    return record


def copied_ghost(record: Record) -> Record | None:
    """The seat of a ghost from version 1, which copied a game and a name and did not note whose they were."""
    ghosts = (seat for seat in record.get("players", ()) if seat.get("kind") == "ghost")
    return next((seat for seat in ghosts if "source" not in seat), None)


async def rewrite_records(migration: Migration) -> None:
    """Taking the names out of the rooms"""
    with_copies: dict[str, Record] = {}

    async def rewrite(key: str) -> None:
        if is_old(old := await migration.call("HGET", key, "record")):
            if copied_ghost(record := decoded(old)):
                with_copies[key] = record
            else:
                await _write(migration, key, record)

    await migration.each(ROOMS, rewrite)
    if with_copies:
        await _trace_ghosts(migration, with_copies)
    for key, record in with_copies.items():
        await _write(migration, key, record)


async def _trace_ghosts(migration: Migration, with_copies: dict[str, Record]) -> None:
    """Gives each copied ghost its source. A log has the millisecond of each action, so no other game equals it."""
    by_log: dict[bytes, list[Record]] = {}
    for key, record in with_copies.items():
        if (ghost := copied_ghost(record)) and (log := await migration.call("GET", f"{key}:{ghost['player']}")):
            by_log.setdefault(log, []).append(ghost)

    def compare(code: str, player: str, log: bytes) -> None:
        for ghost in by_log.get(log, ()):
            ghost["source"] = {"code": code, "player": player}

    async def in_redis(key: str) -> None:
        code, player = key.split(":")[-2:]
        compare(code, player, await migration.call("GET", key))

    async def in_archive(key: str) -> None:
        if filed := await Stubs(migration.store).filed(key.rpartition(":")[2]):
            async with at_once:
                with contextlib.suppress(RaceLost):
                    logs = race.logs if (race := await archive.get(filed)) else {}
                    for player in filter(ID.fullmatch, logs):
                        compare(filed.code, player, logs[player])

    archive, at_once = Archive(migration.store, migration.settings.archive), asyncio.Semaphore(AT_ONCE)
    await migration.each(f"{ROOMS}:{'[0-9a-f]' * 16}", in_redis)
    await migration.each(ROOMS, in_archive)


async def _write(migration: Migration, key: str, record: Record) -> None:
    """The room also joins the rooms that await its players, in the same step."""
    shard, kept_ms = shard_of(key), await migration.call("PTTL", key)
    awaited = [
        seat["player"]
        for seat in record.get("players", ())
        if seat.get("status", "waiting") in ("waiting", "racing") and seat.get("kind") not in ("bot", "ghost")
    ]
    if "organiser" in record and record.get("phase") != "finished":
        awaited.append(record["organiser"]["player"])
    change = migration.store.transaction(shard).expect(1, "EXISTS", key)
    for player in awaited:
        index = migration.keys.key(shard, "awaiting", player)
        change.do("SADD", index, record["code"]).keep_for(index, kept_ms)
    await change.do("HSET", key, "record", msgpack.encode(without_names(record))).do("HDEL", key, "day").run()


async def drop_repairs(migration: Migration) -> None:
    """Removing the lists of rooms that held a name"""
    for pattern in ("naming:*", "player:*:erasing"):
        await migration.each(pattern, lambda key: migration.call("DEL", key))
    for shard in migration.keys.shards:
        for kind in _REPAIRS:
            async for names in migration.store.with_due_work(kind, [shard]):
                if names:
                    await migration.call("ZREM", migration.keys.due(shard), *(f"{kind}:{name}" for name in names))
