"""The archive's files lose their players' names. Each is written anew, and the old ones go last of all."""

import asyncio
import logging

from msgspec import msgpack

from .. import restarts
from ..archive.files import AT_ONCE, DIGEST_LENGTH, Archive, Filed, Home, Race, read
from ..archive.stubs import Fields, Stubs, stamp_of
from ..keys import SITE
from ..processes import read_clock
from .migration import Migration, shard_of
from .rooms import ROOMS, copied_ghost, decoded, without_names

logger = logging.getLogger(__name__)


async def rewrite_files(migration: Migration) -> None:
    """Taking the names out of the archived races"""
    store, at_once = migration.store, asyncio.Semaphore(AT_ONCE)
    archive, stubs, now = Archive(store, migration.settings.archive), Stubs(store), await read_clock(store)
    home = await archive.checked_home()

    async def rewrite(key: str) -> None:
        """A stub had `@VERSION` as its stamp, and the day in a field of its own."""
        stamp, day = await migration.call("HMGET", key, "stamp", "day")
        if not (day and stamp.startswith(b"@")):
            return
        filed = Filed(key.rpartition(":")[2], int(day), stamp[1:].decode())
        async with at_once:
            race = await archive.in_thread(_read_old, home, filed) if home else None
            if race and copied_ghost(decoded(race.record)):  # The rooms' step will find out whose game that is.
                await stubs.bring_back(filed.code, stamp.decode(), _fields(race), race.logs)
                return
            if race:  # Otherwise the race was lost, and its stub goes on naming a file that is not there.
                race.record = msgpack.encode(without_names(decoded(race.record)))
                filed = await archive.put(filed.code, await stubs.last_day(filed.code, now), race)
        change = store.transaction(shard_of(key)).expect(stamp, "HGET", key, "stamp")
        await change.do("HSET", key, "stamp", stamp_of(filed)).do("HDEL", key, "day").run()

    await migration.each(ROOMS, rewrite)


def _read_old(home: Home, filed: Filed) -> Race | None:
    """A change replaced a race's file by one with a higher version, which a restored Redis does not know of."""
    if race := read(home.place, filed.path(home)):
        return race
    names = (name.removeprefix(f"{filed.code}.") for name in home.place.names(filed.folder(home)))
    newest = max((int(name) for name in names if name.isdigit() and len(name) < DIGEST_LENGTH), default=0)
    return read(home.place, filed._replace(digest=str(newest)).path(home)) if newest > int(filed.digest) else None


def _fields(race: Race) -> Fields:
    record = decoded(race.record)
    players = " ".join(seat["player"] for seat in record["players"])
    return {"record": race.record, "stamp": f"{record['version']}:{record['changed_at']}", "players": players}


async def remove_old_files(migration: Migration) -> None:
    """Removing the archive's old files"""
    archive = Archive(migration.store, migration.settings.archive)
    if (home := await archive.checked_home()) is None:
        return
    await migration.store.transaction(SITE).due("archive_sweep", "all", 0).run()
    if await _may_be_a_copy(migration):
        logger.warning(
            "The archive's old files are left, as a snapshot or another copy of this store may need them. They hold "
            "players' names until they expire. CHANGELOG.md says how to remove them sooner."
        )
        return
    for day in await archive.days(home):
        async for paths in archive.paths(home, day):
            await archive.remove(home, [path for path in paths if len(path.rpartition(".")[2]) != DIGEST_LENGTH])
            migration.report(f"the days before {day}")


async def _may_be_a_copy(migration: Migration) -> bool:
    """It came from a backup, or is in another run of Redis than the older servers last saw.

    A private Redis always is. Nothing tells its data folder from a copy, and its snapshot needs the old files too.
    """
    if await restarts.restored(migration.store) not in (None, restarts.UNUSED):
        return True
    nodes = (await migration.store.redis.call_each("INFO", "server")).values()
    known = (await migration.call("GET", migration.keys.site("runs")) or b"").decode().split()
    return not any(str(info.get("run_id")) in known for info in nodes)
