"""What waits for a returning player: on the front page, behind the bell, and in the daily's calendar."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.chromium import axe, overflow
from tests.daily.support import SEEDS, at, bearer, begin, finish
from tests.events.support import make
from tests.match.support import recorded, started_now, verdict

SMALL_PHONE = (360, 640)
BADGE = "navigator.setAppBadge = async (n) => { window.badge = n; };"


async def sound(page):
    assert (await axe(page), await overflow(page)) == ([], 0)


@pytest.mark.slow
async def test_a_returning_player_finds_what_waits_on_the_first_screen(server, visit):
    await at(server, 9)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    page = await visit(server.url, SMALL_PHONE, ada.token, script=BADGE)
    for name in ("Race a friend", "Play now"):
        await expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    await expect(page.locator(".today .errand")).to_have_count(1)
    await expect(page.locator(".today")).to_be_hidden()

    first = await recorded(server, ada, win_after=100)
    await started_now(server, bo)
    await bo.ask("stop")
    await verdict(server, first)
    await ada.ask("create")
    league = await make(server, bo, rounds=3, title="The <b>office</b>")
    await league.enter(ada)
    rows = page.locator(".today .errand")
    await expect(rows).to_contain_text(
        ["not started", "office</b> Round 1 is open · 23:5", "Daily deal", "You beat Bo"]
    )
    await expect(rows.last).to_be_in_viewport(ratio=1)
    await expect(page.get_by_role("link", name="Notices, 2 new")).to_be_visible()
    assert await page.evaluate("badge") == 2
    await sound(page)

    await page.get_by_role("link", name="You beat Bo").tap()
    await expect(page.get_by_role("table", name="Ratings")).to_contain_text("1579")
    await page.get_by_role("link", name="Notices, 1 new").tap()
    await expect(page.locator(".errand")).to_contain_text(["</b> New Round 1", "You beat Bo Rating 1579, from 1500"])
    await page.wait_for_function("() => badge === 0")
    await page.get_by_label("Remind me").select_option(index=1 + 18)
    await sound(page)
    await league.play(ada, 0)
    await page.locator(".brand").tap()
    await expect(rows.last).to_contain_text("Daily deal")
    await expect(page.locator(".today")).not_to_contain_text("office")
    assert (await server.get("/api/me/daily/reminder", headers=bearer(ada))).json()["hour"] == 18


@pytest.mark.slow
async def test_a_daily_leads_on_to_the_next_deal_and_fills_the_calendar(server, visit):
    await server.stock(*SEEDS)
    await server.stock("two", suits=2)
    ada = await server.client("Ada")
    while (await at(server, 9))[8:] > "27":  # both days are to lie in one month
        pass
    await begin(server, ada)
    await finish(server, ada)
    await at(server, 9)
    code = (await begin(server, ada))["code"]
    await finish(server, ada, actions=[])

    page = await visit(server.url, SMALL_PHONE, ada.token)
    await expect(page.locator(".today")).to_contain_text("2 days in a row")
    await sound(page)
    await page.get_by_role("link", name="1 suit, played").tap()
    month = page.locator(".daily-month")
    await expect(month.get_by_role("link", name=re.compile(", (won|played)"))).to_have_class(
        ["is-played is-won", "is-played"]
    )
    await expect(page.get_by_text("Days played: 2. Days won: 1.")).to_be_visible()
    await month.scroll_into_view_if_needed()
    await sound(page)
    await page.get_by_role("button", name="The month before").tap()
    await expect(page.get_by_text("Days played: 0. Days won: 0.")).to_be_visible()

    await page.goto(f"{server.url}/r/{code}")
    following = page.get_by_role("button", name="Next deal: 2 suits")
    await expect(following).to_be_in_viewport()
    await sound(page)
    await following.tap()
    await expect(page.locator(".callout")).to_contain_text("with 2 suits")
