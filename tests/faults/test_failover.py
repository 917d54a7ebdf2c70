"""Replicas, failovers and moving slots."""

import asyncio
import contextlib

import pytest

from bench.storm.redises import HOST, SERVICE, Cluster, Redises, Sentinel
from spider_race.store import pool
from spider_race.store.redis.client import Unavailable
from tests.client.bots import read_until
from tests.faults.support import DEAL, opened, readiness, resume
from tests.fleet.support import fill_slow_pools, machine
from tests.support.peer import race
from tests.support.waiting import until

pytestmark = pytest.mark.slow


async def test_nothing_that_no_replica_holds_is_answered_or_shown(tmp_path, serve, monkeypatch):
    with Redises(tmp_path, replicas=1) as redises:
        server = await serve(redis_url=redises.url, wait_replicas="1")
        ada = await server.client()
        code = await race(ada)
        await ada.play(DEAL)
        (primary, replica), log = redises.servers, server.hub.store.keys.log(code, ada.player)
        assert replica.call("STRLEN", log) == 8

        replica.freeze()
        with monkeypatch.context() as quick:
            quick.setattr("spider_race.store.redis.pipe._REPLICAS_MS", 100)
            assert await ada.refused("deal", seq=2) == "unavailable"
            assert primary.call("STRLEN", log) == 16
            assert await ada.refused("join", code=code) == "unavailable"
            assert (await server.get(f"/api/rooms/{code}")).status_code == 503
            assert (await server.get("/readyz")).status_code == 503
        assert max(message["seq"] for message in ada.heard if message["type"] == "board") == 1
        replica.thaw()
        await readiness(server, 200)
        assert (await resume(server, ada, code)).seq == 2
        await server.stop()


@pytest.mark.parametrize("arrangement", [Redises, Sentinel])
async def test_by_default_a_lost_replica_refuses_no_move_and_counts_again_once_it_is_back(
    tmp_path, serve, arrangement, caplog
):
    caplog.set_level("INFO")
    with arrangement(tmp_path, replicas=1) as redises:
        server, replica = await serve(redis_url=redises.url), redises.servers[1]
        ada = await server.client()
        log = server.hub.store.keys.log(await race(ada), ada.player)
        for times, (lose, bring_back) in enumerate([(replica.freeze, replica.thaw), (replica.kill, replica.start)], 1):
            lose()
            await ada.play(DEAL)
            assert caplog.text.count("play goes on without it") == times
            await asyncio.to_thread(bring_back)
            await until(lambda times=times: caplog.text.count("Answers wait for the replicas") == times + 1)
            await ada.play(DEAL)
            assert replica.call("STRLEN", log) == 8 * ada.seq
        await server.stop()


async def test_by_default_a_failover_by_command_loses_no_answered_write(tmp_path):
    async def count(store, key):
        answered = 0
        while not stop.is_set():
            with contextlib.suppress(Unavailable):
                number = await store.redis.call("INCR", key)
                assert number > answered
                answered = number
            await asyncio.sleep(0.002)
        return answered

    with Sentinel(tmp_path, replicas=1) as redises:
        # It names only a sentinel that hears of the failover from another.
        through_one = f"redis+sentinel://{HOST}:{redises.sentinels[2].port}/{SERVICE}"
        async with opened(redises.url) as one, opened(through_one) as other:
            stop, keys, new = asyncio.Event(), [one.keys.site("a"), one.keys.site("b")], redises.servers[1]
            counting = asyncio.gather(count(one, keys[0]), count(other, keys[1]))
            await asyncio.to_thread(redises.fail_over)
            inherited = [int(count) for count in new.client.mget(keys)]
            await until(lambda: counting.done() or all(int(new.client.get(k)) > max(inherited) + 20 for k in keys))
            stop.set()
            assert await counting == [int(count) for count in new.client.mget(keys)]


async def test_after_a_failover_that_lost_moves_the_racer_is_told_and_goes_on_from_what_is_left(tmp_path, serve):
    with Sentinel(tmp_path, replicas=1) as redises:
        server = await serve(redis_url=redises.url, wait_replicas="0")
        ada = await server.client()
        code = await race(ada)
        await ada.play(DEAL)
        old, new = redises.servers
        log = server.hub.store.keys.log(code, ada.player)
        await until(lambda: asyncio.to_thread(lambda: new.call("STRLEN", log) == 8))
        # The replica is cut off, as a slow one would be.
        old.call("ACL", "SETUSER", "default", "-psync", "-sync")
        old.call("CLIENT", "KILL", "TYPE", "replica")
        await ada.play(DEAL, DEAL)
        await asyncio.to_thread(redises.fail_over)

        assert (await ada.expect("error"))["code"] == "unavailable"
        assert old.is_primary  # so it was the sentinels' word that moved the server, and no broken connection
        ada = await resume(server, ada, code)
        assert ada.seq == 1
        await ada.play(DEAL)
        assert (old.call("STRLEN", log), new.call("STRLEN", log)) == (24, 16)

        redises.sentinels[1].freeze()
        redises.sentinels[2].kill()
        async with opened(redises.url) as store:
            assert await store.redis.call("STRLEN", log) == 16
        await ada.play(DEAL)
        await server.stop()


