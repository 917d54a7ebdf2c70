import re
from datetime import date

import pytest
from playwright.async_api import expect

from spider_race.features.daily.store.leaderboard import Leaderboard
from spider_race.features.rounds import Entry
from spider_race.store import players
from tests.browser.chromium import PHONE, axe, overflow
from tests.browser.wire import other_site
from tests.daily.support import SEEDS, at, begin, board, finish
from tests.support.server import free_port


def in_words(day):
    day = date.fromisoformat(day)
    return f"{day.day} {day:%B} {day.year}"


async def crowd(server, day, count):
    await board(server)
    for number in range(count):
        player, _ = await players.create(server.hub.store, f"<b>Player {number + 1}", False, 0)
        entry = Entry("AAAAAAAA", 200_000 + 7000 * number, 8, 140, 120)
        await Leaderboard(server.hub.store, day, 1).enter(player.id, entry)


@pytest.mark.slow
async def test_an_attempt_from_the_front_page_to_the_copied_result(server, visit):
    await server.stock(SEEDS[0])
    day = await at(server, 12)
    await crowd(server, day, 24)
    page = await visit(server.url, size=PHONE, permissions=["clipboard-read", "clipboard-write"])
    await page.get_by_role("link", name=re.compile("Daily deal")).click()
    await page.get_by_role("button", name="Play today’s deal").click()
    await expect(page.get_by_text("your one attempt")).to_be_visible()
    await page.get_by_role("button", name="Start").click()
    await page.get_by_role("button", name="Stop").click()
    await page.get_by_role("dialog").get_by_role("button", name="Stop").click()
    await expect(page.get_by_text("25th of 25")).to_be_visible()

    await page.get_by_role("link", name="The whole leaderboard").click()
    await expect(page.get_by_role("heading", level=1)).to_have_text(in_words(day))
    await expect(page.get_by_text("1 day in a row")).to_be_visible()
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"11:5\d:\d\d"))
    places = page.locator(".daily-table .place-mark")
    await expect(places).to_have_text([str(place) for place in (*range(1, 11), *range(19, 26))])
    await expect(page.get_by_role("link", name="<b>Player 1", exact=True)).to_be_visible()
    await page.get_by_role("button", name="Copy my result").click()
    await expect(page.get_by_role("log")).to_contain_text("Copied")
    assert (await page.evaluate("navigator.clipboard.readText()")).splitlines() == [
        f"Spider Race · Daily deal {day} · 1 suit",
        "⬜" * 8,
        "0 runs, headway 0 · 25th of 25",
        f"{server.url}/daily?suits=1",
    ]
    await page.get_by_role("button", name="Next page").click()
    await expect(places).to_have_text([str(place) for place in range(11, 26)])
    assert await axe(page) == [] and await overflow(page) == 0


@pytest.mark.slow
async def test_every_time_zone_sees_one_date_and_the_page_follows_entries_and_midnight(serve, visit):
    server = await serve(timezone="Europe/Oslo")
    await server.stock(*SEEDS[:2])
    day = await at(server, 12)
    zones = ("Pacific/Kiritimati", "Pacific/Pago_Pago")
    pages = [await visit(f"{server.url}/daily", timezone_id=zone) for zone in zones]
    for page in pages:
        await expect(page.get_by_role("heading", level=1)).to_have_text(in_words(day))
        await expect(page.get_by_text("First place is free")).to_be_visible()
    ada, bot = await server.client(), await server.client("Robo", bot=True)
    await begin(server, ada, bot)
    await finish(server, ada)
    await finish(server, bot)
    for page in pages:
        await expect(page.get_by_role("link", name="Ada")).to_be_visible()
    await pages[0].get_by_text("Bots, unranked (1)").click()
    await expect(pages[0].get_by_role("table", name="Bots")).to_contain_text("Robo")

    tomorrow = await at(server, 12)
    for page in pages:
        await expect(page.get_by_role("heading", level=1)).to_have_text(in_words(tomorrow))
        await expect(page.get_by_text("First place is free")).to_be_visible()
        await expect(page.locator(".daily-archive")).to_contain_text("Ada")


