"""Who lasts, and who is forgotten."""

import json

import pytest

from spider_race.features.players.forgetting import trusted_day
from spider_race.store import players
from tests.daily.test_admin import spider_race_admin
from tests.match.support import nothing_due, signed
from tests.ops.support import SECRET
from tests.ops.support import signed as jwt_for
from tests.support.peer import race
from tests.support.waiting import until

DAY = 86_400


async def seconds_left(server, pattern):
    return set(await server.lifetimes(f"*:{pattern}"))


async def stop_a_race(server, peer):
    await race(peer)
    await peer.send("stop")
    await peer.expect("room", phase="finished")
    await nothing_due(server, "settle")


async def make_a_code(server, peer):
    await server.request("POST", "/api/me/recovery", **signed(peer.token))


async def host_an_event(server, peer):
    await server.stock("round")
    await server.request("POST", "/api/events", json={"title": "Club night"}, **signed(peer.token))


async def be_banned_for_a_while(server, peer):
    await server.ban(peer.player)
    await server.ban(peer.player, False)


@pytest.mark.parametrize("deed", [stop_a_race, make_a_code, host_an_event, be_banned_for_a_while])
async def test_a_player_with_something_to_lose_has_no_expiry_and_no_visit_gives_them_one(server, deed):
    ada = await server.client()
    await deed(server, ada)
    await server.advance(400 * DAY)
    await server.client(token=ada.token)
    for pattern in (f"player:{ada.player}", f"player:{ada.player}:races", "signin", "recovery:*"):
        assert await seconds_left(server, pattern) <= {-1}
    assert (await server.get("/api/me", **signed(ada.token))).is_success


async def test_a_member_lasts_from_their_first_hello(serve):
    server = await serve(jwt_key=SECRET)
    ada = await server.client(jwt=jwt_for())
    assert await seconds_left(server, f"player:{ada.player}") == {-1}


async def test_a_guest_who_never_raced_has_two_weeks_from_their_last_visit(server):
    ada = await server.client()
    assert 13 * DAY < max(await seconds_left(server, f"player:{ada.player}")) <= 14 * DAY
    await server.expire(f"*:player:{ada.player}", 4 * DAY)
    await server.advance(10 * DAY)
    await server.client(token=ada.token)
    assert 13 * DAY < max(await seconds_left(server, f"player:{ada.player}")) <= 14 * DAY


async def pass_days(server, days):
    store = server.hub.store
    for _ in range(days):
        await server.advance(DAY)
        await until(lambda: store.redis.call("ZSCORE", store.keys.site("days"), server.now() // 1000 // DAY))
        await nothing_due(server, "forget")


async def still_there(server, *peers):
    return [bool(await seconds_left(server, f"player:{peer.player}")) for peer in peers]


async def test_one_who_is_away_too_long_is_deleted_but_not_one_who_visits_or_is_banned(serve):
    server = await serve(forget_after_days=3)
    away, visitor, banned = everyone = [await server.client(name) for name in ("Away", "Visitor", "Banned")]
    await make_a_code(server, away)
    await server.ban(banned.player)
    await pass_days(server, 3)
    assert await still_there(server, *everyone) == [True, True, True]
    await server.client(token=visitor.token)
    await pass_days(server, 2)
    assert await still_there(server, *everyone) == [False, True, True]
    assert await seconds_left(server, "recovery:*") == set()


@pytest.mark.parametrize("earlier_limit", [30, None])
async def test_a_start_a_year_ahead_deletes_nobody_until_the_site_has_run_on_for_a_week(serve, earlier_limit):
    server = await serve(forget_after_days=earlier_limit)
    ada = await server.client()
    await stop_a_race(server, ada)
    await server.advance(365 * DAY)
    await server.stop()
    server = await serve(forget_after_days=30)
    await pass_days(server, 4)
    assert await still_there(server, ada) == [True]
    await pass_days(server, 4)
    assert await still_there(server, ada) == [False]


def test_a_site_that_runs_only_at_weekends_trusts_the_date_of_some_weeks_ago():
    assert trusted_day([5, 6, 12, 13, 19, 20, 26]) == 6


@pytest.mark.slow
async def test_an_operator_exports_and_deletes_a_player_by_command_even_a_banned_one(server, redis_url, key_prefix):
    def command(*words):
        return spider_race_admin(*words, "--redis-url", redis_url, "--key-prefix", key_prefix)

    ada = await server.client("Åse")
    await stop_a_race(server, ada)
    own = (await server.get("/api/me/export", **signed(ada.token))).json()
    await server.ban(ada.player)
    _, printed = await command("export-player", f"{server.url}/player/{ada.player}")
    assert json.loads(printed) | {"exported_at": 0} == own | {"exported_at": 0}

    assert await command("delete", ada.player, "--reason", "asked") == (0, "Åse is deleted.\n")
    assert await seconds_left(server, f"player:{ada.player}:races") == set()
    status, printed = await command("delete", ada.player)
    assert status and "No player has the id" in printed
    _, log = await command("log")
    assert "export" in log and "because: asked" in log and "Åse" not in log


async def test_a_visit_while_the_clock_says_1970_does_not_make_a_player_seem_long_gone(server):
    ada, store = await server.client(), server.hub.store
    before = await players.read(store, ada.player)
    await players.by_token(store, ada.token, visit_at=60_000)
    await players.note_visit(store, ada.player, 60_000)
    assert await players.read(store, ada.player) == before
