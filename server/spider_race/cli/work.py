"""`spider-race work`: a machine of the fleet."""

import asyncio
import contextlib
import logging
import os
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated as A
from typing import Literal

from ..game.refusal import Refusal
from ..live.stocker import Stocker
from ..live.tasks import Tasks
from ..settings import Settings
from ..store.redis.client import Unavailable
from ..store.store import Store
from . import logs
from .ending import Ending
from .options import with_settings
from .process import serve_until_ended

logger = logging.getLogger(__name__)

_SECONDS = 9
_LOOK_SECONDS = 1  # Nobody tells a machine that a deal has been taken, so it looks often.


@dataclass(frozen=True)
class WorkSettings:
    redis_url: A[str | None, "The servers' Redis; docs/operators/redis.md has the forms."] = None
    key_prefix: A[str, "The servers' key prefix."] = Settings.key_prefix
    pool_size: A[int, "Proven deals to keep ready for each suit count.", 0] = Settings.pool_size
    cores: A[int | None, "How many cores to keep busy; by default, all that this process may use.", 1] = None
    log_format: A[Literal["text", "json"], "How log lines are written."] = Settings.log_format


@with_settings
def work(chosen: WorkSettings) -> None:
    """Keep the pool of proven deals full for the servers on a Redis. It serves no sockets."""
    ending = Ending(_SECONDS)
    settings = Settings(
        redis_url=chosen.redis_url,
        key_prefix=chosen.key_prefix,
        pool_size=chosen.pool_size,
        log_format=chosen.log_format,
    )
    cores = chosen.cores or _usable_cores()
    with logs.of_a_service(settings):
        about = {"cores": cores, "pool_size": settings.pool_size}
        serve_until_ended(_working(settings, cores), ending, lambda: logger.info("Ready for work", extra=about))


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextlib.asynccontextmanager
async def _working(settings: Settings, cores: int) -> AsyncIterator[None]:
    if not settings.redis_url:
        raise Refusal("bad_setting", "Give the servers' --redis-url. A private Redis cannot have a fleet.")
    if not settings.pool_size:
        raise Refusal("bad_setting", "With --pool-size 0 a machine would have nothing to do. Give it a larger one.")
    store = await Store.open(settings.redis_url, settings, founding=False)
    async with contextlib.AsyncExitStack() as stack:
        stack.push_async_callback(store.close)
        stack.push_async_callback((tasks := Tasks()).close)
        if not await store.exists():
            logger.warning("No server has used this Redis with --key-prefix %s yet", settings.key_prefix)
        Stocker(store, tasks).keep_full(settings.pool_size, at_once=cores, look_seconds=_LOOK_SECONDS)
        tasks.spawn(_tell_of_outages(store))
        yield


async def _tell_of_outages(store: Store) -> None:
    in_touch = True
    while True:
        try:
            await store.exists()
            if not in_touch:
                logger.info("In touch with Redis again")
            in_touch = True
        except Unavailable as failure:
            if in_touch:
                logger.warning("Lost touch with Redis: %s", failure.cause)
            in_touch = False
        await asyncio.sleep(_LOOK_SECONDS)
