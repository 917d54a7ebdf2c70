"""A race from its start to its standings."""

import asyncio
import hashlib

import pytest

from spider_race.race.view import room_view
from tests.support.layouts import EASY_LINE
from tests.support.peer import lobby, race

DEAL, UNDO = {"type": "deal"}, {"type": "undo"}


def standings(room):
    return {seat["name"]: (seat["place"], seat["status"]) for seat in room["players"]}


@pytest.mark.parametrize("apart", [False, True], ids=["one process", "two processes"])
async def test_a_race_is_won_and_the_opponent_sees_each_step(serve, apart):
    here = await serve()
    ada, bo = await here.client("Ada", codec="msgpack"), await (await serve() if apart else here).client("Bo")
    await race(ada, bo)
    assert ada.columns[ada.player] == bo.columns[bo.player]

    last = await ada.play(*EASY_LINE)
    assert (last["runs"], last["headway"], last["collected"]) == (8, 140, "S" * 8)
    await bo.expect("room", lambda room: room["players"][0]["status"] == "won")
    assert [m["seq"] for m in bo.heard if m["type"] == "progress"] == list(range(1, len(EASY_LINE) + 1))
    assert set(bo.columns) == {bo.player}
    assert (bo.seat(ada)["place"], bo.seat()["place"]) == (1, None)

    await bo.send("stop")
    room = await ada.expect("room", phase="finished")
    assert standings(room) == {"Ada": (1, "won"), "Bo": (2, "stopped")}
    assert (room["ended"], [line["points"] for line in room["tally"]]) == ("done", [1, 0])


async def test_no_card_shows_before_the_countdown_ends(server):
    ada = await server.client()
    await lobby(ada, rules={"countdown": 30, "face_up": True})
    room = await ada.ask("ready")
    assert (room["phase"], ada.seat()["headway"]) == ("countdown", 0)
    assert await ada.refused("deal", seq=1) == "not_racing"
    assert not ada.columns
    await server.advance(30)
    assert (await ada.expect("room", phase="racing"))["starts_at"] == room["starts_at"]
    assert len((await ada.read())["columns"]) == 10


async def test_the_seed_is_secret_until_the_end_and_then_fits_the_commitment(server):
    ada = await server.client()
    code = await race(ada, deal=None)
    await ada.play(*(await server.winning_line(code)))
    room = await ada.expect("room", phase="finished")
    assert len(room["seed"]) >= 32
    assert room["seed"] not in str(ada.heard[:-1])
    assert ada.heard[1] == {"type": "preparing", "suits": 1}
    assert ada.heard[2]["commitment"] == hashlib.sha256(room["seed"].encode()).hexdigest()


async def test_the_time_limit_ranks_on_the_best_reached_and_ties_share_a_place(server):
    ada, bo, cy, di = [await server.client(name) for name in ("Ada", "Bo", "Cy", "Di")]
    await race(ada, bo, cy, di, rules={"time_limit": 100})
    best = await ada.play(*EASY_LINE[:10])
    await ada.play({"type": "restart"})
    await server.advance(10)
    await bo.play(*EASY_LINE[:10])
    await server.advance(90)
    room = await cy.expect("room", phase="finished")
    assert [seat["place"] for seat in room["players"]] == [1, 2, 3, 3]
    assert (cy.seat(ada)["headway"], cy.seat(ada)["seq"], cy.seat()["ms"]) == (best["headway"], 11, 0)
    assert (room["ended"], room["ends_at"] - room["starts_at"]) == ("time_limit", 100_000)
    assert await ada.refused("deal", seq=12) == "not_racing"
    assert (await ada.ask("deal", "board", seq=3))["seq"] == 11


