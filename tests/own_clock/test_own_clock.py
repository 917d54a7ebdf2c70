"""A racer's own clock on real sockets. A slow link is a pong that comes after the clock has been moved."""

import json
import random

import msgspec
import pytest
from websockets.frames import Opcode

from bench.wire import Wire
from spider_race.game.actions import Action
from spider_race.game.board import Board
from spider_race.game.refusal import Refusal
from spider_race.game.shuffle import shuffled
from spider_race.race import replay
from spider_race_client import Client
from tests.client.test_client import begin
from tests.events.support import go_to, tournament
from tests.support.layouts import EASY_LINE
from tests.support.peer import race

DEAL, UNDO = {"type": "deal"}, {"type": "undo"}


async def far(server, name="Ada", token=None):
    """A client that answers a ping only when the test does."""
    peer = await server.client(name, token)
    send = peer.socket.protocol.send_frame
    peer.socket.protocol.send_frame = lambda frame: frame.opcode is Opcode.PONG or send(frame)
    return peer


async def pong_after(server, seconds, *peers):
    await server.advance(seconds)
    for peer in peers:
        peer.socket.transport.write(b"\x8a\x80\0\0\0\0")
        await peer.sync()


async def one_by_one(server, peer, actions):
    for action in actions:
        await server.advance(0.5)
        board = await peer.play(action)
    return board


def credit(peer):
    return max(message.get("credit", 0) for message in peer.heard if message["type"] == "board")


def in_sight(board):
    columns = enumerate(zip(board.down, board.layout.columns, strict=True))
    return {(index, row) for index, (down, cards) in columns for row in range(down, len(cards))} | {board.stock}


@pytest.mark.parametrize("seed", range(6))
async def test_only_a_new_card_earns_and_a_late_pong_no_more_than_the_cap_on_any_server(serve, seed):
    servers, chance = [await serve(), await serve()], random.Random(seed)
    server, board = servers[0], Board(shuffled(str(seed), 1))
    ada = await far(server)
    code = await race(ada, deal={"seed": str(seed)})
    await pong_after(server, 5, ada)
    seen, waiting, earned = in_sight(board), True, 0
    while board.seq < 60:
        move = {"type": "move", "source": chance.randrange(10), "target": chance.randrange(10), "count": 1}
        action = chance.choices([move, DEAL, UNDO, {"type": "restart"}], [200, 2, 8, 1])[0]
        try:
            board.play(msgspec.convert(action, Action))
        except Refusal:
            continue
        if chance.random() < 0.1:
            server = chance.choice(servers)
            await server.advance(0.001)
            ada = await far(server, token=ada.token)
            assert (await ada.ask("join", "board", code=code)).get("credit", 0) == earned
            await pong_after(server, 5, ada)
        earned += 300 * waiting
        assert (await one_by_one(server, ada, [action])).get("credit") == (earned if waiting else None)
        waiting, seen = not in_sight(board) <= seen, seen | in_sight(board)

    assert (await ada.ask("stop"))["players"][0]["credit"] == earned
    saved = (await server.get(f"/api/rooms/{code}/replay")).json()
    assert saved["players"][0]["credit"] == earned
    replay.check(replay.read(json.dumps(saved)))
    for forged, why in (earned + 300 * waiting + 1, "waits give back"), (0, "checksum"):
        saved["players"][0]["credit"] = forged
        with pytest.raises(Refusal, match=why):
            replay.check(replay.read(json.dumps(saved)))


async def test_sending_ahead_earns_nothing(server):
    ada = await far(server)
    await race(ada)
    await pong_after(server, 5, ada)
    texts = [json.dumps({**DEAL, "seq": seq}).encode() for seq in range(1, 6)]
    ada.socket.transport.write(b"".join(bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text for text in texts))
    await ada.expect("board", seq=5)
    assert credit(ada) == 300  # for the start


async def test_a_slow_link_that_finishes_later_can_win_and_nobody_is_told_otherwise(server):
    ada, bo = await far(server), await server.client("Bo")
    await race(ada, bo)
    await pong_after(server, 5, ada)
    await one_by_one(server, ada, EASY_LINE[:-1])
    assert credit(ada) > 9000
    await bo.play(*EASY_LINE)
    await bo.expect("room", lambda _: bo.seat()["status"] == "won")
    assert bo.seat()["place"] is None
    await server.advance(2)
    await ada.play(EASY_LINE[-1])
    await bo.expect("room", phase="finished")
    assert (bo.seat(ada)["place"], bo.seat()["place"], bo.seat(ada)["credit"]) == (1, 2, credit(ada))
    assert all(it["players"][1]["place"] != 1 for it in bo.heard if it["type"] == "room" and it["players"][1:])


async def test_a_win_gets_its_place_and_the_grace_ends_by_the_others_own_clock(server):
    ada, bo = await far(server), await server.client("Bo")
    await race(ada, bo, rules={"grace": 60})
    await pong_after(server, 5, ada)
    await one_by_one(server, ada, EASY_LINE[:-2])
    await bo.play(*EASY_LINE)
    await server.advance(credit(ada) / 1000 + 0.3)
    await bo.expect("room", lambda _: bo.seat()["place"] == 1, phase="racing")
    await server.advance(60 - credit(ada) / 1000)
    await ada.play(EASY_LINE[-2])
    await server.advance(credit(ada) / 1000)
    room = await bo.expect("room", phase="finished", ended="grace")
    assert room["ends_at"] - room["starts_at"] == bo.seat()["ms"] + 60_000
    assert room["public_at"] >= room["ends_at"] + credit(ada)


async def test_a_tournament_waits_for_an_own_clock_and_keeps_its_deal_secret_meanwhile(server):
    ada = await far(server)
    event = await tournament(server, await server.client("Host"), ada, rounds=1)
    await event.next_round()
    await event.deal_in(ada)
    await pong_after(server, 5, ada)
    line = await server.winning_line(ada.room["code"])
    await one_by_one(server, ada, line[:-1])
    await go_to(server, ada.room["ends_at"] + 1000)
    waiting = await event.when(lambda found: found["rounds"][0]["closes_at"] < server.now())
    assert not waiting["rounds"][0]["over"] and (await event.get("/rounds/1"))["seed"] is None
    await ada.play(line[-1])
    await ada.expect("room", phase="finished", seed=None)
    assert ada.seat()["status"] == "won" and ada.seat()["ms"] < 1000 * ada.room["rules"]["time_limit"]
    assert (await event.over(1))["table"][0]["points"] > 0


async def test_the_python_client_keeps_the_credit_through_answers_that_leave_it_out(server):
    async with Wire(server.port, delay=0.02) as wire, Client(wire.url) as client:
        await begin(client)
        await client.deal()
        given = (await client.undo()).credit
        assert given >= 80 and (await client.deal()).credit == given
        assert (await client.stop()).players[0].credit == given
