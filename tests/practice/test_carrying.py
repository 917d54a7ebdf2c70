"""Practice games that a page carries on by itself, and hands in."""

import asyncio
import typing

import msgspec
import pytest

from spider_race.features.practice.rules.carried import hand_out
from spider_race.game.actions import Action, number
from spider_race.game.refusal import Refusal
from spider_race.game.shuffle import shuffled
from spider_race.race import lobby
from spider_race.race.kinds import RoomKind
from spider_race.race.room import Player, RoomDeal, Rules
from tests.events.support import bearer
from tests.support.layouts import EASY, EASY_LINE
from tests.support.peer import race
from tests.support.waiting import until

DEAL, UNDO = 0x1000, 0x2000


def timed(line):
    """A second for each action, which is a person's pace."""
    return [[1000 * seq, number(action)] for seq, action in enumerate(msgspec.convert(line, list[Action]), 1)]


def hand_in(server, player, path="games", **game):
    body = {"id": "one", "deal": EASY, "actions": timed(EASY_LINE), **game}
    return server.request("POST", f"/api/practice/{path}", json=body, headers=bearer(player))


async def history(server, player, *codes):
    """Waits until it holds just these games, and returns them."""

    async def races():
        found = (await server.get(f"/api/players/{player.player}/races", headers=bearer(player))).json()["races"]
        return sorted(race["code"] for race in found) == sorted(codes) and found

    return await until(races)


async def totals(server, player):
    one_suit = (await server.get(f"/api/players/{player.player}")).json()["records"][0]
    return one_suit["races"], one_suit["wins"], one_suit["best_ms"]


def test_no_room_but_practice_hands_out_its_cards():
    def hands_out(kind):
        room = lobby.add_seat(lobby.empty_room("A", kind, Rules(), RoomDeal("x"), 1, 0), Player("ada", "Ada"), 0)
        try:
            return bool(hand_out(room, {}, "ada"))
        except Refusal:
            return False

    assert list(filter(hands_out, typing.get_args(RoomKind))) == ["practice"]


async def test_only_its_own_player_gets_a_deal_and_it_is_never_dealt_again(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    await server.stock("first", "second")
    code = (await ada.ask("practise"))["code"]
    await ada.play({"type": "deal"}, {"type": "undo"})
    held = (await server.get(f"/api/practice/games/{code}", headers=bearer(ada))).json()
    assert [action for _, action in held.pop("actions")] == [DEAL, UNDO]
    assert held == shuffled("first", 1).written()
    assert (await server.get(f"/api/practice/games/{code}", headers=bearer(bo))).status_code == 403
    assert (await server.get(f"/api/practice/games/{code}")).status_code == 401

    await ada.ask("leave", "left")
    await server.advance(2 * 86400)
    bot = (await ada.ask("race_bot"))["commitment"]
    assert bot == RoomDeal("second").commitment
    for code in ada.room["code"], await race(ada, bo):
        assert (await server.get(f"/api/practice/games/{code}", headers=bearer(ada))).status_code == 403


async def test_a_game_joins_the_history_once_with_its_replay_and_sets_no_best_time(serve):
    server, other = await serve(), await serve()
    ada, bo = await server.client("Ada"), await server.client("Bo")
    answers = await asyncio.gather(*(hand_in(each, ada) for each in (server, other, server, other)))
    (code,) = {answer.json()["code"] for answer in answers}
    (game,) = await history(server, ada, code)
    assert (game["kind"], game["won"], game["ms"]) == ("practice", True, 1000 * len(EASY_LINE))
    assert (await hand_in(server, ada)).json()["code"] == code
    assert (await hand_in(server, bo)).json()["code"] != code

    stopped = (await hand_in(server, ada, id="two", deal={"seed": "practice-3"}, actions=[[5, DEAL]], ms=9000)).json()
    assert stopped["ends_at"] - stopped["starts_at"] == 9000
    await history(server, ada, code, stopped["code"])
    assert await totals(server, ada) == (2, 1, None)
    replay = (await server.get(f"/api/rooms/{code}/replay")).json()
    assert len(replay["players"][0]["actions"]) == len(EASY_LINE)


@pytest.mark.parametrize("away_days", [0, 2])
async def test_a_game_that_began_in_a_room_counts_once_even_if_that_ran_out_of_time(server, away_days):
    ada = await server.client("Ada")
    began = (await ada.ask("practise", deal=EASY))["code"]
    await ada.play(*EASY_LINE[:3])
    if away_days:
        await server.advance(away_days * 86400)
        await history(server, ada, began)
    for _ in range(2):
        code = (await hand_in(server, ada, room=began)).json()["code"]
    await history(server, ada, code)
    assert (await server.get(f"/api/rooms/{began}")).json()["phase"] == "finished"
    assert (await server.get("/api/me/rooms", headers=bearer(ada))).json()["rooms"] == []
    assert await totals(server, ada) == (1, 1, None)


async def test_a_room_is_left_alone_if_it_is_won_has_gone_another_way_or_is_anothers(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    won = (await ada.ask("practise", deal=EASY))["code"]
    await ada.play(*EASY_LINE)
    assert (await hand_in(server, ada, room=won)).json()["code"] == won

    other_way = (await ada.ask("practise", deal=EASY))["code"]
    await ada.expect("board", seq=0)
    await ada.play({"type": "deal"}, {"type": "undo"})
    for name, room in ("a", other_way), ("b", (await bo.ask("practise", deal=EASY))["code"]), ("c", await race(bo)):
        assert (await hand_in(server, ada, id=name, room=room)).json()["code"] != room
        assert (await server.get(f"/api/rooms/{room}")).json()["phase"] == "racing"


async def test_a_game_is_checked_as_any_other_and_charged_as_a_room(serve):
    server = await serve(rooms_per_hour=1, max_actions=len(EASY_LINE))
    ada = await server.client("Ada")
    for wrong, code in (
        ({"actions": [[1, 0x0001]]}, "illegal_move"),
        ({"actions": [[1, DEAL], [2, UNDO]], "undo": "off"}, "undo_refused"),
        ({"actions": [[2, DEAL], [1, UNDO]]}, "bad_message"),
        ({"actions": [[1, 0x4000]]}, "bad_message"),
        ({"actions": [[1, DEAL], [1, UNDO]] * len(EASY_LINE)}, "too_many_actions"),
        ({"deal": {}}, "bad_message"),
    ):
        assert (await hand_in(server, ada, **wrong)).json()["code"] == code
    assert [(await hand_in(server, ada, id=name)).status_code for name in "aab"] == [200, 200, 429]


async def test_a_carried_game_gets_the_hints_of_a_room(server):
    ada = await server.client("Ada")
    await ada.ask("practise", deal=EASY)
    await ada.play(*EASY_LINE[:2])
    hint = await hand_in(server, ada, "hint", actions=timed(EASY_LINE[:2]))
    assert hint.json() == await ada.ask("get_hint", "hint")
    assert (await hand_in(server, ada, "hint")).json()["code"] == "not_racing"
