"""The daily's reminder, and its month."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from spider_race.features.daily.rules import days
from spider_race.store import due
from tests.daily.support import SEEDS, at, bearer, begin, finish
from tests.notices.support import notices_of
from tests.support.waiting import until

PATH = "/api/me/daily/reminder"


async def test_a_reminder_comes_at_the_chosen_hour_on_days_that_are_not_played(server):
    await server.stock(*SEEDS)
    first = await at(server, 6)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    assert (await server.get(PATH, headers=bearer(ada))).json() == {"hour": None, "timezone": None}
    chosen = await server.request("POST", PATH, headers=bearer(ada), json={"hour": 18, "timezone": "asia/tokyo"})
    assert chosen.json() == {"hour": 18, "timezone": "Asia/Tokyo"}
    await server.advance(3 * 3600 - 60)
    assert await notices_of(server, ada) == []
    await server.advance(60)
    told = await ada.expect("notice", kind="daily", text="daily.reminder", path="daily")
    assert (told["at"] % 86_400_000, await notices_of(server, bo)) == (9 * 3_600_000, [])
    await begin(server, ada)
    assert await notices_of(server, ada) == []
    await finish(server, ada)

    second = await at(server, 9)
    assert (await ada.expect("notice", text="daily.streakReminder"))["facts"]["n"] == 1
    assert (await server.get("/api/me/export", headers=bearer(ada))).json()["daily_reminder"] == chosen.json()
    await server.request("POST", PATH, headers=bearer(ada), json={"hour": None})
    await ada.expect("notice_gone", topic="daily")
    await begin(server, ada)
    await finish(server, ada, actions=[])
    played = []
    for month in sorted({first[:7], second[:7]}):
        played += (await server.get("/api/me/daily", params={"month": month}, headers=bearer(ada))).json()["played"]
    assert played == [{"date": first, "suits": 1, "won": True}, {"date": second, "suits": 1, "won": False}]


async def test_a_reminder_ends_with_its_player_and_bad_choices_are_named(server):
    ada = await server.client("Ada")
    for body, cause in (({"hour": 24}, "hour"), ({"hour": 8, "timezone": "Mars"}, "timezone"), ({}, "hour")):
        answer = await server.request("POST", PATH, headers=bearer(ada), json=body)
        assert answer.status_code == 400 and cause in answer.json()["message"]
    assert "YYYY-MM" in (await server.get("/api/me/daily?month=2026-13", headers=bearer(ada))).json()["message"]
    await server.request("POST", PATH, headers=bearer(ada), json={"hour": 8})
    assert await due.names(server.hub.store, "reminder", 9) == [ada.player]
    await server.request("DELETE", "/api/me", headers=bearer(ada))
    await server.advance(86_400)

    async def has_ended():
        return not await due.names(server.hub.store, "reminder", 9)

    await until(has_ended)


@pytest.mark.parametrize("name", ["Europe/Oslo", "America/Santiago", "Australia/Lord_Howe", "Pacific/Kiritimati"])
def test_each_hour_strikes_once_a_day_through_a_year_of_clock_changes(name):
    zone = ZoneInfo(name)
    for hour in (0, 2, 3, 23):
        now, dates = 1_767_225_600_000, []
        for _ in range(365):
            _, now = days.around_hour(hour, zone, now)
            assert days.around_hour(hour, zone, now + 1000)[0] == now
            dates.append(datetime.fromtimestamp(now // 1000, zone).date())
        assert (len(set(dates)), (dates[-1] - dates[0]).days) == (365, 364)
