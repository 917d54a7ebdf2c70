"""What a match does to ratings, and that it does so once."""

import asyncio
import os
import signal

import pytest

from spider_race.features.match.rules.rating import Contender, Rating, after_match, judge
from spider_race.features.match.store.ratings import Ratings
from spider_race.race import pace
from spider_race.store import players
from spider_race.store.redis.client import Unavailable
from spider_race.store.store import DAY_MS
from spider_race.store.transaction import Transaction
from tests.match.support import (
    beat,
    board,
    finish,
    matched,
    nothing_due,
    paired,
    races,
    record,
    until,
    verdict,
)
from tests.support.peer import rematch
from tests.support.server import ServerProcess

AFTER_ONE = [(1, "Ada", 1579, 1), (2, "Bo", 1421, 1)]


@pytest.fixture
async def two(server):
    return await server.client("Ada"), await server.client("Bo")


def beats(winner, loser):
    return [Contender(winner, 1), Contender(loser, 2)]


async def counted_once(server, ada, bo):
    await nothing_due(server, "settle")
    assert await board(server) == AFTER_ONE
    assert [(line["before"], line["after"]) for peer in (ada, bo) for line in await races(server, peer)] == [
        (1500, 1579),
        (1500, 1421),
    ]
    assert [(line["races"], line["wins"]) for line in [await record(server, p) for p in (ada, bo)]] == [(1, 1), (1, 0)]


async def test_a_match_moves_both_ratings_at_its_own_suit_count(server, two):
    ada, bo = two
    code = await matched(server, ada, bo)
    assert (await server.get(f"/api/rooms/{code}/ratings")).json() == {"settled": False, "void": None, "changes": []}
    await finish(server, code, ada, bo)
    assert (await verdict(server, code))["changes"] == [
        {"player": ada.player, "before": 1500, "after": 1579},
        {"player": bo.player, "before": 1500, "after": 1421},
    ]
    await counted_once(server, ada, bo)
    assert await board(server, suits=2) == []
    rated = (await record(server, bo))["rated"]
    assert rated == {"rating": 1421, "place": 2, "provisional": True, "matches": 1, "wins": 0}


async def test_settling_again_from_two_processes_at_once_changes_nothing(serve, server, two):
    other = await serve()
    for each in (server, other):
        each.pause_due("settle")
    code = await matched(server, *two)
    await finish(server, code, *two)
    await asyncio.gather(*(each.run_due("settle", code) for each in (server, other) * 3))
    server.resume_due("settle")
    await server.advance(5)
    await counted_once(server, *two)


async def test_matches_of_one_player_that_settle_together_all_count(server):
    ratings = Ratings(server.hub.store, 1)
    await asyncio.gather(*(ratings.settle([f"M{n}"], beats("ada", f"p{n}"), None, 60_000) for n in range(5)))
    expected = Rating()
    for _ in range(5):
        expected = after_match([expected, Rating()], [1, 2])[0]
    assert await ratings.of("ada") == expected


@pytest.mark.parametrize("lost", ["the write", "its answer"])
@pytest.mark.parametrize("at", [":verdict:", ":races"], ids=["ratings", "history"])
async def test_a_settling_that_is_cut_off_at_any_write_is_finished_once(server, two, monkeypatch, at, lost):
    run, cut = Transaction.run, asyncio.Event()

    async def cut_off(change):
        writes = any(name in ("SET", "LPUSH") and at in key for name, key, *_ in change.commands)
        if cut.is_set() or not writes:
            return await run(change)
        if lost == "its answer":
            await run(change)
        cut.set()
        raise Unavailable("cut off")

    code = await matched(server, *two)
    monkeypatch.setattr(Transaction, "run", cut_off)
    await finish(server, code, *two)
    await cut.wait()
    await server.advance(5)
    await counted_once(server, *two)


