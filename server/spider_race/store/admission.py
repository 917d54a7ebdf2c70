"""What a server asks of Redis before it stores anything there. An operator's command asks less."""

import asyncio
import logging
from datetime import UTC, datetime

from ..game.refusal import Refusal
from ..settings import Settings
from . import clock
from .private.snapshots import Snapshots
from .redis import checkup
from .store import Store

logger = logging.getLogger(__name__)

_LOOK_SECONDS = 0.5


async def admit(store: Store, settings: Settings) -> None:
    await _wait_for_the_clock(store)
    warnings = await checkup.check(store.redis)
    losses = [warnings[risk] for risk in checkup.LOSES_DATA if risk in warnings]
    if losses and not settings.accept_data_loss:
        raise Refusal("no_redis", " ".join([*losses, "To start all the same, add --accept-data-loss."]))
    if not await store.exists():
        await _say_that_it_is_empty(store, settings)


async def _say_that_it_is_empty(store: Store, settings: Settings) -> None:
    """Only snapshots can tell a Redis that has lost its data from a new one."""
    begins = f"Redis holds no site with the prefix {store.keys.prefix}, so a new one begins."
    snapshots = await asyncio.to_thread(Snapshots.of, store.redis.url, settings)
    if snapshots and (files := await asyncio.to_thread(snapshots.files)):
        newest = snapshots.path / files[-1].name
        logger.warning("%s If it has come back empty, stop, and restore %s.", begins, newest)
    elif settings.redis_url:
        logger.info("%s If it has come back empty, stop, and restore a backup.", begins)


async def _wait_for_the_clock(store: Store) -> None:
    """A machine with no battery starts in 1970, and whatever was given an expiry then would go when it is set."""
    if (reading := await clock.read(store)).before_release:
        logger.warning(
            "The clock of Redis's machine says %s, which is before this version was released. "
            "The server waits until that clock is set.",
            f"{datetime.fromtimestamp(max(0, reading.redis_time - reading.moved) // 1000, UTC):%Y-%m-%d}",
        )
        while (await clock.read(store)).before_release:  # noqa: ASYNC110
            await asyncio.sleep(_LOOK_SECONDS)
