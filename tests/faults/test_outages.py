"""While Redis cannot store, nothing is answered as stored; when it can again, nobody needs to do anything."""

import contextlib
import socket

import pytest

from bench.storm.redises import HOST
from spider_race.store.redis.client import Unavailable
from tests.faults.support import DEAL, opened, readiness, resume
from tests.support.console import sign_in
from tests.support.layouts import EASY
from tests.support.peer import race
from tests.support.waiting import until


@pytest.fixture
def redis_url(own_redis):
    return own_redis.url


@contextlib.contextmanager
def down(node):
    node.kill()
    yield
    node.start()


@contextlib.contextmanager
def frozen(node):
    node.freeze()
    yield
    node.thaw()


@contextlib.contextmanager
def full(node):
    node.call("CONFIG", "SET", "maxmemory", 1)
    yield
    node.call("CONFIG", "SET", "maxmemory", 0)


@contextlib.contextmanager
def read_only(node):
    with socket.socket() as nobody:
        nobody.bind((HOST, 0))
        node.call("REPLICAOF", *nobody.getsockname())
        yield
        node.call("REPLICAOF", "NO", "ONE")


@pytest.mark.parametrize("outage", [down, full, read_only, pytest.param(frozen, marks=pytest.mark.slow)])
async def test_an_outage_is_refused_and_recovered_from(own_redis, serve, outage):
    here, there = await serve(), await serve()
    ada, bo = await here.client("Ada"), await there.client("Bo")
    code = await race(ada, bo)
    await ada.play(DEAL)
    with outage(own_redis.servers[0]):
        await ada.send("deal", seq=2)
        await readiness(here, 503)
        assert (await ada.expect("error", seq=2))["code"] == "unavailable"
        assert (await here.get("/healthz")).status_code == 200
    await readiness(here, 200)
    await readiness(there, 200)
    ada = await resume(here, ada, code)
    assert ada.seq == 1 or (ada.seq == 2 and outage is frozen)  # a frozen Redis runs what it finds on waking
    await ada.send("deal", seq=2)
    await ada.expect("board", seq=2)
    await ada.play(DEAL)
    await bo.expect("progress", seq=3)  # on the connection that he had all along


async def test_the_log_says_once_why_redis_refuses(own_redis, caplog):
    async with opened(own_redis.url) as store:
        with full(own_redis.servers[0]):
            for _ in range(2):
                with pytest.raises(Unavailable):
                    await store.redis.call("SET", store.keys.site("fence"), 1)
    (line,) = caplog.messages
    assert "maxmemory" in line


async def test_near_the_memory_limit_races_go_on_and_no_room_is_opened(own_redis, serve, monkeypatch):
    monkeypatch.setattr("spider_race.live.lease._BEAT_SECONDS", 0.02)
    server, (node,) = await serve(), own_redis.servers
    ada, bo = await server.client("Ada"), await server.client("Bo")
    await race(ada)

    async def noticed(expected):
        return server.hub.lease.nearly_full == expected

    node.call("SETRANGE", "ballast", 20_000_000, "x")
    console = await sign_in(server)
    for share, warning in ((0.82, "filling"), (0.95, "full")):
        node.call("CONFIG", "SET", "appendonly", "no", "maxmemory", int(node.client.info()["used_memory"] / share))
        assert set((await console.get("summary"))["warnings"]) - {"no_backup"} == {"forgets", warning}
    await until(lambda: noticed(True))
    assert await bo.refused("create", deal=EASY) == "server_full"
    await ada.play(DEAL)
    node.call("DEL", "ballast")
    await until(lambda: noticed(False))
    await race(bo)


async def test_what_redis_has_lost_is_forgotten_also_in_a_room_that_is_empty_just_then(own_redis, server):
    ada, rooms, (node,) = await server.client(), server.hub.rooms, own_redis.servers
    code = await race(ada)
    await ada.play(DEAL, DEAL)
    rooms.mirrors[code].users += 1  # as a write that is being retried does
    await ada.ask("create", deal=EASY)
    log, old_name = server.hub.store.keys.log(code, ada.player), rooms.process
    node.call("SET", log, node.call("GETRANGE", log, 0, 7))
    node.call("CLIENT", "KILL", "TYPE", "pubsub")

    async def started_over():
        return not node.call("EXISTS", server.hub.store.keys.site("alive", old_name))

    await until(started_over)
    ada = await resume(server, ada, code)
    assert (ada.seq, ada.seat()["seq"]) == (1, 1)
