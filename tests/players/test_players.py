"""Profiles, history, device links, and downloading and deleting one's data."""

import asyncio
import logging

import pytest

from spider_race.features.players import store as history
from spider_race.features.players.rules import Raced
from spider_race.game.refusal import Refusal
from spider_race.live.hooks import Hooks
from spider_race.store import devices, players
from tests.match.support import beat, board, finish, matched, nothing_due, races, record, signed
from tests.support.console import sign_in
from tests.support.peer import race, rematch


async def solo_win(server, peer, seconds, **settings):
    await server.stock("solo")
    code = await race(peer, **{"deal": None, **settings})
    await server.advance(seconds)
    await peer.play(*await server.winning_line(code))
    await peer.expect("room", phase="finished")
    return peer.seat()["ms"]


async def stopped_race(*racers):
    code = await race(*racers)
    for peer in racers:
        await peer.send("stop")
    for peer in racers:
        await peer.expect("room", phase="finished")
    return code


async def link(server, peer):
    return (await server.request("POST", "/api/me/link", **signed(peer.token))).json()


async def use(server, secret):
    return await server.request("POST", "/api/link", **signed(secret))


async def test_the_best_time_is_the_fastest_fair_win(serve):
    server = await serve(rate_limits="off")
    ada = await server.client()
    await solo_win(server, ada, 300)
    best = await solo_win(server, ada, 200)
    await solo_win(server, ada, 250)
    await solo_win(server, ada, 0)
    await solo_win(server, ada, 100, rules={"face_up": True})
    line = await server.winning_line(ada.room["code"])
    await race(ada, deal={"seed": "solo"}, rules={"face_up": False})
    await server.advance(100)
    await ada.play(*line)
    await ada.expect("room", phase="finished")
    await stopped_race(ada)
    found = await record(server, ada)
    recent = found.pop("recent")
    assert found == {"suits": 1, "races": 7, "wins": 6, "best_ms": best, "rated": None}
    slow, quick, middle = recent.pop("times")
    assert best == quick < middle < slow
    assert recent == {"games": 7, "streak": 0, "best_streak": 6, "median_ms": middle}
    assert [line["timed"] for line in await races(server, ada)] == [False] * 4 + [True] * 3


async def test_history_keeps_200_races_and_one_that_was_pushed_out_is_not_counted_again(server):
    ada = await server.client()
    played = [Raced(f"R{at}", "practice", 1, at, at, 1, 1, False, 0, 0, 0, 0, False) for at in range(203)]
    for each in (*played, played[0], played[-1]):
        await history.add(server.hub.store, ada.player, each)
    assert (await record(server, ada))["races"] == 203
    assert [line["code"] for line in await races(server, ada, offset=198)] == ["R4", "R3"]