# Makes a server process kill itself when the ratings are stored and the histories are not.
DYING = """
import os, signal
from spider_race.features.match import service
service.add_race = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.mark.slow
async def test_a_process_killed_while_it_settles_leaves_the_rest_to_another(
    server, two, redis_url, key_prefix, tmp_path
):
    (tmp_path / "sitecustomize.py").write_text(DYING)
    server.pause_due("settle")
    code = await matched(server, *two)
    await finish(server, code, *two)
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    doomed = ServerProcess("--redis-url", redis_url, "--key-prefix", key_prefix, env=env)
    starting = asyncio.create_task(doomed.start())

    async def dead():
        # This server's claims would keep the entry from the other, so it is handed over until that one has it.
        store = server.hub.store
        await store.redis.call("ZADD", store.keys.due(store.keys.shard_of(code)), "XX", 0, f"settle:{code}")
        return hasattr(doomed, "process") and doomed.process.returncode

    try:
        assert await until(dead, within=90) == -signal.SIGKILL
    finally:
        await doomed.stop()
        await asyncio.gather(starting, return_exceptions=True)
    assert await board(server) == AFTER_ONE
    assert (await server.get(f"/api/players/{two[0].player}/races")).json()["total"] == 0

    server.resume_due("settle")
    await server.advance(5)
    await counted_once(server, *two)


async def test_a_match_in_which_one_never_got_the_board_is_called_off_and_void(server, two):
    ada, bo = two
    code = await paired(server, ada, bo)
    await bo.close()
    await ada.expect("room", lambda _: not ada.seat(bo)["online"])
    await server.advance(5)
    await ada.expect("board", seq=0)
    await server.advance(30)
    await ada.expect("room", phase="finished")
    assert await verdict(server, code) == {"settled": True, "void": "no_show", "changes": []}
    assert await board(server) == []
    assert [line["void"] for line in await races(server, ada)] == ["no_show"]


async def test_leaving_after_seeing_the_board_is_a_loss(server, two):
    ada, bo = two
    code = await matched(server, ada, bo)
    await bo.close()
    await server.advance(120)
    await nothing_due(server, "no_show")
    await ada.play(*await server.winning_line(code))
    await ada.expect("room", lambda _: ada.seat()["status"] == "won")
    await server.advance(120)
    await ada.expect("room", phase="finished")
    await counted_once(server, ada, bo)


@pytest.mark.parametrize("why", ["too_fast", "program", "banned"])
async def test_a_match_is_void(server, why):
    ada, bo = [await server.client(name, bot=why == "program") for name in ("Ada", "Bo")]
    code = await matched(server, ada, bo)
    if why == "banned":
        await players.update(server.hub.store, ada.player, banned=1)
    await finish(server, code, ada, bo, seconds=0 if why == "too_fast" else 120)
    assert (await verdict(server, code))["void"] == why
    assert await board(server) == []


@pytest.mark.parametrize("how", ["too_fast", "banned", "program"])
async def test_the_loser_cannot_void_a_match(serve, how):
    server = await serve(messages_per_second=1000)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await matched(server, ada, bo)
    line = await server.winning_line(code)
    await server.advance(60)
    await ada.play(*line)
    if how == "too_fast":
        await bo.play(*[line[0], {"type": "undo"}] * 350, *line)
        assert pace.too_fast((await server.secrets_of(code)).logs[bo.player])
    else:
        await players.update(server.hub.store, bo.player, **{"banned" if how == "banned" else "bot": 1})
        await bo.send("stop")
    await ada.expect("room", phase="finished")
    assert (await verdict(server, code))["void"] is None
    assert (await board(server))[0] == AFTER_ONE[0]


def test_in_a_draw_only_the_weaker_player_has_something_to_gain():
    ratings = [Rating(mu=30), Rating(mu=20)]
    assert judge([Contender("strong", 1, "banned"), Contender("weak", 1)], ratings)[0].void is None
    assert judge([Contender("strong", 1), Contender("weak", 1, "banned")], ratings)[0].void == "banned"


async def test_a_rematch_is_friendly_and_changes_no_rating(server, two):
    ada, bo = two
    await beat(server, ada, bo)
    await server.stock("again")
    code = await rematch(ada)
    assert (await server.get(f"/api/rooms/{code}/ratings")).status_code == 404
    assert not ada.room["ranked"]


async def test_the_banned_and_declared_bots_leave_the_board(server, two):
    ada, bo = two
    await beat(server, ada, bo)
    await server.ban(ada.player)
    assert await board(server) == [(1, "Bo", 1421, 1)]
    assert (await server.get(f"/api/players/{ada.player}")).status_code == 404
    await ada.expect("error", code="banned")
    await ada.socket.wait_closed()

    await server.ban(ada.player, False)
    assert await board(server) == AFTER_ONE
    await server.client(token=bo.token, bot=True)
    await nothing_due(server, "listing")
    assert await board(server) == AFTER_ONE[:1]


async def test_the_board_is_paged_and_equal_ratings_share_a_place(server):
    store, now = server.hub.store, server.now()
    ids = [(await players.create(store, f"P{number}", False, now))[0].id for number in range(6)]
    for winner, loser in zip(ids[:3], ids[3:], strict=True):
        await Ratings(store, 1).settle([winner], beats(winner, loser), None, 60_000)
    assert [line[0] for line in await board(server)] == [1, 1, 1, 4, 4, 4]
    assert [line[0] for line in await board(server, offset=2, limit=3)] == [1, 4, 4]
    assert "P4" in [line[1] for line in await board(server, around=ids[4], limit=1)]
    assert await board(server, offset=6) == []
    for bad in ({"suits": 3}, {"limit": 0}, {"limit": 101}, {"offset": "-1"}, {"offset": "²"}):
        answer = await server.get("/api/ratings", params=bad)
        assert (answer.status_code, next(iter(bad)) in answer.json()["message"]) == (400, True)


async def test_a_rating_lasts_however_long_it_lies_idle(server):
    await beat(server, await server.client("Ada"), await server.client("Bo"))
    await server.age(800 * DAY_MS)
    await nothing_due(server, "settle")
    assert await board(server) == [(1, "Ada", 1579, 1), (2, "Bo", 1421, 1)]
