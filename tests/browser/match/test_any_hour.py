"""A rated match at any hour, as its two players meet it."""

import re

import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from spider_race.features.match.rules import recordings as rules
from tests.browser.chromium import IS_WHOLE, PHONE, axe, overflow
from tests.browser.racer import Racer
from tests.match.support import recorded, recordings, started_now, until, verdict

pytestmark = pytest.mark.slow

COUNTDOWN = 60  # the usual five seconds are too few for a slow machine to look at the page


async def sound(page):
    assert (await axe(page), await overflow(page)) == ([], 0)


async def play_now(page, monkeypatch, label="Start without waiting"):
    usual = rules.default_rules
    with monkeypatch.context() as patch:
        patch.setattr(rules, "default_rules", lambda *given: replace(usual(*given), countdown=COUNTDOWN))
        await page.get_by_role("button", name=label).click()
        await expect(page).to_have_url(re.compile("/r/"))
    await expect(page.locator(".countdown")).to_be_visible()


async def test_the_first_player_waits_at_the_result_and_sees_it_completed(server, visit, monkeypatch):
    await server.stock("first")
    ada = Racer(await visit(f"{server.url}/match?suits=1", size=PHONE), "mouse")
    page = ada.page
    await ada.press("Find a match")
    await expect(page.locator(".match-note")).to_contain_text("leave yours for the next player")
    await sound(page)
    await play_now(page, monkeypatch)
    await expect(page.locator(".countdown")).to_contain_text("You play first, your opponent later")
    await server.advance(COUNTDOWN)
    await ada.seated()
    await server.advance(900)
    await expect(page.get_by_role("heading", name="Waiting for an opponent")).to_be_visible()
    await expect(page.get_by_role("heading", level=1)).to_have_text("Your game is recorded")
    await page.reload()
    await expect(page.get_by_role("heading", name="Waiting for an opponent")).to_be_visible()
    await sound(page)

    bo = await server.client("Bo")
    await bo.play(*(await server.winning_line(await started_now(server, bo)))[:30])
    await bo.send("stop")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Bo wins")
    await expect(page.get_by_role("table", name="Ratings").locator(".is-me")).to_contain_text("1421")
    await sound(page)


async def test_whoever_misses_the_start_is_told_that_nothing_counts(server, visit, monkeypatch):
    await server.stock("first")
    ada = Racer(await visit(f"{server.url}/match?suits=1", size=PHONE), "mouse")
    page = ada.page
    await ada.press("Find a match")
    await play_now(page, monkeypatch)
    address = page.url
    await page.goto("about:blank")

    async def away():
        room = await server.get(f"/api/rooms/{address.rpartition('/')[2]}")
        return room.status_code == 404 or not room.json()["players"][0]["online"]

    await until(away)
    await server.advance(COUNTDOWN)
    await page.goto(address)
    await expect(page.get_by_role("alert")).to_contain_text("nothing counts")
    await page.get_by_role("link", name="New match").tap()
    await expect(page.get_by_role("heading", name="Looking for an opponent")).to_be_visible()


async def test_the_second_player_sees_who_it_is_only_with_the_cards(server, visit, monkeypatch):
    await recorded(server, await server.client("Ada Lovelace"), win_after=100)
    bo = Racer(await visit(f"{server.url}/match?suits=1", size=PHONE, locale="nb-NO"), "mouse")
    page = bo.page
    await page.locator(".notice .btn-primary").click()
    await expect(page.locator(".match-facts")).to_contain_text("1500")
    await server.advance(4)
    await play_now(page, monkeypatch, "Start uten å vente")
    other = page.locator(".racer[data-player=ghost]")
    await expect(other).to_contain_text(re.compile("Motstander.*opptak"))
    await server.advance(COUNTDOWN)
    await bo.seated()
    await expect(other).to_contain_text(re.compile("Ada Lovelace.*1500.*opptak"))
    await expect(page.locator(".track-lane[data-player=ghost] .track-name:has(.icon)")).to_have_text("Ada Lovelace")
    assert await page.locator(".race-line").evaluate(IS_WHOLE)
    await sound(page)
    await server.advance(110)
    await expect(other).to_have_attribute("data-status", "won")
    await expect(page.locator(".race-line")).to_contain_text("er i mål")
    await server.advance(900)
    await expect(page.locator("tr.is-me").last).to_contain_text("1421")


async def test_waiting_games_are_listed_and_a_result_is_told_once_with_both_games(server, visit):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    first = await recorded(server, ada, win_after=100)
    await recorded(server, ada, seed="another")
    second = await started_now(server, bo)
    await bo.play(*(await server.winning_line(second))[:30])
    await bo.ask("stop")
    await verdict(server, first)
    await server.advance(3 * 86400)

    page = await visit(f"{server.url}/match?suits=1", size=PHONE, token=ada.token)
    for path in ("match?suits=1", "me"):
        await page.goto(f"{server.url}/{path}")
        await expect(page.get_by_text("Waits for an opponent until")).to_have_count(1)
        await sound(page)
    await expect(page.get_by_role("img", name="1 suit: from 1500 to 1579 in 1 match.")).to_be_visible()

    await page.goto(server.url)
    await page.get_by_role("link", name="You beat Bo").tap()
    await expect(page).to_have_url(re.compile(f"/r/{first}"))

    async def seen():
        return not (await recordings(ada))["results"]

    await until(seen)
    await page.goto(f"{server.url}/replay/{first}")
    for name in ("Ada", "Bo"):
        await expect(page.locator("main").get_by_text(name).first).to_be_visible()
    await expect(page.locator(".replay-lane .who", has_text="Bo")).to_have_text("Borecorded")
