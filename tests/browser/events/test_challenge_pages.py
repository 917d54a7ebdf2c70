import re

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE
from tests.browser.events.support import (
    CLIPBOARD,
    address,
    agree,
    button,
    flaws,
    play_round,
    shown_on,
)
from tests.browser.racer import Racer
from tests.events.support import SEEDS, make

SHARE_SHEET = "navigator.share = async (data) => { window.shared = data; }"
FETCHED = "performance.getEntriesByType('resource').map(({ name }) => name.split('/features/events/')[1] ?? '')"


@pytest.mark.slow
async def test_two_taps_give_a_link_and_each_plays_once_beside_those_who_played_before(server, visit):
    await server.stock(SEEDS[0])
    ada_elsewhere = await server.client("Ada")
    page = await visit(server.url, size=PHONE, token=ada_elsewhere.token, script=SHARE_SHEET, permissions=CLIPBOARD)
    await page.get_by_role("button", name=re.compile("Start a challenge")).tap()
    await button(page, "Send the link").tap()
    event = await shown_on(page, server)
    assert (await page.evaluate("shared"))["url"] == address(event)
    title = (await event.get())["title"]
    assert re.fullmatch(r"Challenge of \d+ \w+", title)  # with no name, which would outlast a deletion
    await expect(page.get_by_role("heading", level=1)).to_have_text(title)
    await expect(page.get_by_role("timer")).to_have_text(re.compile(r"2[34]:\d\d:\d\d"))
    assert await flaws(page) == []

    bo, cy = await server.client("<b>Bo"), await server.client("Cy")
    await event.enter(cy)
    await play_round(event, {bo: 40})
    await expect(page.get_by_role("table", name="Results")).to_contain_text("<b>Bo")
    await expect(page.locator(".event-names")).to_have_text("Cy")
    await cy.ask("attempt", event=event.code)  # and never starts
    await expect(page.get_by_text("1 attempt is not finished")).to_be_visible()

    await button(page, "Play the deal").tap()
    await expect(page.get_by_role("link", name=title)).to_be_visible()
    await expect(page.get_by_text("Ranked", exact=True)).to_have_count(0)
    assert await flaws(page) == []
    await button(page, "Start").tap()
    ada = Racer(page)
    await ada.seated()
    await expect(ada.row("<b>Bo")).to_have_attribute("data-headway", "0")
    await page.reload()
    await ada.seated()
    await server.advance(90)
    await page.reload()
    await expect(ada.row("<b>Bo")).to_have_attribute("data-status", "stopped")
    reached = (await event.get(by=bo))["me"]["entry"]["headway"]
    await expect(ada.row("<b>Bo")).to_have_attribute("data-headway", str(reached))
    assert await flaws(page) == []
    await agree(page, "Stop")
    await expect(page.get_by_text("2nd of 2")).to_be_visible()
    assert await flaws(page) == []

    await page.get_by_role("link", name="To the event").tap()
    await expect(page.locator(".event-hero")).to_contain_text("2nd of 2")
    await button(page, "Copy my result").tap()
    await expect(page.get_by_role("log")).to_contain_text("Copied")
    assert (await page.evaluate("navigator.clipboard.readText()")).splitlines() == [
        f"Spider Race · {title} · 1 suit",
        "⬜" * 8,
        "0 runs, headway 0 · 2nd of 2",
        address(event),
    ]
    await expect(button(page, "Play the deal")).to_have_count(0)
    await expect(page.get_by_role("link", name="Replay: <b>Bo")).to_have_count(0)

    await server.advance(86_400)
    await expect(page.get_by_role("list", name="Podium").get_by_role("listitem")).to_have_text(
        [re.compile("1st.*<b>Bo"), re.compile("2nd.*Ada")]
    )
    await expect(page.get_by_role("link", name="Replay: <b>Bo")).to_be_visible()
    assert await flaws(page) == []
    own = (await event.get(by=ada_elsewhere))["me"]["entry"]
    review = page.get_by_role("link", name="Review my game")
    await expect(review).to_have_attribute("href", f"review/{own['code']}/{ada_elsewhere.player}")
    await page.get_by_role("link", name="Replay: <b>Bo").tap()
    await expect(page.get_by_text("move 0/40")).to_be_visible()


@pytest.mark.slow
async def test_the_front_page_fetches_the_code_of_events_only_for_a_player_who_has_one(server, visit):
    ada = await server.client("Ada")
    page = await visit(server.url, size=PHONE, token=ada.token)
    await expect(page.locator(".playing-as")).to_contain_text("Ada")
    await page.wait_for_load_state("networkidle")
    assert set(await page.evaluate(FETCHED)) == {"", "index.js"}

    later = server.now() + 3 * 86_400_000
    await make(server, ada, title="Later", start="together", opens_at=later)
    await (await make(server, await server.client("Bo"), title="<i>Now</i>")).enter(ada)
    await page.reload()
    await expect(page.locator(".event-card h3")).to_have_text(["<i>Now</i>", "Later"])
    await expect(page.locator(".event-card", has_text="Your turn to play")).to_contain_text("Now")
    await expect(page.locator(".event-card", has_text="You host")).to_contain_text("3 days")
    assert await flaws(page) == []


@pytest.mark.slow
async def test_a_guest_is_told_why_an_event_is_not_for_them(serve, visit):
    server = await serve(jwt_key="a secret that is long enough for a test to use")
    event = await make(server, await server.client("Ada"), members=True)
    page = await visit(f"{server.url}/e/{event.code.lower()}", size=PHONE, locale="da-DK")
    await expect(page.locator(".event-hero .callout")).to_contain_text("for medlemmer, der er logget ind")
    assert await flaws(page) == []
    await button(page, "Spil kabalen").tap()
    await expect(page.locator('[data-key="play"]:not([aria-busy])')).to_be_attached()
    assert (await event.get())["entrants"] == 0 and await page.locator(".toast").count() == 0

    visit.allow("404")
    await page.goto(f"{server.url}/e/AAAAAAAA")
    await expect(page.get_by_text("Begivenheden kan ikke vises")).to_be_visible()
