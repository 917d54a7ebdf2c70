"""`spider-race work` keeps the servers' pool of deals full."""

import asyncio
import json
import os
import signal
import subprocess

import psutil
import pytest

from spider_race.settings import Settings
from tests.fleet.support import WORK, fill_slow_pools, machine, solvers
from tests.ops.support import alive, reads, scrape
from tests.server.test_pool import assert_proven
from tests.support.server import Server
from tests.support.waiting import until


@pytest.mark.slow
async def test_a_machine_fills_and_refills_the_pool_so_that_the_server_proves_nothing(server):
    await fill_slow_pools(server, 2)
    async with machine(server, pool_size=2) as process:
        ada = await server.client()
        for _ in range(3):
            await reads(server.url, {"pool_depth:1": 2})
            code = (await ada.ask("create"))["code"]
            assert_proven((await server.secrets_of(code)).room.deal, 1)
        assert solvers(os.getpid()) == []
        assert [link for link in psutil.Process(process.pid).net_connections("all") if link.status == "LISTEN"] == []


@pytest.mark.slow
@pytest.mark.parametrize(("how", "status"), [(signal.SIGTERM, 0), (signal.SIGKILL, -9)], ids=["stopped", "killed"])
async def test_a_machine_takes_its_solvers_with_it_and_a_player_still_gets_cards(server, how, status):
    async with machine(server, pool_size=1000) as process:
        at_work = await until(lambda: solvers(process.pid))
        process.send_signal(how)
        assert await process.wait() == status
        await until(lambda: not any(map(alive, at_work)))
    assert (await (await server.client()).ask("create"))["commitment"]


@pytest.mark.slow
async def test_servers_and_a_machine_together_prove_just_what_the_pool_lacks(serve):
    first = await serve()
    store = first.hub.store
    await fill_slow_pools(first, 6)

    async def settled():
        proving = await store.redis.call("ZCARD", store.keys.site("proving", 1))
        return not proving and (await scrape(first.url))["pool_depth:1"] >= 6

    async with machine(first, pool_size=6, cores=4):
        servers = await asyncio.gather(*(serve(pool_size=6) for _ in range(3)))
        await until(settled, 100)
        for server in servers:
            await (await server.client()).ask("create")
        await until(settled, 100)
        seen = await scrape(first.url)
        assert [seen[f"pool_depth:{suits}"] for suits in (1, 2, 4)] == [6, 6, 6]


async def test_a_machine_that_starts_first_leaves_the_shard_count_to_the_servers(serve, redis_url, key_prefix):
    async with machine(Server(Settings(key_prefix=key_prefix), redis_url)):
        server = await serve(shards=3)
        assert len(server.hub.store.keys.shards) == 3 + 1
        await reads(server.url, {"pool_depth:1": 1})


def test_it_needs_the_servers_redis_and_a_pool_to_fill(redis_url):
    for flags, named in {(): "--redis-url", ("--redis-url", redis_url, "--pool-size", "0"): "--pool-size"}.items():
        done = subprocess.run((*WORK, *flags, "--log-format", "json"), capture_output=True, text=True)
        assert done.returncode == 1 and named in json.loads(done.stderr)["message"]
