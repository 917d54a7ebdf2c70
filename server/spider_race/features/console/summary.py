"""The day at a glance."""

import asyncio
from collections import defaultdict
from typing import Literal

from msgspec import Struct

from ...live.due import STUCK_TRIES
from ...live.hub import Hub
from ...net.call import Call
from ...net.operators import AtConsole
from ...race.room import SUIT_COUNTS, Suits
from ...store import due, processes, restarts
from ...store.redis import checkup
from ...store.store import DAY_MS
from ..archive import backlog
from . import restart
from .activity import Activity, DayCounts
from .visitors import Visitors

Trouble = (
    checkup.Risk
    | Literal["emptied", "filling", "no_backup", "old_backup", "no_snapshot", "pool_empty", "archive_behind"]
)

_FILLING = 0.75
_BACKUP_STALE_MS = 7 * DAY_MS
_ARCHIVE_LATE_MS = 600_000


class PoolDepth(Struct):
    suits: Suits
    deals: int
    wanted: int


class RedisMemory(Struct):
    """Of the fullest node, in bytes."""

    used: int
    limit: int | None


class ArchiveBacklog(Struct):
    races: int
    since: int | None  # when the first of them became due


class StuckWork(Struct):
    """Due work of one kind that has failed several times in a row."""

    kind: str
    count: int
    since: int


class Snapshots(Struct):
    newest: str | None  # its day
    to_restore: str | None  # the path of the last one before the clock ran ahead, now that it has come back


class SiteSummary(Struct, kw_only=True):
    now: int
    players: int
    races: int
    events: int
    online: int
    days: list[DayCounts]
    pool: list[PoolDepth]
    memory: RedisMemory
    private_redis: bool
    backup_at: int | None  # only the private Redis's backups are known
    snapshots: Snapshots | None  # null with a Redis of the operator's own
    stuck: list[StuckWork]
    archive: ArchiveBacklog | None  # null without --archive
    restart_at: int | None
    warnings: list[Trouble]


async def get_summary(activity: Activity, visitors: Visitors, call: Call, operator: AtConsole) -> SiteSummary:
    """Today's players, races and events, those of 30 days, and the state of the site."""
    hub, store = call.hub, call.hub.store
    await visitors.report()
    days = await activity.days()
    backup_at = await store.redis.call("GET", store.keys.site("backup"))
    summary = SiteSummary(
        now=hub.clock.now(),
        players=days[-1].players,
        races=days[-1].races,
        events=days[-1].events,
        online=await activity.online(await processes.alive(store)),
        days=days,
        pool=[PoolDepth(suits, await hub.pool.depth(suits), hub.settings.pool_size) for suits in SUIT_COUNTS],
        memory=await _memory(hub),
        private_redis=not hub.settings.redis_url,
        backup_at=backup_at and int(backup_at),
        snapshots=await _snapshots(hub),
        stuck=await _stuck(hub),
        archive=ArchiveBacklog(*await backlog(hub)) if hub.settings.archive else None,
        restart_at=await restart.planned(hub),
        warnings=list(await checkup.check(store.redis)),
    )
    summary.warnings += _troubles(summary, await restarts.was_emptied(store), bool(hub.snapshots.failure))
    return summary


async def _snapshots(hub: Hub) -> Snapshots | None:
    if (folder := hub.snapshots.folder) is None:
        return None
    files, to_restore = await asyncio.to_thread(folder.files), await asyncio.to_thread(folder.to_restore)
    newest = max((str(file.day) for file in files if file.reason != "ahead"), default=None)
    return Snapshots(newest, str(to_restore) if to_restore else None)


async def _stuck(hub: Hub) -> list[StuckWork]:
    beginnings = defaultdict[str, list[int]](list)
    async for kind, failure in due.failing(hub.store):
        if failure.tries >= STUCK_TRIES:
            beginnings[kind].append(failure.since)
    return [StuckWork(kind, len(each), min(each)) for kind, each in sorted(beginnings.items())]


async def _memory(hub: Hub) -> RedisMemory:
    infos = (await hub.store.redis.call_each("INFO", "memory")).values()
    nodes = [RedisMemory(info["used_memory"], info.get("maxmemory") or None) for info in infos]
    return max(nodes, key=lambda node: (_share(node), node.used))


def _share(memory: RedisMemory) -> float:
    return memory.used / memory.limit if memory.limit else 0


def _troubles(summary: SiteSummary, emptied: bool, snapshot_failed: bool) -> list[Trouble]:
    backup_age = summary.now - (summary.backup_at or summary.now)
    archive_lag = summary.now - ((summary.archive and summary.archive.since) or summary.now)
    found: dict[Trouble, bool] = {
        "emptied": emptied,
        "filling": _FILLING < _share(summary.memory) <= checkup.NEARLY_FULL,
        "no_backup": summary.private_redis and summary.backup_at is None,
        "old_backup": summary.private_redis and backup_age > _BACKUP_STALE_MS,
        "no_snapshot": snapshot_failed,
        "pool_empty": any(pool.wanted and not pool.deals for pool in summary.pool),
        "archive_behind": archive_lag > _ARCHIVE_LATE_MS,
    }
    return [trouble for trouble, holds in found.items() if holds]