async def test_a_stranger_gets_no_code_or_company_of_a_friendly_race(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await stopped_race(ada, bo)
    (own,) = await races(server, ada)
    assert (own["code"], own["replay"], own["opponent"]) == (code, "ready", {"player": bo.player, "name": "Bo"})
    for who in ({}, signed(bo.token)):
        answer = await server.get(f"/api/players/{ada.player}/races", **who)
        assert answer.json()["races"][0]["replay"] == "private"
        assert code not in answer.text and bo.player not in answer.text


async def test_a_stranger_gets_a_matchs_code_only_if_it_led_to_no_rematch_and_while_it_is_kept(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")

    async def seen():
        return [(line["replay"], line["code"]) for line in await races(server, ada, own=False)]

    plain = await beat(server, ada, bo)
    assert await seen() == [("later", None)]
    await beat(server, bo, ada)
    await server.stock("rematch")
    await rematch(ada)
    await server.advance(600)
    assert await seen() == [("private", None), ("ready", plain)]
    await server.expire(f"*:room:{plain}")
    assert (await seen())[1] == ("gone", None)


async def test_todays_daily_leaves_by_neither_profile_nor_download(server):
    await server.stock("today")
    ada = await server.client()
    code = (await ada.ask("daily", suits=1))["code"]
    await ada.ask("ready")
    await server.advance(5)
    await ada.expect("board")
    await ada.play({"type": "deal"})
    await ada.send("stop")
    await ada.expect("room", phase="finished")
    (line,) = await races(server, ada, own=False)
    assert (line["kind"], line["replay"], line["code"]) == ("daily", "later", None)
    export = await server.get("/api/me/export", **signed(ada.token))
    assert export.json()["races"][0]["actions"] is None
    assert (await server.secrets_of(code)).room.deal.seed not in export.text
    await server.advance(2 * 86400)
    assert (await races(server, ada, own=False))[0]["code"] == code
    assert (await server.get(f"/api/players/{ada.player}")).json()["streak"]["best"] == 1


async def test_a_link_brings_the_player_to_one_other_device_once(serve):
    here, there = await serve(), await serve()
    ada = await here.client("Ada")
    made = await link(here, ada)
    assert made["url"] == f"{here.url}/link#{made['secret']}"
    assert (await here.get("/api/me", **signed(made["secret"]))).status_code == 401
    assert (await use(here, ada.token)).json()["code"] == "bad_link"

    answers = await asyncio.gather(*(use(server, made["secret"]) for server in (here, there) * 2))
    assert sorted(answer.status_code for answer in answers) == [200, 404, 404, 404]
    token = next(answer.json()["token"] for answer in answers if answer.is_success)
    assert token != ada.token
    assert (await there.client(token=token)).player == ada.player
    assert (await here.get("/api/me", **signed(ada.token))).json()["devices"] == 2


async def test_a_link_dies_after_ten_minutes_or_when_a_newer_is_made(server):
    ada = await server.client()
    older, newer = await link(server, ada), await link(server, ada)
    assert (await use(server, older["secret"])).json()["code"] == "bad_link"
    await server.advance(600)
    for secret in (newer["secret"], "nonsense"):
        assert (await use(server, secret)).json()["code"] == "bad_link"


async def test_a_player_has_ten_tokens_at_most_and_can_end_the_others(server):
    ada, store = await server.client(), server.hub.store
    tokens = []
    for minute in range(12):
        now = server.now() + 60_000 * minute
        secret, _ = await devices.new_link(store, ada.player, ada.token, now)
        tokens.append((await devices.use_link(store, secret, now))[1])
    assert (await server.get("/api/me", **signed(ada.token))).json()["devices"] == 10
    with pytest.raises(Refusal, match="token"):
        await players.by_token(store, tokens[2])

    other = await server.client(token=tokens[3])
    await server.request("DELETE", "/api/me/devices", **signed(ada.token))
    await other.expect("error", code="bad_token")
    assert (await server.get("/api/me", **signed(ada.token))).json()["devices"] == 1
    assert await ada.sync() == []


async def test_no_token_or_link_is_stored_logged_or_taken_from_a_url(server, caplog):
    caplog.set_level(logging.DEBUG, "spider_race")
    caplog.set_level(logging.INFO, "uvicorn")
    ada, bo = await server.client("Ada"), await server.client("Bo")
    await beat(server, ada, bo)
    used = (await link(server, ada))["secret"]
    secrets = [ada.token, used, (await use(server, used)).json()["token"], (await link(server, ada))["secret"]]
    seen = await server.contents() + caplog.text + (await server.get("/api/me/export", **signed(ada.token))).text
    assert ada.player in seen
    assert not [secret for secret in secrets if secret.partition(".")[2] in seen]
    assert (await server.get("/api/me", params={"token": ada.token})).status_code == 401


async def test_the_download_has_the_players_own_games_and_what_features_add(server, monkeypatch):
    async def extra(player, export):
        export["extra"] = player

    server.hub.install(Hooks(export=extra))
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await beat(server, ada, bo)
    answer = await server.get("/api/me/export", **signed(ada.token))
    data = answer.json()
    assert answer.headers["content-disposition"].startswith("attachment")
    assert (data["name"], data["extra"], data["ratings"][0]["matches"]) == ("Ada", ada.player, 1)
    assert data["tokens"] == [{"since": data["created_at"]}]
    actions = [
        {name: value for name, value in action.items() if name != "ms"} for action in data["races"][0]["actions"]
    ]
    assert actions == await server.winning_line(code)

    monkeypatch.setattr("spider_race.features.players.export.MOST_ACTIONS", len(actions) - 1)
    (line,) = (await server.get("/api/me/export", **signed(ada.token))).json()["races"]
    assert (line["code"], line["actions"]) == (code, None)


async def test_deletion_leaves_the_name_nowhere_and_the_opponent_whole(serve):
    server, other = await serve(), await serve()
    gone, bo = await other.client("Zebedee"), await server.client("Bo")
    code = await beat(server, gone, bo)
    await server.stock("rematch")
    await rematch(bo)  # a lobby that only inherits the name
    assert "Zebedee" in await server.contents()

    assert (await server.request("DELETE", "/api/me", **signed(gone.token))).is_success
    assert await board(server) == [(1, "Bo", 1421, 1)]
    assert (await server.get(f"/api/players/{gone.player}")).json()["code"] == "no_such_player"
    assert (await server.get("/api/me", **signed(gone.token))).status_code == 401
    await gone.expect("error", code="bad_token")
    await nothing_due(server, "erase")
    kept = await server.contents()
    assert "Zebedee" not in kept and f"player:{gone.player}" not in kept
    assert [(line["opponent"], line["after"]) for line in await races(server, bo)] == [(None, 1421)]
    replay = (await server.get(f"/api/rooms/{code}/replay")).json()
    assert {seat["name"] for seat in replay["players"]} == {"Deleted player", "Bo"}


async def test_deleting_in_mid_match_neither_robs_the_winner_nor_brings_the_player_back(server):
    ada, gone = await server.client("Ada"), await server.client("Zebedee")
    code = await matched(server, ada, gone)
    del server.hub.lease.listeners[players.TOPIC]
    await server.request("DELETE", "/api/me", **signed(gone.token))
    await nothing_due(server, "erase")
    await finish(server, code, ada, gone)
    await nothing_due(server, "settle")
    assert (await server.get("/api/ratings")).json()["total"] == 1
    assert await board(server) == [(1, "Ada", 1579, 1)]
    kept = await server.contents()
    assert "Zebedee" not in kept and f"player:{gone.player}" not in kept


async def test_a_deletion_that_is_cut_off_is_finished_by_due_work(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    await beat(server, ada, bo)
    await history.delete_player(server.hub.store, ada.player)
    await nothing_due(server, "erase")
    assert (await server.get("/api/ratings")).json()["total"] == 1


async def test_the_operators_name_reaches_open_connections_and_stays(server):
    ada = await server.client("Rude")
    await server.rename(ada.player, "Polite")
    await ada.expect("welcome", name="Polite")
    assert await ada.refused("rename", name="Rude") == "name_locked"
    await (await sign_in(server)).post(f"players/{'0' * 16}/rename", 404, name="Nobody")
    assert await server.keys(f"*:player:{'0' * 16}") == []


async def test_a_player_with_a_given_id_is_made_once(server):
    store, given = server.hub.store, "0123456789abcdef"
    made = await asyncio.gather(*(players.get_or_create(store, given, name, 0) for name in ("Ada", "Bo", "Cy")))
    assert len(set(made)) == 1
    assert (await server.client(token=await devices.add(store, given, 0))).player == given
