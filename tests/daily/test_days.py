"""The edges of a day, each on a moved clock."""

import asyncio
import hashlib
import json
from datetime import UTC, datetime

import pytest

from spider_race.features.daily.rules.days import shifted
from spider_race.game.refusal import Refusal
from spider_race.game.shuffle import shuffled
from spider_race.store.store import DAY_MS
from tests.daily.support import SEEDS, at, bearer, begin, board, entered, finish, go_to, listed


async def test_an_attempt_across_midnight_counts_for_its_first_day(server):
    await server.stock(*SEEDS[:2])
    first = await at(server, 23, 58)
    ada = await server.client()
    room = await begin(server, ada)
    await server.advance(4 * 60)
    status = await ada.ask("daily_status", "daily_status")
    assert status["date"] == shifted(first, 1)
    assert status["attempts"] == [{"date": first, "suits": 1, "code": room["code"], "phase": "racing"}]

    entry = await finish(server, ada, seconds=4 * 60)
    assert (entry["place"], entry["status"], entry["ms"] // 60_000) == (1, "won", 8)
    assert await listed(server, date=first) == [(1, "Ada")]
    assert await listed(server) == []
    assert (await ada.ask("daily_status", "daily_status"))["attempts"] == []
    fresh = await ada.ask("daily", suits=1)
    assert (fresh["day"], fresh["phase"]) == (shifted(first, 1), "lobby")
    assert fresh["commitment"] != room["commitment"]


async def test_an_attempt_not_started_before_midnight_is_gone(server):
    await server.stock(*SEEDS[:2])
    first = await at(server, 23, 58)
    ada = await server.client()
    old = await ada.ask("daily", suits=1)
    await server.advance(121)
    await ada.send("ready")
    assert (await ada.expect("error"))["code"] in ("no_such_room", "not_in_room")
    assert (await server.get(f"/api/rooms/{old['code']}")).status_code == 404
    new = await ada.ask("daily", suits=1)
    assert (new["day"], new["phase"]) == (shifted(first, 1), "lobby")
    assert (await board(server, date=first))["total"] == 0
    assert (await ada.ask("daily_status", "daily_status"))["streak"] == {"current": 0, "best": 0}


async def test_the_last_attempt_of_a_day_runs_out_before_the_deal_is_public(server):
    await server.stock(*SEEDS[:2])
    first, ada = await at(server, 23, 58), await server.client()
    midnight = datetime.fromisoformat(shifted(first, 1)).replace(tzinfo=UTC).timestamp() * 1000
    await ada.ask("daily")
    await go_to(server, midnight - 4900)
    room = await ada.ask("ready")
    assert room["day"] == first
    assert midnight < room["starts_at"] < room["ends_at"] < room["public_at"] == midnight + 905_000


@pytest.mark.parametrize(
    ("zone", "date", "begins", "hours"),
    [
        ("Europe/Oslo", "2047-03-31", "2047-03-30T23:00Z", 23),
        ("Europe/Oslo", "2047-10-27", "2047-10-26T22:00Z", 25),
        ("America/Havana", "2047-03-10", "2047-03-10T05:00Z", 23),  # a day with no 00:00
    ],
)
async def test_everyone_has_one_deal_and_date_through_a_daylight_saving_day(serve, zone, date, begins, hours):
    server = await serve(timezone=zone)
    await server.stock(*SEEDS[:3])
    start = int(datetime.fromisoformat(begins).timestamp() * 1000)
    end, seen = start + hours * 3_600_000, []
    for instant in (start - 20_000, start, start + 12 * 3_600_000, end - 20_000, end):
        await go_to(server, instant + 5)
        room, page = await (await server.client()).ask("daily"), await board(server)
        assert (room["day"], room["commitment"]) == (page["date"], page["commitment"])
        seen.append((page["date"], page["commitment"], page["ends_at"]))
    assert [day for day, _, _ in seen] == [shifted(date, -1), date, date, date, shifted(date, 1)]
    assert seen[1] == seen[2] == seen[3]
    assert (seen[0][2], seen[1][2]) == (start, end)
    assert len({commitment for _, commitment, _ in seen}) == 3


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
async def test_a_new_time_zone_neither_uncovers_a_seed_nor_repeats_a_day(serve, zone):
    old = await serve()
    await old.stock(*SEEDS[:2])
    date = await at(old, 12)
    before = await board(old)
    await old.stop()

    new = await serve(timezone=zone)
    assert await board(new) == before
    await go_to(new, before["ends_at"] + 5)
    after = await board(new)
    assert after["date"] == shifted(date, 1)
    assert after["commitment"] != before["commitment"]
    assert datetime.fromtimestamp(after["ends_at"] / 1000, UTC).hour == {"Pacific/Kiritimati": 10}.get(zone, 11)
    await go_to(new, before["public_at"] - 20_000)
    assert (await board(new, date=date))["seed"] is None
    await new.advance(21)
    assert (await board(new, date=date))["seed"] == SEEDS[0]
    assert (await board(new))["seed"] is None


async def test_an_unknown_time_zone_is_named(serve):
    with pytest.raises(Refusal, match="--timezone 'Mars/Olympus' is not a time zone"):
        await serve(timezone="Mars/Olympus")


async def test_two_tabs_get_one_attempt(serve, server, noon):
    other = await serve()
    first = await server.client()
    tabs = [first, *[await each.client(token=first.token) for each in (other, server, other)]]
    for tab in tabs:
        await tab.send("daily", suits=1)
    assert len({(await tab.expect("room"))["code"] for tab in tabs}) == 1

    last = await other.client(token=first.token)
    await begin(other, last)
    await last.play({"type": "deal"})
    again = await server.client(token=first.token)
    assert (await again.ask("daily", "board", suits=1))["seq"] == 1
    await finish(server, again, [])
    room = await again.ask("daily", suits=1)
    assert (room["code"], room["phase"]) == (first.room["code"], "finished")
    assert await again.refused("rematch") == "not_allowed"


async def test_two_processes_that_open_a_day_together_agree_on_one_seed(serve, server, noon, monkeypatch):
    other, both_drew = await serve(), asyncio.Barrier(2)
    for each in (server, other):

        async def take(*arguments, take=each.hub.pool.take):
            deal = await take(*arguments)
            await both_drew.wait()
            return deal

        monkeypatch.setattr(each.hub.pool, "take", take)
    peers = [await each.client() for each in (server, other) * 3]
    rooms = await asyncio.gather(*(peer.ask("daily", suits=1) for peer in peers))
    assert {room["commitment"] for room in rooms} == {(await board(other))["commitment"]}
    assert await server.deals_left() == 3


async def test_nothing_gives_the_deal_away_before_it_is_public(server, noon):
    ada, eve = await server.client(), await server.client("Eve")
    room = await begin(server, ada)
    await finish(server, ada)
    code, seed = room["code"], SEEDS[0]
    secret = ["/api/daily/deal", f"/api/rooms/{code}/replay"]
    free = ["/api/daily", "/api/daily/status", "/api/daily/archive", f"/api/rooms/{code}", f"/api/players/{ada.player}"]

    for instant in (server.now(), room["public_at"] - 20_000):
        await go_to(server, instant)
        for path in secret + free + ["/api/me/export"]:
            response = await server.get(path, params={"date": noon}, headers=bearer(ada))
            assert response.status_code == (403 if path in secret else 200), path
            assert not [word for word in (seed, '"columns"', '"source"') if word in response.text], path
        for peer in (ada, eve):
            assert await peer.refused("race_ghost", code=code, player=ada.player) == "not_public"
        await eve.ask("watch", code=code)
        page = await eve.ask("daily_board", "daily_board", date=noon)
        assert [entry["code"] for entry in page["entries"]] == [None]
    await eve.sync()
    assert seed not in json.dumps(ada.heard + eve.heard)
    assert not [message for message in eve.heard if message["type"] == "board"]

    await server.advance(21)
    page, deal = await board(server, date=noon), (await server.get("/api/daily/deal", params={"date": noon})).json()
    assert (page["seed"], page["commitment"]) == (seed, hashlib.sha256(seed.encode()).hexdigest())
    assert page["entries"][0]["code"] == code
    assert deal["layout"] == shuffled(seed, 1).written()
    assert deal["solution"] == await server.winning_line(code)
    assert (await server.get(secret[1])).json()["seed"] == seed
    assert (await eve.ask("race_ghost", code=code, player=ada.player))["kind"] == "ghost"
    assert (await server.get("/api/daily/deal")).status_code == 403


async def test_a_streak_counts_days_on_which_an_attempt_was_started(server):
    await server.stock(*SEEDS)
    ada, seen = await server.client(), []
    for plays in (True, True, True, False, False, True):
        await at(server, 12)
        if plays:
            await begin(server, ada)
            await finish(server, ada, [], seconds=1)
        streak = (await server.get(f"/api/players/{ada.player}")).json()["streak"]
        seen.append((streak["current"], streak["best"]))
    assert seen == [(1, 1), (2, 2), (3, 3), (3, 3), (0, 3), (1, 3)]
    assert (await ada.ask("daily_status", "daily_status"))["streak"] == streak


async def test_the_archive_outlasts_the_replays_for_good(server, noon):
    ada = await server.client()
    code = (await begin(server, ada))["code"]
    await finish(server, ada)
    await at(server, 12)  # a day on which nobody comes
    second = await at(server, 12)
    await board(server)
    await at(server, 12)

    async def archive(**query):
        return (await server.get("/api/daily/archive", params=query)).json()

    newest = await archive(limit=1)
    assert [(day["date"], day["total"], day["first"]) for day in newest["days"]] == [(second, 0, None)]
    older = await archive(limit=1, before=newest["next"])
    (day,) = older["days"]
    assert (day["date"], day["seed"], day["first"]["code"], older["next"]) == (noon, SEEDS[0], code, None)
    empty = await board(server, date=shifted(noon, 1))
    assert (empty["total"], empty["commitment"]) == (0, None)

    await server.age(32 * DAY_MS)
    assert (await entered(server, ada, noon))["code"] is None
    await server.age(300 * DAY_MS)
    assert (await server.get("/api/daily/deal", params={"date": noon})).json()["solution"]
    day = (await archive())["days"][-1]
    assert (day["date"], day["first"]["name"], day["first"]["code"]) == (noon, "Ada", None)


async def test_no_key_of_the_daily_expires_but_the_claim_of_a_guest_who_never_began(server, noon):
    ada, bo = await server.client(), await server.client("Bo")
    await begin(server, ada)
    await finish(server, ada)
    await bo.ask("daily")
    keys = [key.decode() for pattern in ("*daily*", "*:days") for key in await server.keys(pattern)]
    keys = [key for key in keys if ":moderation:" not in key]  # these name the round too
    assert len(keys) == 9
    (expiring,) = [key for key in keys if max(await server.lifetimes(key.partition(":")[2])) > 0]
    assert expiring.endswith(f":player:{bo.player}:daily")


async def test_today_works_again_after_a_start_with_the_clock_far_ahead(serve, server, noon):
    done, racing, waiting = [await server.client(name) for name in ("Ada", "Bo", "Cy")]
    await begin(server, done, racing)
    await finish(server, done)
    lobby, before = await waiting.ask("daily"), await board(server)
    for peer in (done, racing, waiting):
        await peer.close()
    await server.expire("*:room:*")  # as Redis does when its clock leaps
    await server.advance(365 * 86400)
    assert (await board(server))["date"] == shifted(noon, 365)
    await server.advance(-365 * 86400)

    back = await serve()
    assert (await back.get(f"/api/players/{done.player}")).json()["streak"] == {"current": 1, "best": 1}
    assert await board(back) == before
    assert (await back.get("/api/daily/archive")).json()["days"] == []
    done, racing, waiting = [await back.client(token=peer.token) for peer in (done, racing, waiting)]
    assert await done.refused("daily") == "not_allowed"
    assert (await begin(back, racing, waiting))["commitment"] == lobby["commitment"]
    assert (await finish(back, waiting, []))["place"] == 2
