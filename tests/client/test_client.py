"""The Python client against a real server."""

import asyncio

import pytest

from spider_race_client import Client, ConnectionLost, Move, Points, Refused
from spider_race_client.link import socket_url
from tests.support.layouts import EASY, EASY_LINE
from tests.support.server import free_port

AT_ONCE = {"countdown": 0}


async def begin(*clients, deal=EASY):
    room = await clients[0].create(seats=len(clients), rules=AT_ONCE, deal=deal)
    for client in clients[1:]:
        await client.join(room.code)
    for client in clients:
        await client.ready()
    for client in clients:
        await client.started()
    return room.code


@pytest.mark.parametrize("codec", ["msgpack", "json"])
async def test_a_race_from_lobby_to_rematch(server, codec):
    async with Client(server.url, "Åse", codec=codec) as ase, Client(server.url, "Bo", bot=True) as bo:
        code = await begin(ase, bo)
        assert [column.up for column in ase.board.columns] == [(column[-1],) for column in EASY["columns"]]
        for action in EASY_LINE:
            await ase.play(action)
        assert ase.board.won and not ase.racing
        await bo.until(lambda: ase.player in bo.progress and bo.progress[ase.player].headway == 140)
        heard = []
        with ase.listening(heard.append):
            await bo.react("nice")
            await ase.until(lambda: {"type": "reaction", "player": bo.player, "emote": "nice"} in heard)
        await bo.stop()
        standings = (await ase.finished()).standings
        assert [(racer.place, racer.name, racer.kind, racer.status) for racer in standings] == [
            (1, "Åse", "human", "won"),
            (2, "Bo", "program", "stopped"),
        ]
        await server.stock("next")
        assert (await ase.rematch()).code != code
        assert (ase.room.phase, ase.boards, ase.progress) == ("lobby", {}, {})
        assert (ase.room.series, ase.room.round, ase.room.policy.rematch) == (code, 2, True)
        assert ase.room.tally == (Points(ase.player, "Åse", 1), Points(bo.player, "Bo", 0))
        await ase.leave()
        with pytest.raises(Refused, match="not_in_room"):
            await ase.finished()


async def test_a_function_plays_on_until_it_gives_up_or_the_time_does(server):
    async with Client(server.url) as ada, Client(server.url) as bo:
        with pytest.warns(UserWarning, match="suits has no effect here"):
            code = (await ada.create(suits=2, rules=AT_ONCE, deal=EASY)).code
        assert (await bo.watch(f"{server.url}/watch/{code}#key=old")).code == code
        assert (await bo.join(f"{server.url}/r/{code}?lang=nb")).code == code
        await asyncio.gather(ada.ready(), bo.ready())
        with pytest.raises(TypeError, match="not 'Deal'"):
            await ada.play_out(lambda board: "Deal")
        with pytest.raises(Refused, match="illegal_move"):
            await ada.play_out(lambda board: Move(0, 0, 1))
        await ada.play_out(lambda board: None if board.seq else "deal")
        assert (ada.board.seq, ada.racing) == (1, False)

        async def too_late():
            await server.advance(901)
            return await Client.deal(bo)

        bo.deal = too_late
        await bo.play_out(lambda board: "deal")
        assert {racer.name: racer.seq for racer in (await bo.finished()).standings} == {ada.name: 1, bo.name: 0}
    with pytest.raises(ValueError, match="not 'JSON'"):
        await Client(server.url, codec="JSON").__aenter__()


async def test_the_listed_moves_are_those_that_the_server_takes(server):
    async with Client(server.url) as client:
        await begin(client)
        board = await client.deal()
        taken = []
        for move in (Move(source, target, count) for source in range(10) for target in range(10) for count in (1, 2)):
            try:
                await client.move(move)
            except Refused as refusal:
                assert refusal.code == "illegal_move"
            else:
                taken.append(move)
                assert (await client.undo()).columns == board.columns
        assert taken and set(taken) == set(board.moves())


async def test_each_refusal_goes_to_the_call_that_caused_it(server):
    async with Client(server.url) as client:
        code = await begin(client)
        calls = client.undo(), client.deal(), client.join("AAAAAAAA"), client.restart(), client.move(Move(0, 10, 1))
        outcomes = await asyncio.gather(*calls, return_exceptions=True)
        assert [getattr(outcome, "code", None) or outcome.seq for outcome in outcomes] == [
            *("undo_refused", 1, "no_such_room", 2, "bad_message")
        ]
        assert client.room.code == code


