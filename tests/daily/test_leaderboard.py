import random

import jwt
import pytest

from spider_race.features.daily.rules.days import shifted
from spider_race.features.daily.store.leaderboard import Leaderboard
from spider_race.features.rounds import Entry
from spider_race.store import players
from tests.daily.support import SEEDS, at, bearer, begin, best_after, board, entered, finish, listed
from tests.support.waiting import until


async def enter(server, date, name, ms, runs=8, headway=140):
    player, _ = await players.create(server.hub.store, name, False, 0)
    await Leaderboard(server.hub.store, date, 1).enter(player.id, Entry("AAAAAAAA", ms, runs, headway, 99))
    return player.id


@pytest.mark.parametrize("suits", [1, 2, 4])
async def test_a_win_is_entered(server, noon, suits):
    await server.stock("daily-seed-0", suits=suits)
    ada = await server.client(codec="msgpack")
    room = await begin(server, ada, suits=suits)
    assert (room["kind"], room["ranked"], room["seats"], room["spectate"]) == ("daily", True, 1, "blind")
    assert room["rules"]["time_limit"] == suits * 900
    await finish(server, ada)
    seat = (await ada.ask("daily", suits=suits))["players"][0]
    (entry,) = (await board(server, suits=suits))["entries"]
    same = ("place", "player", "name", "status", "ms", "seq", "runs", "headway")
    assert [entry[field] for field in same] == [seat[field] for field in same]
    assert (entry["status"], entry["headway"]) == ("won", 140)


async def test_an_abandoned_attempt_is_ranked_on_what_it_reached(server, noon):
    ada, bo, cy = [await server.client(name) for name in ("Ada", "Bo", "Cy")]
    line = await server.winning_line((await begin(server, ada, bo, cy))["code"])
    await bo.play(*line[:40], {"type": "restart"})
    await ada.play(*line[:10])
    for peer in (ada, bo, cy):
        await peer.close()
    assert await listed(server) == []
    await server.advance(900)
    entries = [await entered(server, peer, noon) for peer in (bo, ada, cy)]
    assert [(entry["place"], entry["status"], entry["runs"], entry["headway"]) for entry in entries] == [
        (1, "stopped", *best_after(SEEDS[0], 40)),
        (2, "stopped", *best_after(SEEDS[0], 10)),
        (3, "stopped", 0, 0),
    ]
    assert [entry["percentile"] for entry in entries] == [100, 66, 33]


async def test_a_result_settled_twice_is_entered_once(server, noon):
    ada = await server.client()
    code = (await begin(server, ada))["code"]
    await finish(server, ada)
    stored = Leaderboard(server.hub.store, noon, 1)
    before = await board(server), await stored.version()
    await server.run_due("daily", code)
    assert (await board(server), await stored.version()) == before
    assert before[0]["total"] == 1


async def test_a_result_is_entered_though_its_process_died_before_settling(serve, server, noon):
    server.pause_due("daily")
    ada = await server.client()
    await begin(server, ada)
    await ada.ask("stop")
    assert await listed(server) == []
    await server.stop()
    heir = await serve()
    await heir.advance(6)
    assert (await entered(heir, ada, noon))["place"] == 1


async def test_ties_share_a_place_whatever_the_names(server, noon):
    zed, abe, mo = [await server.client(name) for name in ("Zed", "Abe", "Mo")]
    await begin(server, zed, abe, mo)
    await finish(server, mo)
    for peer in (zed, abe):
        await finish(server, peer, [], seconds=7)
    assert sorted(await listed(server)) == [(1, "Mo"), (2, "Abe"), (2, "Zed")]
    order = [entry["player"] for entry in (await board(server))["entries"]]
    for peer, name in ((zed, "Abe"), (abe, "Zed")):
        await peer.ask("rename", "welcome", name=name)
    assert [entry["player"] for entry in (await board(server))["entries"]] == order


async def test_every_page_has_the_places_of_a_plain_sort(server, noon):
    await board(server)
    chance, results = random.Random(5), {}
    for number in range(60):
        runs, headway = chance.choice([(8, 140), (7, 139), (7, 84), (1, 12), (0, 130), (0, 0)])
        ms = chance.choice([0, 1, 3_599_999, 3_600_000])
        results[await enter(server, noon, f"P{number}", ms, runs, headway)] = (-runs, -headway, ms)
    places = {player: 1 + sum(other < mine for other in results.values()) for player, mine in results.items()}

    paged = [entry for skip in range(0, 70, 7) for entry in (await board(server, offset=skip, limit=7))["entries"]]
    assert [entry["place"] for entry in paged] == sorted(places.values())
    assert {entry["player"]: entry["place"] for entry in paged} == places
    for index in (0, 1, 30, 59):
        page = await board(server, player=paged[index]["player"], limit=1)
        start = min(max(index - 3, 0), 53)
        assert page["around"] == paged[start : start + 7]
        assert (page["me"]["place"], page["total"]) == (paged[index]["place"], 60)

    stored, walked = Leaderboard(server.hub.store, noon, 1), []
    while rows := await stored.ranking().after(walked[-1] if walked else None, 5):
        walked += rows
        await stored.amend(rows[-1].player, lambda _: None)
    assert [row.player for row in walked] == [entry["player"] for entry in paged]


