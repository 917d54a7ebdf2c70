"""The operator's choice of suit counts, undo rule and time limit."""

import pytest

from spider_race.features.daily.rules.terms import DailyTerms
from spider_race.features.daily.store import deals, terms
from spider_race.store import admin_log
from tests.daily.support import SEEDS, at, begin, board, finish, listed
from tests.daily.test_admin import spider_race_admin
from tests.support.console import sign_in

STRICT = {"suit_counts": [2], "undo": "off", "time_limit": 600}
USUAL = {"suit_counts": [1, 2, 4], "undo": "free", "time_limit": None}


async def choices(server):
    return [deed for deed in await admin_log.read(server.hub.store) if deed.action == "daily"]


async def test_a_choice_holds_from_the_next_day_on_every_process(serve, server, noon):
    console = await sign_in(server)
    plan = await console.post("daily", **STRICT, reason="club night")
    assert (plan["today"], plan["next"]) == (USUAL, STRICT)
    (deed,) = await choices(server)
    assert deed.reason == "club night"
    assert deed.detail == "from the next day: 2 suits, undo off, time limit 600 s"

    # Today's deal is drawn only now, and by a process that has just started.
    other = await serve()
    ada = await other.client("Ada")
    room = await begin(other, ada)
    assert (room["rules"]["undo"], room["rules"]["time_limit"]) == ("free", 900)
    await finish(other, ada, [])

    await other.stock(SEEDS[0], suits=2)
    assert await at(other, 12) == plan["next_date"]
    await ada.send("daily", suits=1)
    assert (await ada.expect("error"))["message"] == "Today's daily is played with 2 suits."
    rules = (await ada.ask("daily"))["rules"]
    assert (rules["suits"], rules["undo"], rules["time_limit"]) == (2, "off", 600)
    today = await board(other)
    assert (today["suits"], today["suit_counts"], today["rules"]) == (2, [2], rules)
    assert today["public_at"] - today["ends_at"] == 605_000
    gone = await board(other, suits=1)
    assert (gone["today"], gone["rules"], gone["commitment"]) == (True, None, None)
    status = (await other.get("/api/daily/status")).json()
    assert (status["suit_counts"], status["past_suit_counts"]) == ([2], [1])

    assert await listed(other, date=noon) == [(1, "Ada")]
    assert (await board(other, date=noon))["suit_counts"] == [1, 2, 4]
    assert (await other.get("/api/daily/deal", params={"date": noon})).json()["rules"]["undo"] == "free"


async def test_a_choice_that_midnight_overtakes_waits_for_the_day_after(server, noon, monkeypatch):
    store, read = server.hub.store, deals.last_day
    await server.get("/api/daily/status")
    now = server.now()

    async def read_just_before_midnight(store):
        last = await read(store)
        monkeypatch.setattr(deals, "last_day", read)
        await at(server, 0, 1)
        await server.get("/api/daily/status")
        return last

    monkeypatch.setattr(deals, "last_day", read_just_before_midnight)
    date = await terms.choose(store, DailyTerms((4,)), now)
    today = (await server.get("/api/daily/status")).json()
    assert noon < today["date"] < date and today["suit_counts"] == [1, 2, 4]


async def test_the_last_choice_of_a_day_holds_and_old_days_keep_theirs(server, noon):
    store, now = server.hub.store, server.now()
    choices = ((0, 60), (1, 120), (500, 180), (500, 240))
    dates = [await terms.choose(store, DailyTerms(time_limit=limit), now + on * 86_400_000) for on, limit in choices]
    assert [(await terms.on(store, date)).time_limit for date in dates] == [60, 120, 240, 240]


async def test_bad_choices_are_refused_and_leave_no_trace(server):
    console = await sign_in(server)
    for wrong, told in [
        ({"suit_counts": []}, "suit counts"),
        ({"suit_counts": [1, 3]}, "suit counts"),
        ({"time_limit": 0}, "60 to 43200"),
        ({"time_limit": 43_201}, "60 to 43200"),
        ({"undo": "never"}, "undo"),
    ]:
        assert told in str(await console.post("daily", 400, **STRICT | wrong))
    assert (await server.request("POST", "/api/admin/daily", json=STRICT)).status_code == 401
    assert (await console.get("daily"))["next"] == USUAL and await choices(server) == []


@pytest.mark.slow
async def test_the_command_changes_only_what_it_is_given(server, noon, redis_url, key_prefix):
    async def daily(*flags):
        return await spider_race_admin("daily", "--redis-url", redis_url, "--key-prefix", key_prefix, *flags)

    plan = await (await sign_in(server)).post("daily", **STRICT)
    assert await daily("--suits", "4, 1", "--time-limit", 0) == (
        0,
        "Today: 1, 2 or 4 suits, undo free, time limit as usual.\n"
        f"From {plan['next_date']}: 1 or 4 suits, undo off, time limit as usual.\n",
    )
    status, said = await daily("--suits", "two")
    assert status == 1 and "1, 2 and 4" in said
    assert len(await choices(server)) == 2
