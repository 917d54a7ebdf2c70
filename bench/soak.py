"""Waves of visitors, ten days apart by the servers' clock. Memory and the keys that expire must level off.

Players, leaderboards and events are kept for good, so their size is only reported.
With --archive it first weighs an archived race, which must take at most a tenth of one in Redis.
"""

import argparse
import asyncio
import contextlib
import itertools
import statistics
import sys
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NamedTuple

import psutil

from bench.crowd import VISITORS, Crowd, every_key, nothing_due, pass_time
from bench.storm.archives import files_in
from bench.storm.fleet import Server
from bench.storm.redises import HOST, Redises
from bench.weighing import all_archived, weigh_races
from spider_race.settings import StoreSettings
from spider_race.store.store import DAY_MS, Store

_DAYS_APART = 10
_GROWTH_ALLOWED = 0.02
_SHARE_ALLOWED = 0.1


class Sample(NamedTuple):
    keys: float
    data_kb: float
    server_kb: float
    files: float
    lasting_kb: float


async def measure(store: Store, servers: list[Server], archive: str | None) -> Sample:
    keys = await every_key(store)
    sizes = await asyncio.gather(*(store.redis.call("MEMORY USAGE", key, "SAMPLES", 0) for key in keys))
    lives = await asyncio.gather(*(store.redis.call("PTTL", key) for key in keys))
    expiring = [size or 0 for size, life in zip(sizes, lives, strict=True) if life > 0]
    lasting = sum(size or 0 for size in sizes) - sum(expiring)
    resident = max(psutil.Process(server.pid).memory_info().rss for server in servers)
    files = len(files_in(archive)) if archive else 0
    return Sample(len(expiring), sum(expiring) / 1024, resident / 1024, files, lasting / 1024)


@contextlib.asynccontextmanager
async def site(url: str, archive: str | None, prefix: str = "sr") -> AsyncIterator[tuple[Store, list[Server]]]:
    store = await Store.open(url, StoreSettings(key_prefix=prefix))
    flags = ["--redis-url", url, "--key-prefix", prefix, "--rate-limits", "off", "--pool-size", "0"]
    servers = [Server([*flags, *(["--archive", archive] if archive else [])]) for _ in range(2)]
    async with contextlib.AsyncExitStack() as stack:
        stack.push_async_callback(store.close)
        for server in servers:
            stack.push_async_callback(server.close)
            server.keep_running()
        await asyncio.gather(*(server.started.wait() for server in servers))
        yield store, servers
        errors = [line for server in servers for line in server.log if " level=error " in line]
        assert not errors, errors


async def weigh(url: str, archive: str) -> bool:
    light = True
    for number, (kind, each) in enumerate(itertools.product(("friendly", "match"), (1, 16))):
        async with site(url, archive, f"w{number}") as (store, servers):
            before, after = await weigh_races(store, f"{HOST}:{servers[0].port}", kind, each)
        share = after.total() / before.total()
        print(f"{kind}, {each} for each player: {before.total()} bytes a race, archived {after.total()} ({share:.1%})")
        print("   ", ", ".join(f"{key} {size}" for key, size in after.most_common()), flush=True)
        light &= share <= _SHARE_ALLOWED
    return light


async def soak(url: str, waves: int, tables: int, archive: str | None) -> list[Sample]:
    samples = []
    async with site(url, archive) as (store, servers):
        crowd = Crowd([f"{HOST}:{server.port}" for server in servers], store)
        print("wave  visitors    keys  data, KB  larger server, KB  archived  lasting, KB")
        for wave in range(1, waves + 1):
            async with asyncio.timeout(300):
                await crowd.wave(tables)
            # In two steps, so that abandoned races end on their own day.
            for ms in (DAY_MS // 12, _DAYS_APART * DAY_MS - DAY_MS // 12):
                await pass_time(store, ms)
                await nothing_due(store)
            if archive:
                await all_archived(store)
            samples.append(await measure(store, servers, archive))
            if wave == 1 or wave % 10 == 0:
                (keys, data, server_kb, files, lasting), visitors = samples[-1], wave * (VISITORS * tables + 1)
                print(
                    f"{wave:4} {visitors:9} {keys:7} {data:9.0f} {server_kb:18.0f} {files:9} {lasting:12.0f}",
                    flush=True,
                )
    return samples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--waves", type=int, default=40)
    parser.add_argument("--tables", type=int, default=6, help=f"{VISITORS} visitors each")
    parser.add_argument("--archive", action="store_true", help="with an archive in a folder")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Redises(Path(folder)) as redises:
        archive = Path(folder, "archive").as_uri() if chosen.archive else None
        if archive and not asyncio.run(weigh(redises.url, f"{archive}-weighed")):
            sys.exit("An archived race takes more than a tenth.")
        samples = asyncio.run(soak(redises.url, chosen.waves, chosen.tables, archive))
    quarter, level = max(1, len(samples) // 4), True
    for name, values in zip(Sample._fields, zip(*samples, strict=True), strict=True):
        if name == "lasting_kb" or not any(values):
            continue
        growth = statistics.mean(values[-quarter:]) / statistics.mean(values[-2 * quarter : -quarter]) - 1
        print(f"{name}: {growth:+.1%} from the third quarter to the last")
        level &= growth < _GROWTH_ALLOWED
    sys.exit(0 if level else "It has not levelled off.")


if __name__ == "__main__":
    main()
