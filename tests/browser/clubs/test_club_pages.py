import re

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, axe
from tests.browser.events.support import agree, button
from tests.clubs.support import Club, answered, found, play_day
from tests.daily.support import SEEDS, at
from tests.events.support import bearer, people
from tests.support.console import open_console


async def downloaded(page, control):
    async with page.expect_download() as download:
        await control.click()
    return (await (await download.value).path()).read_text(encoding="utf-8-sig")


async def test_a_guest_joins_on_a_phone_plays_the_daily_and_finds_their_place(server, visit):
    date, (ada, bo) = await at(server, 12), await people(server, "Ada Bo")
    await server.stock(*SEEDS)
    club = await found(server, ada, bo, note="<b>Cake</b>")
    await play_day(server, ada)
    page = await visit(
        f"{server.url}/join/{club.invite}", size=PHONE, permissions=["clipboard-read", "clipboard-write"]
    )
    await expect(page.get_by_text("2 members")).to_be_visible()
    assert await axe(page) == []
    await button(page, "Join the club").click()
    await page.get_by_label("Name", exact=True).fill("Bo")
    await button(page, "Save").click()
    await expect(page.get_by_text("Yet to play: Bo, Bo (2)")).to_be_visible()
    await expect(page.get_by_text("<b>Cake</b>")).to_be_visible()
    await button(page, "Play today’s deal").click()
    await button(page, "Start").click()
    await expect(page.locator(".countdown")).to_be_visible()
    await server.advance(5)
    await agree(page, "Stop")
    await page.get_by_role("link", name=re.compile("The Office 2nd of 2 · 1 has not played")).click()

    await expect(page.get_by_role("table", name="Today").locator(".is-me")).to_contain_text("Bo (2)")
    assert await axe(page) == []
    await button(page, "Copy as text").click()
    heading, first, second, link = (await page.evaluate("navigator.clipboard.readText()")).splitlines()
    assert (heading, link) == (f"The Office · {date} · 1 suit", f"{server.url}/c/{club.code}?suits=1")
    assert first.startswith(f"1. {'🟩' * 8} Ada") and second.startswith(f"2. {'⬜' * 8} Bo (2)")
    assert '"Ada",2.0,1' in await downloaded(page, button(page, "CSV").last)
    await button(page, "Race the club").click()
    await ada.expect("notice", kind="invitation")


@pytest.mark.slow
async def test_a_host_runs_a_club_until_the_operator_closes_it(server, visit):
    visit.allow("404")
    ada, bo, cy = await people(server, "Ada Bo Cy")
    await server.stock(*SEEDS)
    page = await visit(server.url, token=ada.token)
    await page.get_by_role("link", name=re.compile("^Club ")).click()
    await page.get_by_label("The club’s name").fill("Home")
    assert await axe(page) == []
    await button(page, "Start the club").click()
    await page.wait_for_function("() => document.querySelector('.qr')?.naturalWidth > 0")
    code, link = page.url.rpartition("/")[2], page.locator(".copy-field input").first
    club = Club(server, ada, {"code": code, "invite": (old := await link.input_value())})
    await club.join(bo, cy)
    await button(page, "Replace the invite").click()
    await button(page.get_by_role("dialog"), "Replace the invite").click()
    await expect(link).not_to_have_value(old)
    await button(page, "Manage Bo").click()
    assert await axe(page) == []
    await button(page, "Make a host").click()
    await button(page, "Manage Cy").click()
    await button(page, "Remove for good").click()
    await button(page.get_by_role("dialog", name="Remove Cy?"), "Remove for good").click()
    await expect(page.get_by_text("2 members")).to_be_visible()
    await button(page, "Change name or note").click()
    await page.get_by_label("Pinned note").fill("Rude")
    assert await axe(page) == []
    await button(page, "Save").click()
    await expect(page.locator(".club-note")).to_have_text("Rude")
    assert await club.members() == ["Ada*", "Bo*"]
    await button(page, "Leave the club").click()
    await expect(page.get_by_role("dialog")).to_contain_text("If you have connected a chat, its posts stop.")
    await button(page, "Cancel").click()

    await page.get_by_role("link", name="Host an event").click()
    await page.get_by_role("radio", name="Challenge").check()
    await page.locator("form button[type=submit]").click()
    await page.wait_for_function("() => document.querySelector('.qr')?.naturalWidth > 0")
    (event,) = answered(await server.get(f"/api/clubs/{code}", headers=bearer(bo)))["events"]
    await page.locator("details:has([data-key=calendar]) summary").click()
    assert event["code"] in await downloaded(page, page.locator("[data-key=calendar]"))
    await page.get_by_role("link", name="To the club").click()
    await expect(page.get_by_role("link", name=re.compile(event["title"]))).to_be_visible()
    await button(page, "Report the name or note").click()
    await button(page, "Send the report").click()
    await expect(page.get_by_text("Thank you")).to_be_visible()

    console = await open_console(visit, server)
    await console.goto(f"{server.url}/admin/queue")
    await console.get_by_role("link", name="Home", exact=True).click()
    await expect(console.get_by_text(f"{code} · 2 members")).to_be_visible()
    await button(console, "Rename Home").click()
    await console.get_by_label("Name", exact=True).fill("Plain")
    await button(console.get_by_role("dialog"), "Rename").click()
    await button(console, "Close the club Plain").click()
    await button(console.get_by_role("dialog"), "Close the club").click()
    await expect(console.get_by_text("The club is closed.").first).to_be_visible()
    await page.reload()
    await expect(page.get_by_role("heading", name="A club is for its members")).to_be_visible()
