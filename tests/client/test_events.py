"""The Python client in events."""

import asyncio
import re
import sys

import pytest

from spider_race_client import Client
from tests.client.bots import ROOT, program, read_until
from tests.events.support import go_to, make, tournament


@pytest.mark.slow
async def test_it_plays_every_round_of_a_tournament_through_a_restart_of_the_server(server):
    event = await tournament(server, await server.client("Host"), rounds=2, rules={"countdown": 0})

    async def play(client, deals):
        async for board in client.rounds(event.code):
            assert board.seq == 0
            for _ in range(deals):
                await client.deal()
            await client.stop()
        return client.event

    async with Client(server.url, "Ada") as ada, Client(server.url, "Bo") as bo:
        playing = asyncio.gather(play(ada, 1), play(bo, 0))
        await event.when(lambda found: found["entrants"] == 2)
        for number in (1, 2):
            await event.next_round()
            await event.when(lambda found, number=number: [row["played"] for row in found["table"]] == [number] * 2)
            await go_to(server, server.now() + 2000)
            await event.over(number)
            if number == 1:
                server.drop_peers()
                await server.stop()
                await server.start()
        done, _ = await playing
    assert (done.phase, done.me.played, sum(row.points for row in done.table)) == ("finished", 2, 6)


async def test_the_manuals_example_plays_a_challenge(server):
    event = await make(server, await server.client("Host"))
    source = re.findall(r"```python\n(.*?)```", (ROOT / "docs/programmers/client.md").read_text(), re.DOTALL)[1]
    async with program(sys.executable, "-c", source, f"{server.url}/e/{event.code}") as example:
        await event.table_becomes((1, "Ada", 1))
        await event.do("end")
        await read_until(example, r"1 Ada 1\.0")
        assert await example.wait() == 0