async def test_grace_runs_from_the_first_win(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    await race(ada, bo)
    await ada.play(*EASY_LINE)
    room = await bo.expect("room", lambda room: room["players"][0]["status"] == "won")
    assert room["ends_at"] == room["starts_at"] + bo.seat(ada)["ms"] + 120_000
    await server.advance(60)
    await bo.play(DEAL)
    await server.advance(60)
    assert (await bo.expect("room", phase="finished"))["ended"] == "grace"


async def test_a_racer_who_is_done_ends_the_race_after_a_minute_of_their_own_waiting(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo)
    await ada.ask("stop")
    assert await ada.refused("end") == "not_allowed"
    await bo.close()
    await ada.expect("room", lambda room: not room["players"][1]["online"])
    await server.advance(50)
    ada = await server.client(token=ada.token)
    await ada.ask("join", code=code)
    await server.advance(20)
    assert await ada.refused("end") == "not_allowed"
    await server.advance(40)
    assert (await ada.ask("end"))["ended"] == "absence"


async def test_leaving_a_race_is_a_stop_and_the_race_goes_on_without_its_host(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo)
    assert await ada.ask("leave", "left") == {"type": "left", "code": code}
    room = await bo.expect("room", host=bo.player)
    assert (room["phase"], bo.seat(ada)["status"], bo.seat(ada)["online"]) == ("racing", "stopped", False)
    await bo.play(DEAL)
    assert await ada.sync() == []


async def test_refusals_come_in_the_stated_order_and_use_no_seq(server):
    ada = await server.client()
    await race(ada, rules={"undo": "off"})
    sent = [
        {"type": "deal", "seq": 1},
        {"type": "move", "source": 0, "target": 10, "count": 1, "seq": 1},
        {"type": "deal", "seq": 1},
        {"type": "undo", "seq": 3},
        {"type": "undo", "seq": 2},
        {"type": "move", "source": 0, "target": 0, "count": 1, "seq": 2},
        {"type": "deal", "seq": 2},
    ]
    for message in sent:
        await ada.send(**message)
    answers = [(m.get("code") or m["stock"], m["seq"]) for m in await ada.sync()]
    refusals = [("bad_seq", 3), ("undo_refused", 2), ("illegal_move", 2)]
    assert answers == [(4, 1), ("bad_message", 1), (4, 1), *refusals, (3, 2)]


async def test_a_long_pipeline_is_answered_in_order_up_to_the_limit_of_actions(serve):
    server = await serve(max_actions=3000, max_write_buffer=65536, rate_limits="off")
    ada, bo = await server.client("Ada"), await server.client("Bo")
    await race(ada, bo)
    ada.socket.transport.pause_reading()
    playing = asyncio.create_task(ada.play(*[DEAL, UNDO] * 1500))
    # Ada reads nothing until the server has had to wait for her, which Bo sees as a race in which only he moves.
    told = [await bo.expect("progress")]
    while told:
        start = len(bo.heard)
        for action in (DEAL, UNDO) * 2:
            await bo.play(action)
        told = [m for m in bo.heard[start:] if m["type"] == "progress"]
    assert max(m["seq"] for m in bo.heard if m["type"] == "progress") < 3000
    ada.socket.transport.resume_reading()
    await playing
    assert [m["seq"] for m in ada.heard if m["type"] == "board"] == list(range(3001))
    assert await ada.refused("deal", seq=3001) == "too_many_actions"


@pytest.mark.parametrize("word", ["stop", "leave"])
async def test_a_last_word_counts_when_the_socket_closes_behind_it(server, word):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    await race(ada, bo)
    await ada.send("deal", seq=1)
    await ada.send(word)
    await ada.close()
    await bo.expect("room", lambda room: room["players"][0]["status"] == "stopped")
    assert bo.seat(ada)["seq"] == 1


async def test_a_process_whose_clock_lags_shows_the_seed_with_the_result(server):
    ada = await server.client()
    code = await race(ada, deal={"seed": "known"})
    room = await ada.ask("stop")
    assert room_view(*await server.secrets_of(code), {ada.player: "Ada"}, room["public_at"] - 100).seed == "known"


async def test_thirty_two_race_and_each_hears_the_newest_progress_of_all(server):
    racers = [await server.client("Kim") for _ in range(32)]
    await race(*racers)
    assert len({seat["name"] for seat in racers[0].room["players"]}) == 32
    for racer in racers[1:]:
        await racer.play(DEAL, UNDO, DEAL)
    waiting = {racer.player for racer in racers[1:]}
    while waiting:
        waiting.remove((await racers[0].expect("progress", seq=3))["player"])


async def test_a_racer_who_was_cut_off_plays_on_as_practice(server):
    ada = await server.client()
    code = await race(ada, rules={"time_limit": 500})
    await ada.play(*EASY_LINE[:20])
    position = dict(ada.columns[ada.player])
    assert await ada.refused("play_on") == "not_allowed"
    await server.advance(500)
    await ada.expect("room", phase="finished")
    assert (await ada.ask("play_on", "board"))["seq"] == 20
    assert (ada.room["kind"], ada.columns[ada.player]) == ("practice", position)
    assert (await ada.play(*EASY_LINE[20:]))["runs"] == 8
    assert (await server.get(f"/api/rooms/{code}")).json()["players"][0]["seq"] == 20


async def test_a_winner_who_turns_to_watch_at_once_stays_at_the_table(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo)
    await ada.play(*EASY_LINE[:-1])
    await ada.send(**EASY_LINE[-1], seq=len(EASY_LINE))
    await ada.send("watch", code=code)
    await ada.expect("board", player=bo.player)
    await bo.ask("stop")
    assert (await server.get(f"/api/rooms/{code}")).json()["players"][0]["online"]


async def test_a_finished_room_shows_the_stored_result_whatever_a_mirror_has_heard(server):
    ada = await server.client()
    code = await race(ada)
    await ada.play(DEAL)
    await ada.ask("stop")
    room, logs = await server.secrets_of(code)
    assert room_view(room, {ada.player: logs[ada.player] * 2}, {ada.player: "Ada"}, room.changed_at).players[0].seq == 1
