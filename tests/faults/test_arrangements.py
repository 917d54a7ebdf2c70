"""The same store on one server, under Sentinel and on a cluster, each behind a password."""

import asyncio
import contextlib
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bench.storm.redises import ARRANGEMENTS
from spider_race.game.refusal import Refusal
from spider_race.store import due, processes
from spider_race.store.redis.client import Unavailable
from tests.faults.support import opened, resume
from tests.fleet.support import fill_slow_pools, machine
from tests.ops.support import reads
from tests.support.layouts import EASY_LINE
from tests.support.peer import race

MANUAL = Path(__file__).parents[2] / "docs/operators/redis.md"


@pytest.fixture(scope="module")
def every_redis(tmp_path_factory):
    folder = tmp_path_factory.mktemp("arrangements")
    with contextlib.ExitStack() as stack, ThreadPoolExecutor() as threads:
        built = (kind(folder, "appendfsync no", password="SECRET") for kind in ARRANGEMENTS.values())
        yield {redises.name: redises for redises in threads.map(stack.enter_context, built)}


@pytest.fixture(params=ARRANGEMENTS)
def redises(request, every_redis):
    return every_redis[request.param]


@pytest.fixture
def redis_url(redises):
    return redises.url


@pytest.fixture
async def store(redis_url, key_prefix):
    async with opened(redis_url, key_prefix=key_prefix) as store:
        yield store


async def test_of_many_who_compare_and_set_one_wins_in_every_shard(store, redises):
    async def claim(shard, number):
        key = store.keys.key(shard, "claim")
        return await store.transaction(shard).expect(None, "GET", key).do("SET", key, number).run()

    for shard in store.keys.shards:
        outcomes = await asyncio.gather(*(claim(shard, number) for number in range(10)))
        (winner,) = (number for number, outcome in enumerate(outcomes) if outcome)
        assert await store.redis.call("GET", store.keys.key(shard, "claim")) == b"%d" % winner
    assert set(redises.keys(f"{store.keys.prefix}:*").values()) == set(redises.primaries())


async def test_scripts_that_redis_has_forgotten_are_sent_again(store):
    await processes.read_clock(store)
    await store.redis.call_each("SCRIPT FLUSH")
    assert await processes.read_clock(store) > 0


async def test_due_work_is_leased_to_one_process_at_a_time(store):
    async def claim(now):
        groups = store.redis.groups(store.keys.shards)
        return [work for shards in groups for work in (await due.claim(store, shards, now))[0]]

    for shard in store.keys.shards:
        await store.transaction(shard).due("job", shard, 100).run()
    assert await claim(99) == []
    first, *others = await claim(100)
    assert len(others) == len(store.keys.shards) - 1
    assert await claim(101) == []
    await asyncio.gather(*(due.finish(store, work, None) for work in others))
    assert [work.name for work in await claim(100 + due.LEASE_MS)] == [first.name]


async def test_listening_hears_every_shard_and_raises_when_it_is_cut(store, redises):
    channels = [store.keys.inbox(shard, "me") for shard in store.keys.shards]
    async with contextlib.aclosing(store.redis.listen(channels)) as heard:
        assert await anext(heard) is None
        for channel in channels:
            await store.redis.call("SPUBLISH", channel, b"\xff")
            assert await anext(heard) == (channel.encode(), b"\xff")
        redises.primaries()[-1].call("CLIENT", "KILL", "TYPE", "pubsub")
        with pytest.raises(Unavailable):
            await anext(heard)


def under_the_manuals_acl(redises, key_prefix):
    (rules,) = re.findall(r"^ACL SETUSER spider (.*)$", MANUAL.read_text(), re.MULTILINE)
    for node in redises.servers:
        node.call("ACL", "SETUSER", "spider", *rules.replace("sr:", f"{key_prefix}:").split())
    return redises.url.replace(":SECRET@", "spider:PASSWORD@")


@pytest.mark.slow
async def test_a_fleet_proves_a_deal(serve, redises, key_prefix):
    server = await serve(redis_url=under_the_manuals_acl(redises, key_prefix))
    await fill_slow_pools(server)
    async with machine(server):
        await reads(server.url, {"pool_depth:1": 1})


async def test_a_race_over_two_servers_needs_only_the_manuals_acl_and_its_own_prefix(serve, redises, key_prefix):
    url = under_the_manuals_acl(redises, key_prefix)
    here, there = await serve(redis_url=url), await serve(redis_url=url)
    ada, bo = await here.client("Ada"), await there.client("Bo")
    code = await race(ada, bo)
    await ada.play(*EASY_LINE[:3])
    await bo.expect("progress", seq=3)
    ada = await resume(there, ada, code)
    await ada.play(*EASY_LINE[3:])
    await bo.send("stop")
    room = await ada.expect("room", phase="finished")
    assert [seat["place"] for seat in room["players"]] == [1, 2]
    assert (await here.get("/readyz")).status_code == 200

    denied = {entry["reason"] for node in redises.servers for entry in node.client.acl_log()}
    assert denied <= {"auth"}  # of the other tests' wrong passwords
    other_site = await serve(key_prefix=key_prefix + "x")
    assert (await other_site.get(f"/api/rooms/{code}")).status_code == 404


async def test_a_wrong_password_is_named_as_the_cause_and_not_shown(redis_url):
    with pytest.raises(Refusal, match="refuses the user or password") as refused:
        async with opened(redis_url.replace(":SECRET@", ":MISTAKE@")):
            pass
    assert "MISTAKE" not in refused.value.message


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda url: url.replace("/spider", "/other"), "no primary named other"),
        (lambda url: url.replace("watch-", "wrong-"), "a sentinel cannot be asked: .*password"),
        (lambda url: "redis://:watch-SECRET@" + url.partition("@")[2].partition(",")[0], r"redis\+sentinel://"),
    ],
)
async def test_mistakes_about_sentinels_are_named(every_redis, monkeypatch, change, cause):
    monkeypatch.setattr("spider_race.store.store.STARTING_SECONDS", 0)
    with pytest.raises(Refusal, match=cause) as refused:
        async with opened(change(every_redis["sentinel"].url)):
            pass
    assert "SECRET" not in refused.value.message
