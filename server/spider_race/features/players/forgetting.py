"""`--forget-after-days`: deletes players who have been away, going by a date that can be trusted."""

import asyncio
import contextlib
import logging
from itertools import pairwise

from ...live.hub import Hub
from ...store import clock, players
from ...store.keys import SITE
from ...store.redis.client import Unavailable
from ...store.store import DAY_MS
from . import service

logger = logging.getLogger(__name__)

KIND = "forget"  # of due work
TRUSTED_AFTER_DAYS = 7
_LOOK_EVERY_MS = 3_600_000


def trusted_day(days: list[int]) -> int:
    """`days` are the latest on which the site ran, oldest first.

    A gap among them may be a clock that has jumped ahead, which would make every player seem long gone. So the date
    stands still at the gap, until the site has run on so many days that the gap is no longer among the latest.
    """
    return next((day for day, following in pairwise(days) if following > day + 1), days[-1])


async def count_days(hub: Hub) -> None:
    """Notes each day on which the site runs, and has that day's deletions done."""
    while hub.settings.forget_after_days:
        with contextlib.suppress(Unavailable):
            await _note_today(hub)
        await hub.clock.wait(asyncio.Event(), hub.clock.now() + _LOOK_EVERY_MS)


async def _note_today(hub: Hub) -> None:
    key, today = hub.store.keys.site("days"), hub.clock.now() // DAY_MS
    change = hub.store.transaction(SITE).expect(None, "ZSCORE", key, today).do("ZADD", key, today, today)
    if not await hub.store.redis.call("EXISTS", key):
        # The flag may be given for the first time at the very start at which the clock is wrong.
        before_leap = (await clock.read(hub.store)).steering.leap[0] // DAY_MS or today
        change.do("ZADD", key, before_leap, before_leap)
    change.do("ZREMRANGEBYSCORE", key, today + 1, "+inf").do("ZREMRANGEBYRANK", key, 0, -TRUSTED_AFTER_DAYS - 1)
    await change.due(KIND, "absent", 0).run()


async def delete_absent(hub: Hub, _: str) -> None:
    store, limit = hub.store, hub.settings.forget_after_days
    days = [int(day) for day in await store.redis.call("ZRANGE", store.keys.site("days"), 0, -1)]
    if not limit or not days:
        return
    if (today := trusted_day(days)) != days[-1]:
        logger.warning(
            "The site was off, or its clock has jumped. --forget-after-days goes by the date before that, "
            "until the site has run on %d days since.",
            TRUSTED_AFTER_DAYS,
        )
    gone_before = (today - limit) * DAY_MS - players.SEEN_EVERY_MS
    async for some in players.everyone(store):
        for player in some:
            seen, banned = await store.redis.call("HMGET", store.keys.player(player), "seen", "banned")
            if seen and int(seen) < gone_before and not banned:  # Deleting a banned player would lift the ban.
                await service.delete(hub, player)
