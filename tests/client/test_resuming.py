"""Nothing answered is lost and nothing is applied twice, whatever breaks."""

import asyncio
import os
import signal

import pytest
import redis

from spider_race.store.private import private_redis
from spider_race_client import Client, ConnectionLost, Refused
from tests.client.test_client import begin
from tests.client.wire import Wire
from tests.support.layouts import EASY, EASY_LINE
from tests.support.server import ServerProcess


@pytest.mark.parametrize("lost", ["request", "answer"])
async def test_an_action_cut_off_is_applied_once(server, lost):
    async with Wire(server.port) as wire, Client(wire.url) as client:
        await begin(client)
        for seq in (1, 2, 3):
            wire.lose = lost
            board = await client.deal()
            assert (board.seq, board.stock) == (seq, 5 - seq)
        assert wire.connections == 4


@pytest.mark.parametrize("lost", ["request", "answer"])
async def test_room_calls_survive_a_cut_too(server, lost):
    async with Wire(server.port) as wire, Client(wire.url) as client:
        for call in (lambda: client.create(deal=EASY, rules={"countdown": 0}), client.ready, client.start):
            wire.lose = lost
            await call()
        await client.started()
        wire.lose = lost
        await client.stop()
        assert (await client.finished()).standings[0].status == "stopped"
        wire.lose = lost
        with pytest.raises(ConnectionLost):
            await client.request({"type": "rename", "name": "Bo"}, "welcome")


async def test_a_spectator_comes_back_without_taking_the_free_seat(server):
    async with Wire(server.port) as wire, Client(server.url) as host, Client(wire.url) as guest:
        await guest.watch((await host.create(deal=EASY)).code)
        wire.cut()
        await host.ready()
        await guest.until(lambda: wire.connections == 2 and guest.room.players[0].ready)
        assert [racer.player for racer in guest.room.players] == [host.player]


async def test_a_client_that_was_cut_off_leaves_its_seat_to_another_device(server):
    async with Wire(server.port) as wire, Client(wire.url) as older, Client(server.url, token=older.token) as newer:
        code = await begin(older)
        wire.lose = "answer"  # which is the news that it has been replaced
        await newer.join(code)
        with pytest.raises(Refused, match="replaced"):
            await older.finished()
        assert wire.connections == 2
        assert (await newer.deal()).seq == 1


async def test_patience_runs_out(server):
    async with Client(server.url, patience=0.1) as client:
        await begin(client)
        await server.stop()
        with pytest.raises(ConnectionLost, match=r"Gave up after 0\.1 s"):
            await client.deal()


async def test_an_action_waits_while_redis_is_away(serve, tmp_path):
    with private_redis(tmp_path) as url:
        server = await serve(redis_url=url)
        async with Client(server.url) as client:
            await begin(client)
            await client.deal()
            with redis.from_url(url) as link:
                os.kill(link.info()["process_id"], signal.SIGKILL)
            board = await client.deal()
            assert (board.seq, board.stock) == (2, 3)
        await server.stop()


@pytest.mark.slow
async def test_both_racers_play_through_a_kill_9_of_the_server(tmp_path):
    async def win(client):
        for seq, action in enumerate(EASY_LINE, 1):
            assert (await client.play(action)).seq == seq

    async with (
        ServerProcess("--data-dir", tmp_path) as server,
        Client(server.url, "Ada") as ada,
        Client(server.url, "Bo", codec="json") as bo,
    ):
        await begin(ada, bo)
        playing = asyncio.gather(win(ada), win(bo))
        await ada.until(lambda: ada.board.seq >= 5)
        await server.stop(signal.SIGKILL)
        assert not playing.done()
        await server.start()
        await playing
        assert [(racer.status, racer.seq) for racer in (await ada.finished()).players] == [("won", len(EASY_LINE))] * 2