async def test_a_win_faster_than_a_person_is_flagged_and_kept_off(server, noon):
    ada = await server.client()
    await begin(server, ada)
    entry = await finish(server, ada, seconds=0)
    assert (entry["status"], entry["standing"], entry["place"], entry["percentile"]) == ("won", "flagged", None, None)
    page = await board(server, player=ada.player)
    assert (page["total"], page["entries"], page["me"]) == (0, [], None)


async def test_a_declared_bot_is_labelled_and_unranked(server, noon):
    ada, bot, late = await server.client(), await server.client("Robo", bot=True), await server.client("Late")
    await begin(server, ada, bot, late)
    assert (await finish(server, bot, seconds=0))["standing"] == "bot"
    await server.client(token=late.token, bot=True)
    await finish(server, late)
    await finish(server, ada, [])
    assert await listed(server) == [(1, "Ada")]
    assert (await board(server))["bots"] == 2
    bots = (await board(server, bots="true"))["entries"]
    assert [(bot["name"], bot["kind"], bot["place"]) for bot in bots] == [
        ("Robo", "program", None),
        ("Late", "program", None),
    ]


async def test_a_follower_on_another_process_sees_entries_names_and_the_seed(serve, server, noon):
    ada, eve = await server.client(), await (await serve()).client("Eve")
    assert (await eve.ask("daily_board", "daily_board", follow=True))["total"] == 0
    await begin(server, ada)
    await finish(server, ada)
    await eve.expect("daily_board", total=1)
    await ada.ask("rename", "welcome", name="Ida")
    await server.advance(20)
    await eve.expect("daily_board", lambda page: page["entries"][0]["name"] == "Ida")
    await server.advance(13 * 3600)
    await eve.expect("daily_board", date=noon, today=False, seed=SEEDS[0])


async def test_a_player_s_entries_are_exported_and_deleted(server, noon):
    ada, bo = await server.client(), await server.client("Bo")
    await begin(server, ada, bo)
    await finish(server, ada)
    await finish(server, bo)
    (exported,) = (await server.get("/api/me/export", headers=bearer(ada))).json()["daily"]
    assert (exported["date"], exported["suits"], exported["status"]) == (noon, 1, "won")
    code = ada.room["code"]
    assert (await server.request("DELETE", "/api/me", headers=bearer(ada))).is_success

    async def only_bo_is_listed():
        return await listed(server) == [(1, "Bo")]

    await until(only_bo_is_listed)
    await server.run_due("daily", code)
    assert await listed(server) == [(1, "Bo")]

    async def nothing_is_left():
        return not any([await server.keys(f"*:player:{ada.player}:{name}") for name in ("daily", "days")])

    await until(nothing_is_left)


async def test_deleting_a_signed_in_player_gives_no_second_attempt(serve):
    key = "a secret of at least thirty-two bytes"
    server = await serve(jwt_key=key)
    await server.stock(SEEDS[0])
    await at(server, 12)
    signed = jwt.encode({"sub": "ada", "exp": 2**32}, key)
    ada = await server.client(jwt=signed)
    code = (await begin(server, ada))["code"]
    await finish(server, ada)
    assert (await server.request("DELETE", "/api/me", headers=bearer(ada))).is_success
    again = await server.client(jwt=signed)
    room = await again.ask("daily")
    assert (again.player, room["code"], room["phase"]) == (ada.player, code, "finished")
    assert await listed(server) == []


async def test_ranked_play_can_need_signing_in(serve):
    server = await serve(ranked_needs_jwt=True, jwt_key="a secret of at least thirty-two bytes")
    assert await (await server.client()).refused("daily", suits=1) == "sign_in_first"


async def test_bad_queries_name_their_cause(server, noon):
    for query, status, word in [
        ({"suits": 3}, 400, "suits"),
        ({"suits": "one"}, 400, "suits"),
        ({"limit": 101}, 400, "limit"),
        ({"offset": -1}, 400, "offset"),
        ({"offset": 10**30}, 400, "offset"),
        ({"date": "2026-02-30"}, 400, "YYYY-MM-DD"),
        ({"date": "{site}:x"}, 400, "YYYY-MM-DD"),
        ({"player": "a:b"}, 400, "player"),
        ({"date": shifted(noon, 1)}, 404, "has not come"),
        ({"date": "9999-12-31"}, 404, "has not come"),
    ]:
        response = await server.get("/api/daily", params=query)
        assert (response.status_code, word in response.json()["message"]) == (status, True), query
    assert (await board(server, date=f" {noon} ", suits="", offset=10**9))["entries"] == []
    assert (await board(server, date="0001-01-01"))["total"] == 0
    assert (await server.get("/api/daily", headers={"authorization": "Bearer no"})).status_code == 401
    assert await (await server.client()).refused("daily", suits=3) == "bad_message"


async def test_only_allowed_origins_may_read_the_board(serve):
    server = await serve(allowed_origins="https://cards.example")
    await server.stock(SEEDS[0])
    for origin, allowed in (("https://cards.example", True), ("https://other.example", False)):
        response = await server.get("/api/daily", headers={"origin": origin})
        assert (response.headers.get("access-control-allow-origin") == origin) == allowed
