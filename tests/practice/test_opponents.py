"""Bots, ghosts and practice, over the socket."""

import statistics
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from spider_race.features.practice.rules import opponents
from spider_race.game.actions import Deal
from spider_race.game.shuffle import kpatience, shuffled
from spider_race.race import course, lobby, log
from spider_race.race.replay import check, read, replay_of
from spider_race.race.room import default_rules
from tests.support.layouts import EASY, EASY_LINE, proven
from tests.support.peer import race

DEAL = {"type": "deal"}


async def replay(server, code):
    """Every replay that a test fetches must also verify."""
    answer = await server.get(f"/api/rooms/{code}/replay")
    assert answer.status_code == 200, answer.text
    check(read(answer.text))
    return answer.json()


async def begin(server, peer, type, **fields):
    room = await peer.ask(type, **fields)
    await server.advance(room["rules"]["countdown"])
    await peer.expect("board", player=peer.player, seq=0)
    return room


async def recorded(server, actions=EASY_LINE):
    """Ada's game: one action at once, and the rest after a minute."""
    ada = await server.client("Ada")
    code = await race(ada)
    await ada.play(actions[0])
    await server.advance(60)
    await ada.play(*actions[1:])
    await ada.send("stop")
    await ada.expect("room", phase="finished")
    return ada, code


def free_cards(peer):
    return [peer.columns[peer.player][index][1][-1] for index in range(10)]


@pytest.mark.parametrize(("pace", "minutes"), [("beginner", 12), ("casual", 8), ("skilled", 5), ("expert", 3)])
def test_a_bot_wins_in_about_its_time_and_unevenly(pace, minutes):
    after_deal, others = [], []
    for number in range(20):
        seat, script = opponents.bot(proven("bot"), default_rules(1, 2), pace, Random(number))
        assert (seat.kind, log.is_won(script)) == ("bot", True)
        assert log.last_ms(script) == pytest.approx(60_000 * minutes, rel=0.121)
        for before, entry in pairwise(log.entries(script)):
            (after_deal if before.action == Deal() else others).append(entry.ms - before.ms)
    assert min(others) >= 349
    assert statistics.stdev(others) > statistics.mean(others) / 2
    assert statistics.median(after_deal) > 2 * statistics.median(others)


async def test_a_bot_race_starts_at_once_and_the_bot_shows_no_future(server):
    await server.stock("bot")
    ada = await server.client()
    room = await begin(server, ada, "race_bot", pace="expert")
    assert (room["phase"], room["kind"], room["ranked"], room["seed"]) == ("countdown", "bot", False, None)
    assert [(seat["kind"], seat["seq"]) for seat in room["players"]] == [("human", 0), ("bot", 0)]
    assert await (await server.client("Bo")).refused("join", code=room["code"]) == "room_full"

    await server.advance(60)
    assert 0 < (await ada.expect("progress", player="bot-expert"))["headway"] < 140
    await server.advance(180)
    await ada.expect("room", lambda room: room["players"][1]["status"] == "won")
    assert (await server.get(f"/api/rooms/{room['code']}/replay")).status_code == 403
    await ada.play(DEAL)  # a bot's win leaves the person all their time
    await ada.send("stop")
    await ada.expect("room", phase="finished")
    assert [game["place"] for game in (await replay(server, room["code"]))["players"]] == [2, 1]


async def test_whoever_beats_the_bot_can_end_the_race_at_once(server):
    await server.stock("bot")
    ada = await server.client()
    code = (await begin(server, ada, "race_bot", pace="beginner"))["code"]
    await server.advance(200)
    line = await server.winning_line(code)
    await ada.play(*line)
    await ada.send("end")
    assert (await ada.expect("room", phase="finished"))["ended"] == "early"
    await server.advance(3600)
    person, bot = (await replay(server, code))["players"]
    assert (person["place"], bot["place"], bot["status"]) == (1, 2, "stopped")
    assert 0 < len(bot["actions"]) < len(line)


async def test_a_ghost_plays_the_recorded_game_on_the_same_deal(server):
    ada, code = await recorded(server)
    shown = (await server.get(f"/api/rooms/{code.lower()}/ghosts/{ada.player}")).json()
    assert (shown["name"], shown["status"], shown["seq"]) == ("Ada", "won", len(EASY_LINE))

    bo = await server.client("Bo")
    room = await begin(server, bo, "race_ghost", code=code, player=ada.player)
    assert (room["kind"], room["ranked"], room["named"]) == ("ghost", False, "layout")
    assert free_cards(bo) == [column[-1] for column in EASY["columns"]]
    await server.advance(100)
    await bo.send("stop")
    await bo.expect("room", phase="finished")
    ghost, original = (await replay(server, room["code"]))["players"][1], (await replay(server, code))["players"][0]
    assert (ghost["name"], ghost["kind"], ghost["place"], ghost["ms"]) == ("Ada", "ghost", 1, shown["ms"])
    assert ghost["actions"] == original["actions"]


