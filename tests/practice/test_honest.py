"""The honest player as an opponent, and as the giver of hints."""

import asyncio
from random import Random

import msgspec
import pytest

from spider_race.features.practice.rules.hints import Hint, Plan, hint
from spider_race.game.actions import Deal, Move, Undo
from spider_race.game.honest import Seen, next_line, play_out
from spider_race.game.shuffle import shuffled
from spider_race.race import log
from spider_race.race.room import RoomDeal, Rules, default_rules
from tests.practice.test_opponents import DEAL, begin, replay
from tests.support.layouts import EASY
from tests.support.peer import race


async def written_ahead(server, code, ms):
    """Waits until the bot's log is whole, or goes `ms` beyond the clock."""
    async with asyncio.timeout(120):
        while True:
            room, logs = await server.secrets_of(code)
            bot = room.players[1]
            if bot.written is None or room.starts_at + log.last_ms(logs[bot.player]) > server.now() + ms:
                return bot
            await asyncio.sleep(0.05)


def whole_game(seed, strength):
    board = default_rules(1, 2).board(shuffled(seed, 1))
    return msgspec.to_builtins(play_out(board, strength)), board.won


def seed_where(strength, wins):
    return next(seed for seed in map("honest-{}".format, range(200)) if whole_game(seed, strength)[1] == wins)


@pytest.mark.parametrize(("strength", "status"), [(1, "stopped"), (2, "won")])
async def test_the_bot_plays_the_honest_game_to_its_end_though_its_server_goes(serve, strength, status):
    first, seed = await serve(), seed_where(strength, status == "won")
    await first.stock(seed)
    ada = await first.client()
    room = await begin(first, ada, "race_bot", strength=strength, pace="casual")
    code, bot = room["code"], f"bot-casual-{strength}"
    assert room["rules"]["countdown"] < 3 and room["players"][1]["kind"] == "bot"
    await written_ahead(first, code, 60_000)
    await first.advance(60)
    assert (await ada.expect("progress", player=bot))["seq"] == 1
    await first.stop()

    server = await serve()
    while (await written_ahead(server, code, 200_000)).written is not None:
        await server.advance(200)
    ada = await server.client(token=ada.token)
    await ada.ask("join", "board", code=code)
    if status == "stopped":
        await ada.ask("stop")
    await server.advance((room["ends_at"] - server.now()) / 1000)
    await server.run_due("room", code)
    assert (await replay(server, code))["ended"] == ("done" if status == "stopped" else "time_limit")
    game = (await replay(server, code))["players"][1]
    assert (game["status"], game["place"], game["done_ms"]) == (status, 1, game["actions"][-1]["ms"])
    untimed = [{field: value for field, value in each.items() if field != "ms"} for each in game["actions"]]
    assert untimed == whole_game(seed, strength)[0]


async def test_a_bot_that_is_still_thinking_has_not_stopped_and_thinks_no_more_after_the_end(server):
    await server.stock("bot")
    server.pause_due("bot")
    ada = await server.client()
    code = (await begin(server, ada, "race_bot", strength=5))["code"]
    await server.advance(30)
    await ada.play(DEAL)
    assert (await ada.ask("stop"))["players"][1]["status"] == "racing"
    assert (await ada.ask("end"))["ended"] == "early"
    assert await server.run_due("bot", code) is None
    assert (await replay(server, code))["players"][1]["actions"] == []


async def test_two_processes_that_write_the_same_part_write_it_once(serve):
    servers = [await serve(), await serve()]
    await servers[0].stock("bot")
    for server in servers:
        server.pause_due("bot")
    code = (await (await servers[0].client()).ask("race_bot", strength=1))["code"]
    await asyncio.gather(*(server.run_due("bot", code) for server in servers * 2))
    room, logs = await servers[0].secrets_of(code)
    assert 0 < room.players[1].written == log.catch_up(room.rules.board(room.layout()), logs["bot-casual-1"]).seq


