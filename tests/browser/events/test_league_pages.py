import re

import pytest
from playwright.async_api import expect

from tests.browser.chromium import IS_WHOLE, PHONE
from tests.browser.events.support import (
    address,
    agree,
    button,
    flaws,
    opened,
    play_round,
    shown_on,
)
from tests.events.support import SEEDS, make, people

WEEK = 7 * 86_400


def cells(page, name):
    return page.locator(".event-table tr", has_text=name).get_by_role("cell")


@pytest.mark.slow
async def test_a_season_from_the_form_to_the_podium_and_the_next(server, visit):
    await server.stock(*SEEDS[:5])
    ada, bo, cy = await people(server, "Ada Bo Cy")
    page = await visit(server.url, size=PHONE, token=ada.token, timezone_id="Europe/Oslo", color_scheme="dark")
    await page.get_by_role("link", name=re.compile("League or tournament")).tap()
    await page.get_by_label("Title").fill("Third floor")
    await page.get_by_label("Every week").check()
    await page.get_by_label("Rounds", exact=True).fill("3")
    await page.get_by_label("Rounds that count").fill("4")
    await button(page, "Create").tap()
    await expect(page.get_by_role("alert")).to_contain_text("More rounds count than there are")
    assert await flaws(page) == []
    await page.get_by_label("Rounds that count").fill("2")
    await button(page, "Create").tap()
    await expect(button(page, "Play round 1")).to_be_visible()
    await expect(page.get_by_role("timer")).to_have_text("7 days")
    event = await shown_on(page, server)
    made = await event.get()
    assert [made[key] for key in ("title", "period", "best_of", "timezone")] == ["Third floor", WEEK, 2, "Europe/Oslo"]

    # The question outlasts the news of the first entrants.
    await button(page, "Close round 1").click()
    await play_round(event, {ada: 0, bo: 30, cy: 15})
    await expect(page.locator(".event-hero")).to_contain_text("3 entrants")
    await button(page.get_by_role("dialog"), "Close round 1").click()
    await opened(event, 2)
    await play_round(event, {ada: 30, bo: 15})
    await agree(page, "Close round 2")
    await opened(event, 3)
    await play_round(event, {ada: 45, bo: 0, cy: 30})
    # The place, the name, the total, and the rounds from the newest.
    await expect(cells(page, "Ada")).to_have_text(["1", "Adayou", "5", "3", "2", "1 (does not count)"])
    await expect(cells(page, "Cy")).to_have_text(["2", "Cy", "4", "2", "–", "2"])
    await expect(page.get_by_role("listitem").filter(has_text="Ada: ")).to_have_text(
        "Ada: 3rd after round 1, 2nd after round 2, 1st after round 3"
    )
    await page.get_by_label("Round", exact=True).select_option("Round 1")
    await expect(page.get_by_role("link", name="Replay: Bo")).to_be_visible()
    assert await flaws(page) == []
    for width in (1280, 1000, 768, 600, PHONE[0]):
        await page.set_viewport_size({"width": width, "height": PHONE[1]})
        assert await page.locator(".standings .is-me bdi").evaluate(IS_WHOLE), width

    await agree(page, "End it now")
    await expect(page.get_by_role("list", name="Podium").get_by_role("listitem").first).to_contain_text("Ada")
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Download the table (CSV)").tap()
    assert "Ada" in (await (await download.value).path()).read_text()
    assert await flaws(page) == []

    await agree(page, "Start the next season")
    await expect(page.locator(".event-hero .eyebrow")).to_have_text("League · Season 2")
    await expect(cells(page, "Bo").nth(2)).to_have_text("0")
    await page.get_by_role("link", name="Season 1").tap()
    await expect(cells(page, "Bo").nth(2)).to_have_text("4")
    await expect(page.get_by_text("You are the host")).to_have_count(0)


@pytest.mark.slow
async def test_a_long_season_and_a_long_table_fit_a_phone(server, visit):
    peers = [await server.client(f"Spiller med langt navn {number}") for number in range(1, 46)]
    host, last = peers[0], peers[-1]
    await server.stock(*(SEEDS * 9)[:46])
    event = await make(server, host, title="Kontorligaen " * 6, rounds=52, period=WEEK)
    await event.enter(*peers)
    for number in range(1, 52):
        await opened(event, number)
        if number % 10 == 1:
            players = peers[:22] if number == 1 else peers[number // 10 :][:5]
            await play_round(event, {peer: (index * number) % 7 * 6 for index, peer in enumerate(players)})
        await event.do("close", round=number)
    page = await visit(address(event), size=PHONE, token=last.token, locale="nb-NO")
    table = page.locator(".event-table")
    await expect(table.get_by_role("columnheader")).to_have_count(3 + 52)
    await expect(table.locator("tbody").get_by_role("row")).to_have_count(21)
    assert await flaws(page) == []
    await table.evaluate("(it) => it.scrollTo(9999, 0)")
    await table.locator(".is-me").scroll_into_view_if_needed()
    for cell in (1, 2, -1):
        await expect(table.locator(".is-me td").nth(cell)).to_be_in_viewport(ratio=0.9)
    await page.get_by_role("navigation", name="Sider i tabellen").get_by_role("button", name="Neste side").tap()
    await expect(page.get_by_text("21–40")).to_be_visible()
    await expect(table.locator(".is-me")).to_have_count(1)


@pytest.mark.slow
async def test_the_host_renames_removes_hands_on_and_the_new_host_calls_it_off(server, visit):
    ada, bo, cy = await people(server, "Ada Bo Cy")
    event = await make(server, ada, rounds=5, public=True)
    await play_round(event, {bo: 3, cy: 0})
    page, other = [await visit(address(event), size=PHONE, token=peer.token) for peer in (ada, bo)]
    removed = await visit(f"{server.url}/r/{cy.room['code']}", token=cy.token)
    embed = await visit(f"{server.url}/embed/event/{event.code}?lang=da", size=(400, 640))
    await expect(embed.get_by_role("table", name="Stilling")).to_contain_text("Cy")
    assert await flaws(embed) == []

    await button(page, "Rename").tap()
    await page.get_by_label("Title", exact=True).fill("<img src=x> cup")
    await button(page, "Save").tap()
    await expect(other.get_by_role("heading", level=1)).to_have_text("<img src=x> cup")

    await button(page, "Entrants").tap()
    await expect(button(page, "Remove Cy")).to_be_visible()
    assert await flaws(page) == []
    await agree(page, "Remove Cy", "Cancel")
    assert (await event.get())["entrants"] == 2
    await agree(page, "Remove Cy", "Remove")
    await expect(other.locator(".event-table")).not_to_contain_text("Cy")
    await expect(removed.locator(".own-result")).to_contain_text("has taken it off")
    await agree(page, "Make Bo the host", "Hand it on")
    await expect(page.get_by_text("You are the host")).to_have_count(0)

    await page.goto(f"{server.url}/watch")
    await expect(page.get_by_role("link", name="<img src=x> cup")).to_be_visible()
    assert await flaws(page) == []
    await page.get_by_role("link", name="<img src=x> cup").tap()
    await expect(other.locator(".event-standing")).to_contain_text("1st of 1")
    await agree(other, "Call it off")
    for each in (other, embed):
        await expect(each.locator(".event-standing, .podium, .place-mark[data-place]")).to_have_count(0)
    await expect(page.get_by_text("Called off", exact=True)).to_be_visible()