async def test_a_cancelled_call_does_not_answer_the_next(server):
    async with Client(server.url) as client:
        await begin(client)
        abandoned = asyncio.create_task(client.deal())
        await asyncio.sleep(0)  # long enough to be sent, and too short to be answered
        abandoned.cancel()
        board = await client.undo()
        assert (board.seq, board.stock) == (2, 5)


async def test_any_other_message_can_be_sent_and_heard(server):
    async with Client(server.url, "Ada") as client:
        heard = []
        with client.listening(heard.append):
            welcome = await client.request({"type": "rename", "name": "Bo"}, answer="welcome")
        assert welcome["name"] == client.name == "Bo" and welcome in heard
        assert (await client.request({"type": "ping", "echo": 0.5}, answer="pong"))["now"] > 0
        for nonsense in ({"type": "juggle"}, {}, {"type": 5}, {"type": "deal", "seq": "x"}, {"type": "join", 1: 2}):
            with pytest.raises(Refused, match="bad_message"):
                await client.request(nonsense, answer="room")
        with pytest.raises(ValueError, match="8192 bytes"):
            await client.request({"type": "rename", "name": "x" * 9000}, resend=True)


async def test_it_waits_out_the_rate_limit_but_reports_a_quota(serve, monkeypatch):
    monkeypatch.setattr("spider_race.net.session.BURST_SECONDS", 0.6)
    server = await serve(messages_per_second=25, rooms_per_hour=1)
    async with Client(server.url) as client:
        heard = []
        with client.listening(lambda message: heard.append(message.get("code"))):
            await begin(client)
            while heard.count("rate_limited") < 2:
                assert client.board.seq + 1 == (await client.restart()).seq
            for name in "ABCD":
                assert (await client.request({"type": "rename", "name": name}, "welcome"))["name"] == name
        with pytest.raises(Refused, match="new rooms"):
            await client.create(deal=EASY)


async def test_a_replaced_client_leaves_the_seat_to_the_newer_one(server):
    async with Client(server.url) as older:
        code = await begin(older)
        await older.deal()
        async with Client(server.url, token=older.token) as newer:
            await newer.join(code)
            assert newer.board.seq == 1
            for call in (older.finished, older.deal):
                with pytest.raises(Refused, match="replaced"):
                    await call()
            await newer.deal()
        await older.join(code)
        assert (await older.deal()).stock == 2


async def test_waiting_in_a_lobby_that_expires_ends(server):
    async with Client(server.url) as client:
        await client.create(deal=EASY)
        await server.advance(2 * 86400)
        with pytest.raises(Refused, match="no_such_room"):
            await client.started()


async def test_a_bad_start_names_its_cause(server):
    with pytest.raises(ConnectionLost, match=r"No Spider Race server answers at ws://127\.0\.0\.1"):
        await Client(f"127.0.0.1:{free_port()}").__aenter__()
    with pytest.raises(Refused, match="bad_token"):
        await Client(server.url, token="stale").__aenter__()
    with pytest.raises(ConnectionLost, match="async with"):
        await Client(server.url).ready()


@pytest.mark.parametrize(
    ("address", "url"),
    [
        (" localhost:8080 ", "ws://localhost:8080/ws"),
        ("HTTPS://example.org/", "wss://example.org/ws"),
        ("https://example.org/spider/r/ABCD2345", "wss://example.org/spider/ws"),
        ("https://example.org/watch/ABCD2345#key=k", "wss://example.org/ws"),
        ("ws://[::1]:8080/ws", "ws://[::1]:8080/ws"),
    ],
)
def test_any_address_of_a_server_will_do(address, url):
    assert socket_url(address) == url


async def test_an_unfinished_game_is_listed_with_its_best_position(server):
    async with Client(server.url, "Ada") as ada:
        code = await begin(ada)
        board = await ada.deal()
        await ada.undo()
        (room,) = await ada.open_rooms()
        assert (room.code, room.players[0].best[:2]) == (code, (0, board.headway))
        assert room.players[0].headway < board.headway
