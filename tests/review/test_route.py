"""The review's route, and playing on from any point."""

import asyncio

import pytest

from spider_race.features.review import service
from spider_race.features.review.store import CUT_SHORT_MS
from spider_race_client import Client, Refused
from tests.match.support import nothing_due, record
from tests.support.layouts import EASY_LINE
from tests.support.peer import race
from tests.support.waiting import until

DEAL = {"type": "deal"}


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """A loaded machine must not cut a review short."""
    monkeypatch.setattr(service, "MOST_SECONDS", 600)


async def lost(server, *actions, ada=None, seed="review"):
    ada = ada or await server.client("Ada")
    code = await race(ada, deal={"seed": seed})
    await ada.play(*actions or [DEAL])
    await ada.send("stop")
    await ada.expect("room", phase="finished")
    return ada, code, f"/api/rooms/{code}/review/{ada.player}"


async def ready(server, path):
    async with asyncio.timeout(120):
        while (answer := await server.get(path)).status_code == 202:
            assert 0 <= answer.json()["progress"] < 1
            await asyncio.sleep(0.1)
    assert answer.status_code == 200, answer.text
    return answer.json()


async def test_a_review_is_worked_out_once_kept_with_the_race_and_the_hints_then_follow_its_win(serve):
    one, two = await serve(reviews_per_hour=1), await serve(reviews_per_hour=1)
    ada, code, path = await lost(one)
    first = await asyncio.gather(*(server.get(path) for server in (one, two, one, two)))
    assert [answer.status_code for answer in first] == [202] * 4
    review = await ready(two, path)
    assert review == await ready(one, path)
    assert review["player"] == ada.player and {miss["seq"] for miss in review["misses"]} == {0, 1}
    assert review["cut_short"] is False

    store = one.hub.store
    kept = [store.keys.room(code), store.keys.key(store.keys.shard_of(code), "review", code, ada.player)]
    room_ends, review_ends = [await store.redis.call("PEXPIRETIME", key) for key in kept]
    assert review_ends == pytest.approx(room_ends, abs=30_000)

    # Only the process that was asked first has charged for it.
    others = [(await lost(one))[2] for _ in range(2)]
    assert {(await one.get(others[0])).status_code, (await two.get(others[1])).status_code} == {202, 429}

    await ada.send("play_on", seq=review["winnable"]["seq"])
    await ada.expect("board", seq=review["winnable"]["seq"])
    await ada.play(DEAL)
    assert (await ada.ask("get_hint", "hint"))["why"] != "winning"
    board, followed = await ada.play({"type": "undo"}), []
    while board["runs"] < 8:
        hint = await ada.ask("get_hint", "hint")
        assert hint["why"] in ("winning", "deal")
        followed += hint["actions"]
        board = await ada.play(*hint["actions"])
    assert followed == review["winnable"]["actions"]


async def test_there_is_no_review_and_no_playing_on_until_the_deal_is_public(server):
    await server.stock("review")
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = (await ada.ask("daily", suits=1))["code"]
    path = f"/api/rooms/{code}/review/{ada.player}"
    await ada.send("ready")
    await server.advance(10)
    await ada.expect("board")
    for _ in ("racing", "finished, while others may still play"):
        answer = await server.get(path)
        assert (answer.status_code, answer.json()["code"]) == (403, "not_public")
        assert await bo.refused("play_on", code=code, player=ada.player, seq=0) == "not_public"
        if ada.room["phase"] != "finished":
            await ada.send("stop")
            await ada.expect("room", phase="finished")
    await server.advance(3 * 86400)
    assert (await server.get(path)).status_code == 202
    assert (await server.get(f"/api/rooms/{code}/review/nobody")).json()["code"] == "no_such_player"


def holding_back(server, monkeypatch, holds=lambda game, work: len(game.played) == 8):
    """Steps of reviews wait at a gate: by default, those of a game of one action. Gives the gate, and those held."""
    run, gate, held = server.hub.compute.long.run, asyncio.Event(), []

    async def gated(function, game, work):
        if holds(game, work):
            held.append(game)
            await gate.wait()
        return await run(function, game, work)

    monkeypatch.setattr(server.hub.compute.long, "run", gated)
    return gate, held


def bearer(peer):
    return {"authorization": f"Bearer {peer.token}"}


