import asyncio

import pytest

from spider_race.features.practice.rules.alone import practice_room
from spider_race.race.room import Player, RoomDeal, Rules
from spider_race.store import due
from spider_race.store.keys import SITE
from spider_race.store.store import DAY_MS
from tests.match.support import nothing_due, races
from tests.support.console import sign_in
from tests.support.peer import lobby
from tests.support.waiting import until


class Blocked:
    """A handler that takes until it is let go."""

    def __init__(self, server, kind="slow"):
        self.begun, self.go = [], asyncio.Event()
        server.hub.due.handlers[kind] = self.run

    async def run(self, name):
        self.begun.append(name)
        await self.go.wait()


async def make_due(server, *names):
    change = server.hub.store.transaction(SITE)
    for name in names:
        change.due("slow", str(name), 0)
    await change.run()


async def test_a_race_starts_while_a_heap_of_other_work_is_stuck(server):
    slow, ada = Blocked(server), await server.client()
    await lobby(ada, rules={"countdown": 60})
    await ada.ask("ready")
    await make_due(server, *range(300))
    await until(lambda: slow.begun)
    await server.advance(60)
    await ada.expect("board", seq=0)
    assert len(slow.begun) < 300
    slow.go.set()
    await nothing_due(server, "slow")
    assert set(map(int, slow.begun)) == set(range(300))


async def lease_of(server, name):
    return float(await server.hub.store.redis.call("ZSCORE", server.hub.store.keys.due(SITE), f"slow:{name}"))


async def taken_again(server, name):
    async def leased():
        return await lease_of(server, name) > server.now()

    await until(leased)


async def test_work_that_outlasts_its_lease_is_not_begun_again_by_the_same_process(server):
    slow = Blocked(server)
    await make_due(server, "long")
    await until(lambda: slow.begun)
    await server.advance(60)
    await taken_again(server, "long")
    slow.go.set()
    await nothing_due(server, "slow")
    assert slow.begun == ["long"]


async def test_work_that_becomes_due_again_while_it_runs_is_run_again(server):
    slow = Blocked(server)
    await make_due(server, "twice")
    await until(lambda: slow.begun)
    await make_due(server, "twice")
    await taken_again(server, "twice")
    slow.go.set()
    await nothing_due(server, "slow")
    assert slow.begun == ["twice", "twice"]


async def test_work_stays_held_while_its_handler_runs(server):
    slow = Blocked(server)
    await make_due(server, "long")
    await until(lambda: slow.begun)
    first = await lease_of(server, "long")
    await server.hub.store.transaction(SITE).ensure_due("slow", "long", 0).run()

    async def renewed():
        return (lease := await lease_of(server, "long")) != first and lease

    assert first < await until(renewed) < first + due.LEASE_MS  # so it was renewed before it ran out
    slow.go.set()
    await nothing_due(server, "slow")
    assert slow.begun == ["long"]


async def wait_after(server, tries, name):
    """In seconds, once the work has failed so many times."""

    async def failed():
        return [failure.tries async for _, failure in due.failing(server.hub.store)] == [tries]

    await until(failed)
    return (await lease_of(server, name) - server.now()) / 1000


async def test_work_that_fails_waits_longer_each_time_and_has_one_traceback(server, caplog):
    runs = []

    async def broken(name):
        runs.append(name)
        if len(runs) <= 12:
            raise KeyError("seat")

    server.hub.due.handlers["slow"] = broken
    await make_due(server, "bad")
    console, waits = await sign_in(server), []
    for tries in range(1, 13):
        waits.append(await wait_after(server, tries, "bad"))
        stuck = [(each["kind"], each["count"]) for each in (await console.get("summary"))["stuck"]]
        assert stuck == ([("slow", 1)] if tries >= 3 else [])
        await make_due(server, "bad")
    assert waits == pytest.approx([5, 10, 20, 40, 80, 160, 320, 640, 1280, 2560, 3600, 3600], abs=2)
    await nothing_due(server, "slow")
    assert not [each async for each in due.failing(server.hub.store)]
    assert caplog.text.count("Traceback") == 1 and "slow:bad has failed 12 times: KeyError: 'seat'" in caplog.text
    caplog.clear()


async def test_work_of_an_unknown_kind_waits_an_hour_for_a_newer_server_and_then_goes(server, caplog):
    waits = []
    for tries in range(1, 60):
        await make_due(server, "odd")
        waits.append(await wait_after(server, tries, "odd"))
    await make_due(server, "odd")
    assert 3000 < sum(waits) < 3600
    await nothing_due(server, "slow")
    assert "slow:odd is dropped" in caplog.text


async def test_a_room_that_is_over_as_it_is_made_is_settled(server):
    """As when a latecomer's attempt is made just after its round's time limit."""
    ada, hub = await server.client(), server.hub
    code, long_ago = hub.rooms.new_code(), hub.clock.now() - 2 * DAY_MS
    await hub.rooms.create(practice_room(code, Player(ada.player, "Ada"), Rules(), RoomDeal("seed"), long_ago))
    assert [race["code"] for race in await races(server, ada)] == [code]