async def test_you_can_race_your_own_ghost_and_race_it_again_in_full(server):
    ada, code = await recorded(server)
    room = await begin(server, ada, "race_ghost", code=code, player=ada.player)
    assert [seat["name"] for seat in room["players"]] == ["Ada", "Ada (2)"]
    await ada.send("stop")
    await ada.send("end")
    await ada.expect("room", phase="finished")
    await begin(server, ada, "race_ghost", code=room["code"], player="ghost")
    await server.advance(100)
    await ada.expect("room", lambda room: room["players"][1]["status"] == "won")


async def test_a_ghost_needs_a_public_deal_and_a_game(server):
    await server.stock("secret")
    ada, bo, cy = [await server.client(name) for name in ("Ada", "Bo", "Cy")]
    code = await race(ada, bo, deal=None)
    await server.advance(1)
    await ada.play(DEAL)
    await ada.ask("stop")
    assert await cy.refused("race_ghost", code=code, player=ada.player) == "not_public"
    assert (await server.get(f"/api/rooms/{code}/ghosts/{ada.player}")).status_code == 403
    await bo.ask("stop")
    assert await cy.refused("race_ghost", code=code, player=bo.player) == "not_allowed"
    assert await cy.refused("race_ghost", code=code, player=cy.player) == "no_such_player"
    assert await cy.refused("race_ghost", code="AAAAAAAA", player=ada.player) == "no_such_room"
    assert (await cy.ask("race_ghost", code=code, player=ada.player))["named"] == "seed"

    on = (await ada.ask("play_on"))["code"]
    await ada.ask("stop")
    assert await cy.refused("race_ghost", code=on, player=ada.player) == "not_allowed"
    await replay(server, on)


@pytest.mark.parametrize("opponent", ["bot", "ghost"])
async def test_an_opponent_and_a_challenge_outlive_the_server(server, opponent):
    await server.stock("bot")
    ada, code = await recorded(server)
    await server.stop()
    await server.start()
    bo = await server.client("Bo")
    fields = {"pace": "expert"} if opponent == "bot" else {"code": code, "player": ada.player}
    room = await begin(server, bo, f"race_{opponent}", **fields)
    await bo.play(DEAL)
    await server.stop()
    await server.start()

    bo = await server.client(token=bo.token)
    await bo.ask("join", code=room["code"])
    assert (await bo.expect("board"))["seq"] == 1
    await server.advance(300)
    await bo.expect("progress", headway=140)
    await bo.send("stop")
    await bo.expect("room", phase="finished")
    assert (await replay(server, room["code"]))["players"][1]["status"] == "won"


@pytest.mark.parametrize("suits", [1, 2, 4])
async def test_a_listed_deal_is_practised_and_keeps_its_line(server, suits):
    deals = (await server.get(f"/api/practice?suits={suits}")).json()["deals"]
    assert (len(deals), {deal["grade"] for deal in deals}) == (100, {"easy", "medium", "hard"})
    ada = await server.client()
    room = await begin(server, ada, "practise", suits=suits, deal={"seed": deals[7]["seed"]})
    assert (room["kind"], room["phase"], room["ranked"]) == ("practice", "racing", False)
    assert free_cards(ada) == [column[-1] for column in shuffled(deals[7]["seed"], suits).written()["columns"]]
    await ada.ask("stop")
    assert len((await replay(server, room["code"]))["solution"]) == deals[7]["length"]


async def test_practice_takes_a_random_deal_a_kpatience_number_or_a_layout(server):
    await server.stock("fresh")
    ada = await server.client()
    for fields, solved in [
        ({"face_up": True}, True),
        ({"suits": 2, "deal": {"kpatience": 617}}, False),
        ({"suits": 4, "deal": EASY, "undo": "off"}, False),
    ]:
        code = (await begin(server, ada, "practise", **fields))["code"]
        await ada.ask("stop")
        saved = await replay(server, code)
        assert (saved["solution"] is not None) == solved
        assert (saved["layout"] == kpatience(617, 2).written()) == (saved["kpatience"] == 617)
    assert (saved["rules"]["suits"], saved["rules"]["undo"]) == (1, "off")


def test_a_race_between_two_bots_verifies():
    deal, rules = proven("bot"), default_rules(1, 2)
    seats, scripts = zip(*(opponents.bot(deal, rules, pace, Random(1)) for pace in ("expert", "beginner")), strict=True)
    logs = {seat.player: script for seat, script in zip(seats, scripts, strict=True)}
    room = lobby.count_down(replace(lobby.empty_room("ACDEFGHJ", "bot", rules, deal, 2, 0), players=seats), 0)
    saved = replay_of(course.advance(room, logs, 10**7), logs, room.names({}), 10**7)
    check(saved)
    assert [(game.place, game.status) for game in saved.players] == [(1, "won"), (2, "won")]


async def test_bad_choices_are_refused(server):
    ada = await server.client()
    assert await ada.refused("race_bot", pace="godlike") == "bad_message"
    assert await ada.refused("race_bot", suits=3) == "bad_message"
    assert await ada.refused("practise", deal={"seed": "a", "kpatience": 1}) == "bad_message"
    assert (await server.get("/api/practice?suits=3")).json()["code"] == "bad_message"