async def test_a_review_whose_process_has_gone_is_begun_again(serve, monkeypatch):
    first = await serve()
    _, held = holding_back(first, monkeypatch)
    _, _, path = await lost(first)
    await first.get(path)
    await until(lambda: held)
    await first.stop()
    second = await serve()
    await second.advance(10)
    assert (await ready(second, path))["misses"]


@pytest.mark.parametrize("fate", ["banned", "deleted"])
async def test_one_guest_cannot_take_all_the_reviews_and_what_they_hold_goes_with_them(server, monkeypatch, fate):
    gate, held = holding_back(server, monkeypatch)
    hog = await server.client("Hog")
    paths = [(await lost(server, ada=hog))[2] for _ in range(9)]
    for path in paths:
        assert (await server.get(path, headers=bearer(hog))).status_code == 202
    _, _, path = await lost(server, DEAL, DEAL)
    assert (await ready(server, path))["misses"] and len(held) == 2

    if fate == "banned":
        await server.hub.players.ban(hog.player)
    else:
        await server.request("DELETE", "/api/me", headers=bearer(hog))
    gate.set()

    async def no_requests():
        return not [
            key
            async for keys in server.hub.store.redis.scan(server.hub.store.keys.key("*", "reviewing:*"), 1000)
            for key in keys
        ]

    await until(no_requests)
    assert len(held) == 2
    assert (await server.get(paths[0], headers=bearer(hog))).status_code == 202, "anyone can still ask"


async def test_a_server_that_is_out_of_time_gives_what_it_has(server, monkeypatch):
    ada, code, path = await lost(server)
    monkeypatch.setattr(service, "MOST_SECONDS", 0)
    review = await ready(server, path)
    assert review["misses"] and review["winnable"] is None and review["cut_short"]

    store = server.hub.store
    key = store.keys.key(store.keys.shard_of(code), "review", code, ada.player)
    assert 0 < await store.redis.call("PTTL", key) <= CUT_SHORT_MS


async def test_time_spent_in_the_queue_counts_towards_the_limit(server, monkeypatch):
    run = server.hub.compute.long.run

    async def stuck_behind_others(function, game, work):
        return await (asyncio.Event().wait() if work else run(function, game, work))

    monkeypatch.setattr(server.hub.compute.long, "run", stuck_behind_others)
    monkeypatch.setattr(service, "MOST_SECONDS", 1)
    _, _, path = await lost(server)
    assert (await ready(server, path))["cut_short"]


async def test_anyone_can_play_on_from_any_point_of_a_public_game_and_it_is_no_game_of_their_own(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada)
    await ada.play(*EASY_LINE)
    await ada.expect("room", phase="finished")
    game = {"code": code, "player": ada.player}
    for seq in (len(EASY_LINE), len(EASY_LINE) + 1):
        assert await bo.refused("play_on", **game, seq=seq) == "not_allowed"
    assert await bo.refused("play_on", **game, seq=-1) == "bad_message"
    assert await bo.refused("play_on", code=code, seq=3) == "not_allowed"
    assert await bo.refused("play_on", code=code, player="nobody") == "no_such_player"
    for peer, fields in ((bo, {**game, "seq": 0}), (bo, {**game, "seq": 7}), (ada, {"seq": 7})):
        assert (await peer.ask("play_on", "board", **fields))["seq"] == fields["seq"]
        assert (peer.room["kind"], peer.room["named"]) == ("practice", "layout")
        assert peer.seat().get("played_on_from", 0) == fields["seq"]
        await server.advance(1)
        assert (await peer.play(*EASY_LINE[fields["seq"] :]))["runs"] == 8
        await peer.expect("room", phase="finished")

    await nothing_due(server)
    for peer in (ada, bo):
        found = await record(server, peer)
        assert (found["races"], found["wins"], found["recent"]["streak"]) == (1, 1, 1), "only a whole game counts"


async def test_the_python_client_takes_a_hint_reads_a_review_and_plays_on(server):
    async with Client(server.url) as client:
        await client.practise(deal={"seed": "review"})
        await client.started()
        await client.play((await client.hint()).actions[0])
        await client.deal()
        with pytest.raises(Refused) as refusal:
            await client.review()
        assert refusal.value.code == "not_public"
        await client.stop()
        await client.finished()
        miss = (await client.review()).misses[0]
        await client.play_on(miss.seq)
        before = (await client.started()).headway
        for action in miss.actions:
            await client.play(action)
        assert client.board.headway > before
