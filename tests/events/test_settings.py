"""Weekdays, the note, keeping programs out, namesakes, and reports of what a host wrote."""

import random
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from spider_race.features.events.rules import plan as plans
from tests.events.support import bearer, make, people, post_event
from tests.support.console import sign_in


def test_rounds_open_on_the_chosen_weekdays_at_one_local_hour():
    chance, zone = random.Random(1), ZoneInfo("Europe/Oslo")
    for _ in range(100):
        weekdays = frozenset(chance.sample(range(1, 8), chance.randint(1, 7)))
        plan = plans.plan(plans.Wishes("Office", weekdays=weekdays), zone.key)
        first = datetime(2027, 1, 1, 9, tzinfo=zone) + timedelta(days=chance.randrange(365))
        days = [day for n in range(200) if (day := first + timedelta(days=n)).isoweekday() in weekdays]
        opens_at = plans.opening(plan, None, int(first.timestamp()) * 1000)
        assert [plan.turns_at(opens_at, n) for n in range(20)] == [int(day.timestamp()) * 1000 for day in days[:20]]


async def test_programs_can_be_kept_out_and_namesakes_are_told_apart(server):
    host, *namesakes = await people(server, "Host Ada Ada")
    assert (await post_event(server, host, weekdays=[1], period=3600)).json()["details"]["field"] == "weekdays"
    event, program = await make(server, host, programs=False), await server.client("Deep", bot=True)
    for how in ("enter", "attempt"):
        assert await program.refused(how, event=event.code) == "not_allowed"
    await event.enter(*namesakes)
    assert [row["name"] for row in (await event.get(offset=1))["table"]] == ["Ada (2)"]
    await event.play(namesakes[1], 0)
    page = await event.when(lambda page: page["entries"], "/rounds/1")
    assert page["entries"][0]["name"] == "Ada (2)"


async def test_a_title_and_note_meet_the_refused_words_are_reported_and_are_replaced_in_every_season(server):
    host, ada = await people(server, "Host Ada")
    console, event = await sign_in(server), await make(server, host, note="Cake for  the winner")
    await console.post("words", add="rude")
    assert (await event.post("note", note="So rude")).json()["code"] == "refused_word"
    await event.enter(ada)
    await event.do("end")
    await event.over(1)
    assert (await event.do("season"))["note"] == "Cake for the winner"

    answer = await server.request("POST", "/api/reports", json={"event": event.code}, headers=bearer(ada))
    assert answer.status_code == 200
    await server.request("DELETE", "/api/me", headers=bearer(host))  # the words outlast their author
    (case,) = (await console.get("queue"))["cases"]
    assert (case["event"]["title"], case["event"]["note"]) == ("Friday", "Cake for the winner")
    await console.post(f"events/{event.code}/title", title="League")
    for seen in [await event.get(season=number) for number in (1, 2)]:
        assert (seen["title"], seen["note"]) == ("League", "")
    assert (await console.get("queue"))["cases"] == []
