"""Real `spider-race work` processes."""

import contextlib
import sys

import psutil

from spider_race.live import compute_worker
from spider_race.race.room import RoomDeal
from tests.client.bots import program, read_until

WORK = (sys.executable, "-m", "spider_race", "work")


@contextlib.asynccontextmanager
async def machine(server, pool_size=1, cores=1):
    flags = ("--redis-url", server.redis_url, "--key-prefix", server.settings.key_prefix)
    async with program(*WORK, *flags, "--pool-size", str(pool_size), "--cores", str(cores)) as process:
        await read_until(process, "Ready for work")
        yield process


async def fill_slow_pools(server, size=1):
    """Leaves only one-suit deals to prove, as the others could take minutes on a busy machine."""
    for suits in (2, 4) * size:
        await server.stock_deal(suits, RoomDeal("waiting"))


def solvers(pid):
    found = []
    for child in psutil.Process(pid).children():
        with contextlib.suppress(psutil.NoSuchProcess):
            if compute_worker.__name__ in child.cmdline():
                found.append(child)
    return found
