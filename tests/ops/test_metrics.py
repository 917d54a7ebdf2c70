import re
import time

import pytest

from spider_race.store.private import private_redis
from tests.ops.support import MANUAL, ROOT, reads, scrape
from tests.support.layouts import EASY_LINE
from tests.support.peer import lobby, race
from tests.support.waiting import until


async def test_they_tell_what_happened(server):
    await server.stock("one", "two")
    ada, bo, cy = [await server.client(name) for name in ("Ada", "Bo", "Cy")]
    await race(ada, bo)
    await lobby(cy, seats=2)
    for action in EASY_LINE[:3]:
        await ada.play(action)
    assert await cy.refused("deal", seq=1) == "not_racing"
    seen = await scrape(server.url)
    wanted = {
        "connections": 3,
        "workers": 1,
        "redis_up": 1,
        "rooms:racing": 1,
        "rooms:lobby": 1,
        "rooms:finished": 0,
        "actions_total": 3,
        "answer_seconds_count": 3,
        "redis_seconds_bucket:+Inf": 3,
        "pool_depth:1": 2,
        "pool_depth:4": 0,
        "refusals_total:not_racing": 1,
    }
    assert {name: seen[name] for name in wanted} == wanted
    assert 0 < seen["redis_seconds_sum"] <= seen["answer_seconds_sum"]
    for peer in (ada, bo, cy):
        await peer.close()
    await reads(server.url, {"connections": 0, "rooms:racing": 0, "rooms:lobby": 0})

    names = {
        name.partition(":")[0].removesuffix("_bucket").removesuffix("_sum").removesuffix("_count") for name in seen
    }
    assert [name for name in names if f"`{name}" not in (MANUAL / "reference/metrics.md").read_text()] == []


async def test_a_room_that_spans_two_servers_is_counted_once(serve):
    servers = await serve(), await serve()
    await race(*[await server.client() for server in servers])
    assert sum([(await scrape(server.url))["rooms:racing"] for server in servers]) == 1


@pytest.mark.slow
async def test_a_blocked_loop_shows_as_lag(server):
    await server.client()
    time.sleep(1.3)  # noqa: ASYNC251

    async def lagged():
        return (await scrape(server.url))["loop_lag_seconds_sum"] >= 0.25

    await until(lagged, 10)


async def test_they_are_given_while_redis_is_away(serve, tmp_path):
    with private_redis(tmp_path) as url:
        server = await serve(redis_url=url)
    seen = await scrape(server.url)
    assert seen["redis_up"] == 0 and seen["workers"] == 1 and "pool_depth:1" not in seen


async def test_every_counter_is_there_before_it_is_first_counted(server):
    source = "".join(path.read_text() for path in (ROOT / "server").rglob("*.py"))
    only_in_commands = {"bad_file", "bad_replay", "bad_setting", "newer_store", "no_redis", "no_worker"}
    codes = set(re.findall(r'(?:Refusal|refusal|_cut)\(\s*"(\w+)"', source)) - only_in_commands
    names = ["actions_total", "worker_restarts_total", "answer_seconds_bucket:1.0", "refusals_total:slow_request"]
    wanted = dict.fromkeys([*names, *(f"refusals_total:{code}" for code in codes)], 0)
    seen = await scrape(server.url)
    assert {name: seen.get(name) for name in wanted} == wanted, "a new code goes in its feature's `refusals`"


async def test_only_a_program_on_this_machine_gets_them_from_the_public_port(server):
    assert (await server.get("/metrics")).status_code == 200
    relayed = ("x-forwarded-for", "127.0.0.1"), ("forwarded", "for=192.0.2.1"), ("host", "race.example.org")
    assert [(await server.get("/metrics", headers=[header])).status_code for header in relayed] == [404] * 3
