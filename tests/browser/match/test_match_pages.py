"""Quick matches, ratings and a player's own page, as a visitor meets them."""

import json
import re

import pytest
from playwright.async_api import expect

from spider_race.features.match.rules.rating import Contender
from spider_race.features.match.store.queue import Queues
from spider_race.features.match.store.ratings import Ratings
from spider_race.store import players
from tests.browser.chromium import PHONE, TOKEN_ENDED, axe, overflow
from tests.browser.racer import Racer
from tests.browser.wire import CUT_OFF
from tests.match.support import beat, queued, until

pytestmark = pytest.mark.slow

ODD_NAME = "<b>Bo</b> & a very long surname"


def title(page):
    return page.get_by_role("heading", level=1)


async def in_queue(server, count):
    async def look():
        return await queued(server) == count

    await until(look)


async def test_from_the_front_page_to_a_rated_result_and_on_to_the_next_wait(server, visit):
    await server.stock("match")
    ada = Racer(await visit(server.url, token=(await server.client("Ada")).token), "mouse")
    page = ada.page
    await page.get_by_role("button", name="Quick match").click()
    await expect(page.locator(".match-facts")).to_contain_text("1500")
    assert await axe(page) == []

    bo = await server.client("Bo")
    await bo.ask("match", suits=1)
    await expect(page).to_have_url(re.compile("/r/"))
    await server.advance(5)
    await ada.seated()
    await bo.expect("board")
    await server.advance(120)
    await bo.play(*await server.winning_line(bo.room["code"]))
    await bo.expect("room", lambda _: bo.seat()["status"] == "won")
    await server.advance(120)

    await expect(title(page)).to_have_text("Bo wins")
    mine = page.get_by_role("table", name="Ratings").locator(".is-me")
    await expect(mine).to_contain_text("1421")
    await expect(mine.get_by_role("img", name="down 79")).to_be_visible()
    assert await axe(page) == []

    await page.get_by_role("link", name="New match").click()
    await expect(page.locator(".match-facts")).to_contain_text("1421")
    await page.get_by_role("link", name="Cancel").click()
    await in_queue(server, 0)


async def test_a_wait_outlives_a_restart_gives_way_to_another_tab_and_ends_with_a_bot(server, visit, monkeypatch):
    monkeypatch.setattr("spider_race.features.match.rules.matching.BOT_OFFER_MS", 300_000)  # longer than any test
    visit.allow(CUT_OFF)
    await server.stock("bot")
    token = (await server.client("Ada")).token
    page = await visit(f"{server.url}/match?suits=1", size=PHONE, token=token)
    await page.get_by_role("button", name="Find a match").tap()
    await in_queue(server, 1)
    (before,) = await Queues(server.hub.store).oldest(1, 2)
    await server.stop()
    await server.start()

    async def asked_again():
        return [held for held in await Queues(server.hub.store).oldest(1, 2) if held != before]

    await until(asked_again)
    await (await server.client(token=token)).ask("match", "queued", suits=1)
    await expect(title(page)).to_have_text("You are waiting somewhere else")
    await page.get_by_role("button", name="Wait here instead").tap()
    await expect(page.locator(".match-facts")).to_contain_text("1500")

    offer = page.get_by_role("button", name="Race a bot")
    await expect(offer).to_have_count(0)
    await server.advance(300)
    await expect(offer).to_be_visible()
    assert await overflow(page) <= 0
    await offer.tap()
    await expect(page).to_have_url(re.compile("/r/"))
    assert (await server.get(f"/api/rooms/{page.url[-8:]}")).json()["kind"] == "bot"
    assert await queued(server) == 0


async def test_the_leaderboard_leads_to_a_profile_and_its_replay(server, visit):
    ada, bo = await server.client("Ada"), await server.client(ODD_NAME)
    await beat(server, bo, ada)
    store, now = server.hub.store, server.now()
    for number in range(26):
        other = (await players.create(store, f"P{number}", False, now))[0].id
        await Ratings(store, 1).settle([other], [Contender(other, 1), Contender(f"gone{number}", 1)], None, 60_000)
        await server.hub.players.follow_standing(f"gone{number}")
    await server.advance(600)

    page = await visit(f"{server.url}/ratings", size=PHONE, token=ada.token, color_scheme="dark")
    await expect(page.get_by_text("1–25")).to_be_visible()
    await page.get_by_role("radio", name="Established").tap()
    await expect(page.get_by_text("Nobody has come that far yet.")).to_be_visible()
    await page.get_by_role("radio", name="Everyone").tap()
    await expect(page.get_by_text("1–25")).to_be_visible()
    assert (await axe(page), await overflow(page)) == ([], 0)
    await page.get_by_role("button", name="To my place").tap()
    await expect(page.locator("tr.is-me")).to_contain_text("1421")
    await page.get_by_role("button", name="Previous page").tap()
    await page.get_by_role("link", name=ODD_NAME).tap()

    await expect(title(page)).to_have_text(ODD_NAME)
    await expect(page.locator(".profile-record").first).to_contain_text(re.compile(r"1579.*1st place.*Best time2:"))
    assert (await axe(page), await overflow(page)) == ([], 0)
    await page.get_by_role("link", name="Replay").tap()
    await expect(page.locator(".playing-card[data-card]").first).to_be_visible()


async def test_a_player_moves_to_a_phone_downloads_their_data_and_deletes_it(server, visit):
    visit.allow(TOKEN_ENDED)
    visit.allow("404.*/api/link")
    ada = await server.client("Ada")
    await beat(server, ada, await server.client("Bo"))
    desk = await visit(f"{server.url}/me", token=ada.token)
    await desk.get_by_role("button", name="Play on another device").click()
    link = await desk.get_by_role("textbox", name="Link").input_value()
    assert await desk.get_by_alt_text("QR code").evaluate("(it) => it.decode().then(() => it.naturalWidth)")
    assert await axe(desk) == []

    phone = await visit(link, size=PHONE)
    await expect(title(phone)).to_have_text("Continue as Ada?")
    assert "#" not in phone.url
    await phone.get_by_role("button", name="Continue").tap()
    await expect(title(phone)).to_have_text("Ada")
    await expect(phone.get_by_text("on 2 devices")).to_be_visible()
    assert (await axe(phone), await overflow(phone)) == ([], 0)

    late = await visit(link)
    await late.get_by_role("button", name="Continue").click()
    await expect(title(late)).to_have_text("This link no longer works")

    await desk.keyboard.press("Escape")
    async with desk.expect_download() as download:
        await desk.get_by_role("button", name="Download").click()
    assert json.loads((await (await download.value).path()).read_text())["races"][0]["after"] == 1579

    await desk.get_by_role("button", name="Delete").click()
    await desk.get_by_role("button", name="Delete for good").click()
    await expect(desk.get_by_text("Your player is deleted")).to_be_visible()
    await expect(desk.locator(".whoami")).not_to_contain_text("Ada")
    await expect(title(phone)).not_to_have_text("Ada")
    assert (await server.get(f"/api/players/{ada.player}")).status_code == 404