async def test_hints_are_for_practice_alone(server):
    await server.stock("bot")
    ada = await server.client()
    assert await ada.refused("get_hint") == "not_in_room"
    for strength in (0, 6, "5"):
        assert await ada.refused("race_bot", strength=strength) == "bad_message"
    await race(ada)
    assert await ada.refused("get_hint") == "not_allowed"
    await begin(server, ada, "race_bot")
    assert await ada.refused("get_hint") == "not_allowed"

    await ada.ask("practise", "board", deal=EASY)
    assert ada.room["policy"]["hints"]
    onlooker = await server.client("Bo")
    await onlooker.ask("watch", code=ada.room["code"])
    assert await onlooker.refused("get_hint") == "not_racing"


async def test_a_hint_that_finds_no_way_on_is_charged_each_time(serve, monkeypatch):
    async def stuck(*_):
        return Hint(0, [], "stuck", 0)

    server = await serve(work_per_minute=3001)
    ada = await server.client()
    await ada.ask("practise", "board", deal=EASY)
    monkeypatch.setattr(server.hub.compute.quick, "run", stuck)
    for _ in range(2):
        await ada.ask("get_hint", "hint")
    assert await ada.refused("get_hint") == "rate_limited"


async def test_a_hint_keeps_to_its_plan_on_another_connection(server):
    ada = await server.client()
    await ada.ask("practise", "board", deal={"seed": "practice-2"})
    while len((first := await ada.ask("get_hint", "hint"))["actions"]) < 2:
        await ada.play(*first["actions"])
    await ada.play(first["actions"][0])
    again = await server.client(token=ada.token)
    await again.ask("join", code=ada.room["code"])
    second = await again.ask("get_hint", "hint")
    assert (second["seq"], second["actions"]) == (first["seq"] + 1, first["actions"][1:])


@pytest.mark.parametrize(
    ("seed", "rules", "wayward"),
    [("practice-2", Rules(), 0), ("hint-1", Rules(), 0.15), ("hint-2", Rules(2, relaxed=True), 0.1)],
)
def test_hints_followed_one_at_a_time_never_come_back_to_a_position(monkeypatch, seed, rules, wayward):
    monkeypatch.setattr("spider_race.features.practice.rules.hints.next_line", lambda seen: next_line(seen, 2))
    deal, chance = RoomDeal(seed), Random(seed)
    board, played, plan, visited = rules.board(deal.layout(rules.suits)), b"", None, set()
    while (given := hint(rules, deal, played, plan)).actions:
        plan, action, seen = Plan(given.seq, given.actions), given.actions[0], Seen.at(board)
        assert (given.why == "deal") == (action == Deal()) and 1 <= given.steps <= len(given.actions)
        assert (seen, len(given.actions)) not in visited
        visited.add((seen, len(given.actions)))
        if board.can_undo and chance.random() < wayward:
            action, visited = Undo(), set()
        elif isinstance(action, Move) and not board.columns[action.target]:
            gaps = [index for index, column in enumerate(board.columns) if not column]
            action = Move(action.source, chance.choice(gaps), action.count)
        played += log.record(board, [(0, action)])
        assert board.seq < 1500
    assert given.why == "stuck" and (board.won or not board.stock or sum(map(len, board.columns)) < 10)


def test_a_plan_follows_the_player_into_another_gap():
    rules, deal = Rules(), RoomDeal("practice-2")
    board, played = rules.board(deal.layout(1)), b""
    for action in play_out(rules.board(deal.layout(1)), 2):
        if board.columns.count(b"") >= 2 and any(len(column) > 1 for column in board.columns):
            break
        played += log.record(board, [(0, action)])
    one, other = [index for index, column in enumerate(board.columns) if not column][:2]
    source = next(index for index, column in enumerate(board.columns) if len(column) - board.down[index] > 1)
    plan = Plan(board.seq, [Move(source, one, 1), Move(source, other, 1)])
    played += log.record(board, [(0, Move(source, other, 1))])
    assert hint(rules, deal, played, plan).actions == [Move(source, one, 1)]
