"""The upgrade of a store, through a real kill, with several workers, and on a cluster whose slots move."""

import asyncio
import logging
import sys

import pytest
import redis.asyncio

from bench.storm.redises import HOST, Cluster
from spider_race.settings import Settings
from spider_race.store import migrations
from spider_race.store.migrations.migration import Migration
from spider_race.store.migrations.upgrading import Upgrade
from spider_race.store.private import private_redis
from tests.client.bots import program, read_until
from tests.faults.support import opened
from tests.migration import export
from tests.support.server import ServerProcess
from tests.support.waiting import until

pytestmark = pytest.mark.slow

# A server that is killed amid the calls to Redis of the step that rewrites rooms.
DOOMED = """
import itertools, os, signal
from spider_race.cli import main
from spider_race.store.migrations.migration import Migration
each, rooms = Migration.each, itertools.count()
async def doomed(migration, pattern, migrate):
    async def last(key):
        await migrate(key)
        if pattern.startswith("room:") and next(rooms) == 3:
            os.kill(os.getpid(), signal.SIGKILL)
    await each(migration, pattern, last)
Migration.each = doomed
main()
"""


async def load(url, store, prefix="sr"):
    async with redis.asyncio.Redis.from_url(url) as client:
        return await export.load(client, prefix, store)


async def assert_whole(server, names):
    ada = await server.client(token=names["ada.token"])
    assert ada.player == names["ada"]
    listed = (await server.get("/api/ratings", params={"established": "true"})).json()["entries"]
    assert [(entry["name"], entry["matches"]) for entry in listed] == [("Adalbert", 10)]
    own = {"Authorization": f"Bearer {ada.token}"}
    races = (await server.get(f"/api/players/{ada.player}/races", headers=own)).json()["races"]
    rooms = [await server.get(f"/api/rooms/{race['code']}") for race in races]
    assert len(rooms) >= 10 and {room.status_code for room in rooms} == {200}


async def test_after_a_kill_the_next_start_finishes_it_and_keeps_the_first_snapshot(tmp_path):
    with private_redis(tmp_path) as url:
        names = await load(url, "1-lived-in")
    async with program(sys.executable, "-c", DOOMED, "serve", "--port", "0", "--data-dir", tmp_path) as doomed:
        await until(lambda: doomed.returncode is not None, 60)
        assert doomed.returncode == -9
    (snapshot,) = (tmp_path / "snapshots").glob("*-before-upgrade-*")
    content = snapshot.read_bytes()
    async with ServerProcess("--data-dir", tmp_path) as server:
        assert "The store is upgraded" in server.log and "Step 1 of" not in server.log
        await assert_whole(server, names)
    assert snapshot.read_bytes() == content


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no workers.")
async def test_workers_may_take_any_time_over_it(own_redis):
    impatient = "from spider_race.cli import main, workers; workers.HUNG_LOOKS = workers.LOADING_LOOKS = 12; main()"
    names, (node,), server = await load(own_redis.url, "1-lived-in"), own_redis.servers, ServerProcess()
    node.call("ZADD", "sr:{site}:due", 0, "process:0123456789ab")
    node.call("SET", "sr:{site}:alive:0123456789ab", 1, "EX", 15)  # an older server, just killed
    flags = ("--port", str(server.port), "--workers", "2", "--pool-size", "0", "--redis-url", own_redis.url)
    async with program(sys.executable, "-c", impatient, "serve", *flags) as process:
        log = (await read_until(process, "Spider Race is at")).string
        assert log.count("The store is upgraded") == 1 and "hung" not in log
        await assert_whole(server, names)
        server.drop_peers()
        process.terminate()
        await process.wait()


async def test_on_a_cluster_it_waits_for_a_moving_slot_and_runs_a_step_again_that_one_crossed(
    tmp_path, serve, key_prefix, caplog
):
    caplog.set_level(logging.INFO)
    with Cluster(tmp_path) as cluster:
        async with redis.asyncio.RedisCluster(HOST, cluster.servers[0].port) as client:
            names = await export.load(client, key_prefix, "1-lived-in")
        settings, runs = Settings(key_prefix=key_prefix), []

        async def crossed(migration):
            runs.append(len(runs))
            if runs == [0]:
                await asyncio.to_thread(cluster.migration(migration.keys.due("1")).finish)

        moving = cluster.migration(f"{key_prefix}:{{0}}:due")
        moving.move(*moving.left()[::2])
        async with opened(cluster.url, key_prefix=key_prefix) as store:
            upgrade = Upgrade(Migration(store, settings), [crossed, *migrations.STEPS], lambda: asyncio.sleep(0))
            upgrading = asyncio.create_task(upgrade.run())
            await until(lambda: "to finish moving a slot" in caplog.text or upgrading.done())
            assert not runs
            await asyncio.to_thread(moving.finish)
            await upgrading
        assert len(runs) >= 2
        lasting = cluster.keys(f"{key_prefix}:*:daily:*")
        assert lasting and {node.call("PTTL", key) for key, node in lasting.items()} == {-1}
        server = await serve(redis_url=cluster.url)
        await assert_whole(server, names)
        await server.stop()