@pytest.mark.slow
async def test_a_past_day_leads_to_its_replay_line_practice_and_ghost(server, visit):
    await server.stock(*SEEDS[:2])
    day, ada = await at(server, 12), await server.client()
    await begin(server, ada)
    moves = (await finish(server, ada))["seq"]
    await at(server, 0, 1)
    page = await visit(f"{server.url}/daily/{day}?suits=1", token=ada.token, color_scheme="dark")
    await expect(page.get_by_text("Replays and practice open")).to_be_visible()
    await expect(page.get_by_role("link", name="Replay: Ada")).to_have_count(0)

    await server.advance(900)
    review = page.get_by_role("link", name="Review my game")
    await expect(review).to_have_attribute("href", f"review/{ada.room['code']}/{ada.player}")
    await page.get_by_role("link", name="The solver’s line").click()
    await page.get_by_role("button", name="Play", exact=True).click()
    await expect(page.locator(".replay-state")).to_contain_text(re.compile(r"move [1-9]"))
    await page.get_by_role("slider").press("End")
    await expect(page.locator(".replay-state")).to_contain_text(re.compile(f"{moves}.*{moves}.*140"))
    assert await axe(page) == []
    await page.go_back()
    await page.get_by_role("link", name="Replay: Ada").click()
    await expect(page.get_by_role("heading", level=1)).to_have_text("Replay")
    await page.go_back()
    await page.get_by_role("link", name="Race the winner’s ghost").click()
    await expect(page.get_by_role("heading", level=1)).to_contain_text("Ada")
    await page.go_back()
    await expect(page.get_by_role("link", name="Practise this deal")).to_have_attribute("href", re.compile(SEEDS[0]))
    assert await axe(page) == []

    for wrong, text in (("2999-01-01", "has not come yet"), ("soon", "holds no date")):
        await page.goto(f"{server.url}/daily/{wrong}")
        await expect(page.get_by_role("alert").filter(has_text=text)).to_be_visible()


@pytest.mark.slow
async def test_only_an_allowed_site_can_embed_and_read_the_leaderboard(serve, visit):
    port = free_port()
    server = await serve(allowed_origins=f"http://club.test:{port}", site_name="Kortklubben")
    await server.stock(SEEDS[0])
    day = await at(server, 12)
    await crowd(server, day, 2)
    visit.allow_origin(server.url)
    html = f'<iframe src="{server.url}/embed/daily?suits=1&lang=nb&theme=dark" width=320 height=500></iframe>'
    read = f"fetch('{server.url}/api/daily').then((it) => it.json()).then((it) => it.total, () => 'refused')"

    async with other_site(port, html):
        page = await visit(f"http://club.test:{port}/")
        frame = page.frame_locator("iframe")
        await expect(frame.get_by_role("heading")).to_have_text("Dagens kabal")
        await expect(frame.get_by_text("2 spillere")).to_be_visible()
        await expect(frame.get_by_role("main").get_by_text("Kortklubben")).to_be_visible()
        await expect(frame.locator("html")).to_have_attribute("data-theme", "dark")
        assert await axe(page.frames[1]) == []
        assert not server.site.sessions
        await crowd(server, day, 1)
        await expect(frame.get_by_text("3 spillere")).to_be_visible()
        assert await page.evaluate(read) == 3
        async with page.context.expect_page() as opened:
            await frame.get_by_role("link", name="Spill").click()
        await expect((await opened.value).get_by_role("button", name="Play today’s deal")).to_be_visible()

        visit.allow("frame-ancestors|CORS|ERR_FAILED")
        stranger = await visit(f"http://stranger.test:{port}/")
        assert await stranger.evaluate(read) == "refused"
        assert stranger.frames[1].url.startswith("chrome-error:")
