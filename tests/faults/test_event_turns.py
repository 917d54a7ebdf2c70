"""Redis is killed at each write that takes a tournament a step on, so that its writer never hears the answer."""

import asyncio
import contextlib

import pytest

from bench.storm import audit
from bench.storm.kinds import entrants
from bench.storm.redises import Cluster, Redises
from spider_race.store.redis.client import Unavailable
from spider_race.store.transaction import Transaction
from spider_race_client import Client
from tests.events.support import tournament
from tests.notices.support import texts_of
from tests.support.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.timeout(300)]


def step_of(change):
    """What a write does to an event, if it is one of these."""
    for command, key, *_ in change.commands:
        if key.endswith(":notices"):
            return "tell"
        if ":event:" in key and command in ("SET", "ZREM"):
            return {"SET": "score", "ZREM": "enter an attempt"}[command]
    for command, _, *rest in change.commands:
        record = rest[1] if command == "HSET" and rest[0] == "record" else b""
        if b"closes_at" in record:
            return "close" if b"closed" in record else "open"
    return None


@pytest.mark.parametrize("arrangement", [Redises, Cluster])
async def test_one_deal_one_attempt_each_and_points_and_notices_made_once(serve, tmp_path, monkeypatch, arrangement):
    with arrangement(tmp_path) as redises:
        server = await serve(redis_url=redises.url, rate_limits="off")
        event = await tournament(server, await server.client("Host"), rules={"countdown": 0})
        run, struck, store, striking = Transaction.run, [], server.hub.store, asyncio.Lock()

        told = []

        def kill_and_start(key):
            node = redises.home(key)
            node.kill()
            node.start()
            redises.wait_until_whole()

        async def fatal(change):
            answers, step = await run(change), step_of(change)
            if answers is not None and step == "tell":
                told.append(tuple(change.commands[0]))
            if answers is None or step in (None, *struck):
                return answers
            struck.append(step)
            async with striking:
                await asyncio.to_thread(kill_and_start, change.commands[0][1])
            raise Unavailable("killed")

        async def play(client, deals):
            await client.attempt(event.code)
            await client.started()
            await together.wait()
            for _ in range(deals):
                await client.deal()
            await client.stop()

        async def is_over():
            with contextlib.suppress(AssertionError):
                is_told = [await texts_of(server, each) for each in (ada, bo)] == [["eventOver"]] * 2
                return is_told and not striking.locked()

        monkeypatch.setattr(Transaction, "run", fatal)
        async with Client(server.url, "Ada") as ada, Client(server.url, "Bo") as bo:
            together = asyncio.Barrier(2)
            await asyncio.gather(ada.enter(event.code), bo.enter(event.code))
            await event.next_round()
            await ada.until(lambda: ada.event.open)
            await asyncio.gather(play(ada, 1), play(bo, 0))
            await until(is_over, within=120)

        stored = await audit.read(store)
        rooms, found = [room for room, _ in stored.rooms.values()], stored.of_kind["entrants"]
        assert sorted(struck) == ["close", "enter an attempt", "open", "score", "tell"]
        assert len(told) == len(set(told))
        assert (len(rooms), sum(found[event.code].points.values())) == (2, 3)
        assert list(entrants.problems(rooms, found)) == []
        await server.stop()