async def test_a_fleet_follows_a_failover_and_outlives_a_restart(tmp_path, serve):
    async def proved_by_the_fleet():
        with contextlib.suppress(Unavailable):
            return await pool.take(server.hub.store, 1) and await until(server.deals_left)

    with Sentinel(tmp_path, replicas=1) as redises:
        server, (old, new) = await serve(redis_url=redises.url), redises.servers
        await fill_slow_pools(server)
        async with machine(server) as process:
            await until(proved_by_the_fleet)
            name = server.hub.rooms.process
            await asyncio.to_thread(redises.fail_over)
            old.kill()
            await until(lambda: server.hub.rooms.process != name)
            await until(proved_by_the_fleet)

            name = server.hub.rooms.process
            new.kill()
            await read_until(process, "Lost touch with Redis")
            await asyncio.to_thread(new.start)
            await until(lambda: server.hub.rooms.process != name)
            await until(proved_by_the_fleet)
        await server.stop()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


async def test_a_moving_slot_is_followed_and_nothing_is_written_twice(cluster, key_prefix):
    async with opened(cluster.url, key_prefix=key_prefix) as store:
        gone, left = store.keys.key("3", "gone"), store.keys.key("3", "left")
        both = store.transaction("3").do("INCR", gone).do("INCR", left)
        assert await both.run() == [1, 1]
        async with contextlib.aclosing(store.redis.listen([store.keys.inbox("3", "me")])) as heard:
            await anext(heard)
            migration = cluster.migration(gone)
            migration.move(gone)
            assert await store.redis.call("INCR", gone) == 2
            assert await store.transaction("3").do("INCR", gone).run() == [3]
            waiting = asyncio.create_task(both.run())
            assert await store.redis.call("GET", left) == b"1"
            assert not waiting.done()
            migration.finish()
            assert await waiting == [4, 2]
            with pytest.raises(Unavailable):
                await anext(heard)
    cluster.wait_until_whole()


@pytest.mark.parametrize("emptying", [["DEL"], ["ZREM", "old"], ["ZREMRANGEBYSCORE", 0, 1]])
async def test_a_key_that_is_made_anew_is_not_lost_while_its_slot_moves(cluster, key_prefix, emptying):
    async with opened(cluster.url, key_prefix=key_prefix) as store:
        key, (command, *arguments) = store.keys.key("3", "set"), emptying
        await store.redis.call("ZADD", key, 1, "old")
        migration = cluster.migration(key)
        migration.source.call("CONFIG", "RESETSTAT")
        try:
            anew = store.transaction("3").do(command, key, *arguments).do("ZADD", key, 2, "new")
            waiting = asyncio.create_task(anew.run())
            await until(lambda: waiting.done() or "errorstat_TRYAGAIN" in migration.source.call("INFO", "errorstats"))
            assert await store.redis.call("ZRANGE", key, 0, -1) == [b"old"]
        finally:
            migration.finish()
        assert await waiting == [1, 1]
        assert await store.redis.call("ZRANGE", key, 0, -1) == [b"new"]
    cluster.wait_until_whole()


async def test_a_room_that_has_moved_ahead_of_its_log_is_not_read_as_unplayed(cluster, serve, monkeypatch):
    server = await serve(redis_url=cluster.url)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo)
    await ada.play(DEAL)
    log = server.hub.store.keys.log(code, ada.player)
    migration = cluster.migration(log)
    migration.move(*(key for key in migration.left() if key != log.encode()))
    with monkeypatch.context() as quick:
        quick.setattr("spider_race.store.redis.client._MIGRATION_SECONDS", 0.1)
        assert await ada.refused("join", code=code) == "unavailable"
    migration.finish()
    await readiness(server, 200)
    ada = await resume(server, ada, code)
    await ada.play(DEAL)
    await bo.expect("progress", seq=2)
    cluster.wait_until_whole()


async def test_one_full_node_is_enough_for_not_ready(cluster, serve):
    server = await serve(redis_url=cluster.url)
    for node in cluster.primaries():
        node.call("CONFIG", "SET", "maxmemory", 1)
        status = (await server.get("/readyz")).status_code
        node.call("CONFIG", "SET", "maxmemory", 0)
        assert status == 503
        await readiness(server, 200)
