"""The clock of Redis's machine is set, and the site's time runs on evenly."""

import asyncio
import time

import pytest

from spider_race.live import clock as live_clock
from spider_race.live.steering import HOLD_MS, LONGEST_HOLD_MS, QUIET_MS
from spider_race.store import clock, processes
from spider_race.store.store import Store
from tests.support.layouts import EASY_LINE
from tests.support.peer import race

DAY = 86_400
YEAR = 365 * DAY


async def misset(server, seconds):
    await clock.misset(server.hub.store, seconds * 1000)
    await server.catch_up()


def off_by(server):
    """Seconds from this machine's clock."""
    return pytest.approx(server.now() / 1000 - time.time(), abs=20)


async def today(server):
    await (await server.client()).ask("daily", "room", suits=1)
    return (await server.get("/api/daily?suits=1")).json()["date"]


@pytest.mark.parametrize("step", [-300, 300, -YEAR, YEAR, "moved back"])
async def test_a_step_changes_no_games_time_on_any_server(serve, step, caplog):
    here, there = await serve(), await serve()
    ada = await there.client()
    began = time.monotonic()
    await race(ada)
    await here.advance(400)
    await (here.advance(-300) if step == "moved back" else misset(here, step))
    await there.catch_up()
    await ada.play(*EASY_LINE)
    (seat,) = (await ada.expect("room", phase="finished"))["players"]
    assert seat["status"] == "won" and 399.8 <= seat["ms"] / 1000 <= 400.2 + time.monotonic() - began
    assert sum("Redis's clock has stepped" in line for line in caplog.messages) == 1


async def test_a_moment_in_next_year_opens_no_day_and_ends_no_race(serve):
    first = await serve()
    await first.stock("today", "next year")
    date, ada = await today(first), await first.client()
    await race(ada)
    await clock.misset(first.hub.store, YEAR * 1000)
    started_meanwhile = await serve()
    assert off_by(started_meanwhile) == 0 and await today(started_meanwhile) == date
    await misset(started_meanwhile, -YEAR)
    await first.catch_up()
    assert off_by(first) == 0 and off_by(started_meanwhile) == 0
    assert (await ada.play(*EASY_LINE))["runs"] == 8


async def test_a_leap_that_was_believed_is_taken_back_with_its_day(server):
    await server.stock("today", "next year")
    date = await today(server)
    await server.advance(YEAR)
    assert await today(server) > date
    waiting = asyncio.Event()
    server.hub.clock.call_at(server.now() + 500, waiting.set)
    await server.advance(-YEAR)
    assert off_by(server) == 0 and await today(server) == date
    await waiting.wait()


@pytest.mark.parametrize("step", [-3600, 3600])
async def test_a_setting_that_lasts_is_believed_once_nobody_races(server, step):
    ada = await server.client()
    await race(ada, rules={"countdown": 0, "time_limit": 3600})
    await misset(server, step)
    passed = HOLD_MS // 1000 + 1
    await server.advance(passed)
    assert off_by(server) == passed
    await ada.play(*EASY_LINE)
    await ada.expect("room", phase="finished")
    await server.advance(QUIET_MS // 1000 + 1)
    assert off_by(server) == passed + QUIET_MS // 1000 + step


async def test_a_setting_from_before_the_release_is_never_believed(server):
    await misset(server, -50 * YEAR)
    await server.advance(LONGEST_HOLD_MS // 1000 + 60)
    assert off_by(server) == DAY + 60


async def test_a_site_that_is_never_quiet_believes_it_after_a_day(server):
    server.hub.clock.racing = lambda: True
    await misset(server, -3600)
    await server.advance(LONGEST_HOLD_MS // 1000 - 60)
    assert off_by(server) == DAY - 60
    await server.advance(61)
    assert off_by(server) == DAY - 3600


async def test_a_step_back_while_no_server_ran_is_held_off_too(server, serve):
    await server.stop()
    store = await Store.open(server.redis_url, server.settings)
    await clock.misset(store, -3_600_000)
    assert off_by(await serve()) == 0
    assert await processes.read_clock(store) == pytest.approx(time.time() * 1000, abs=20_000)
    await store.close()


async def test_a_night_that_the_machine_slept_through_has_passed(server, monkeypatch):
    async with server.hub.clock._syncing:
        await clock.misset(server.hub.store, 36_000_000)
        slept = live_clock._slept()
        monkeypatch.setattr(live_clock, "_slept", lambda: slept + 36_000_000)
    await server.catch_up()
    assert off_by(server) == 36_000


async def test_a_server_whose_own_clock_stood_still_follows_the_others(serve):
    paused, other = await serve(), await serve()
    paused.hub.clock._offset -= 600_000
    await paused.catch_up()
    await other.catch_up()
    assert off_by(paused) == 0 and off_by(other) == 0
