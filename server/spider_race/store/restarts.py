"""What a Redis that has started again may have brought back with it."""

import logging

from ..race.course import ABANDONED_MS
from ..race.room import SUIT_COUNTS
from . import clock
from .keys import SITE
from .redis.checkup import require_loaded
from .redis.client import Unavailable
from .store import DAY_MS, Store

logger = logging.getLogger(__name__)

UNUSED = b"unused"  # the mark of a store that may have been restored, or may only have lain unused


async def notice_empty(store: Store) -> None:
    """A running server goes on with an empty site, since new players can still race, and tells the operator."""
    if await store.exists():
        return
    await store.founding().do("SET", store.keys.site("emptied"), 1, "PX", 7 * DAY_MS).run()
    logger.error(
        "Redis has come back empty, and the site's players and races are gone. Stop the servers and restore a backup."
    )


async def was_emptied(store: Store) -> bool:
    return bool(await store.redis.call("EXISTS", store.keys.site("emptied")))


async def notice(store: Store) -> None:
    """Drops the deals that waited in an earlier run of Redis.

    Nothing tells a restart from a return to a snapshot, after which they may have been played and published.
    """
    nodes = (await store.redis.call_each("INFO", "server")).values()
    runs, key = " ".join(sorted(str(info.get("run_id")) for info in nodes)).encode(), store.keys.site("runs")
    if (known := await store.redis.call("GET", key)) == runs:
        return
    change = store.transaction(SITE).expect(known, "GET", key).do("SET", key, runs)
    if known:
        for suits in SUIT_COUNTS:
            change.do("DEL", store.keys.site("pool", suits))
        reading = await clock.read(store)
        if reading.now - reading.steering.seen > ABANDONED_MS:  # as good as restored: no lobby would have lasted
            change.do("SET", store.keys.site("restored"), UNUSED, "NX")
    await change.run()


async def restored(store: Store) -> bytes | None:
    mark: bytes | None = await store.redis.call("GET", store.keys.site("restored"))
    return mark


async def forget_restore(store: Store) -> None:
    pools = (store.keys.site("pool", suits) for suits in SUIT_COUNTS)
    await store.redis.call("DEL", store.keys.site("restored"), *pools)


async def rewrite_append_files(store: Store) -> None:
    """Once in each run of Redis. After a torn write its memory is right, but its file has a MULTI left open."""
    for node, info in (await store.redis.call_each("INFO", "persistence")).items():
        require_loaded(node, info)
        rewritten = info.get("aof_rewrites") != 0 and info.get("aof_last_bgrewrite_status") != "err"
        if info.get("aof_enabled") and not rewritten:
            try:
                await store.redis.call_on(node, "BGREWRITEAOF")
            except Unavailable as refusal:
                if "already in progress" not in refusal.cause:
                    logger.warning(
                        "Redis at %s did not rewrite its append-only file (%s). If it has crashed, run BGREWRITEAOF "
                        "before it next starts, or half of a torn write may run then.",
                        *(node, refusal.cause),
                    )
