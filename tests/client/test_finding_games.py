"""The client's ways into a game that nobody hosts: the daily, a quick match and a bot."""

import asyncio

import pytest

from spider_race_client import Client, Policy, Refused
from tests.client.test_client import begin
from tests.client.wire import Wire
from tests.daily.support import at
from tests.match.support import queued
from tests.support.waiting import until


async def test_the_daily_is_one_attempt(server):
    date = await at(server, 12)
    await server.stock("today")
    async with Client(server.url, bot=True) as client:
        room = await client.daily()
        assert (room.kind, room.day, room.phase) == ("daily", date, "lobby")
        assert room.policy == Policy(shared_deal=True)
        await client.ready()
        await server.advance(5)
        await client.started()
        await client.stop()
        again = await client.daily()
        assert (again.code, again.phase) == (room.code, "finished")


async def test_a_race_with_a_bot_waits_for_its_deal_and_can_be_ended(server):
    async with Client(server.url) as client:
        with pytest.raises(Refused, match="bad_message"):
            await client.race_bot(pace="sleepy")
        heard = []
        with client.listening(heard.append):
            room = await client.race_bot(pace="expert")
        assert heard[0]["type"] == "preparing" and room.players[1].player == "bot-expert"
        await server.advance(3)
        await client.started()
        await client.stop()
        assert (await client.end()).ended == "early"


async def test_a_wait_for_a_match_leaves_the_old_room_and_outlasts_a_cut(server):
    await server.stock("match")
    async with Wire(server.port) as wire, Client(wire.url) as ada, Client(server.url) as bo:
        await begin(ada)
        waiting = asyncio.create_task(ada.match())
        await until(lambda: not ada.boards)
        wire.cut()
        await until(lambda: wire.connections == 2)
        mine, theirs = await asyncio.gather(waiting, bo.match())
        assert (mine.kind, mine.code) == ("match", theirs.code)


async def test_news_of_the_old_room_is_not_taken_for_the_match(server):
    await server.stock("match")
    async with Client(server.url) as ada, Client(server.url) as bo:
        await begin(ada)
        await ada._session.link.ask({"type": "stop"})  # its `room` comes between `match` and `queued`
        rooms = await asyncio.gather(ada.match(), bo.match())
        assert [room.kind for room in rooms] == ["match", "match"]


async def test_a_cancelled_wait_leaves_the_queue(server):
    async with Client(server.url) as client:
        waiting = asyncio.create_task(client.match())
        await until(lambda: queued(server))
        waiting.cancel()
        await asyncio.wait([waiting])
        await client.request({"type": "ping"})
        assert await queued(server) == 0


async def test_a_match_at_any_hour(server):
    await server.stock("recorded")
    async with Client(server.url, "Ada") as ada, Client(server.url, "Bo") as bo:
        for client in (ada, bo):
            await client.match(now=True)
            await server.advance(5)
            await client.started()
            await client.stop()
        assert [(racer.name, racer.person, racer.rating) for racer in bo.room.players][1] == ("Ada", ada.player, 1500)
        await ada.until(lambda: ada.room.seed)

        async def results():
            return (await ada.recordings())["results"]

        (result,) = await until(results)
        assert (result["result"], result["name"]) == ("drawn", "Bo")
        (told,) = await ada.notices()
        assert (told.kind, told.path, told.read) == ("result", f"r/{result['code']}", False)
        assert [each.read for each in await ada.notices(read=[told.id])] == [True]
        assert (await ada.recordings(seen=[result["code"]]))["results"] == []
