import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE
from tests.browser.events.support import address, agree, button
from tests.events.support import people, tournament
from tests.support.console import open_console


@pytest.mark.slow
async def test_a_guest_gives_a_name_reports_the_title_and_is_called_from_the_front_page(server, visit):
    boss, bo = await people(server, "Boss Bo")
    event = await tournament(server, boss, bo, rounds=2, cut=True, note="Cake at three", rules={"countdown": 0})
    page = await visit(address(event), size=PHONE)
    await button(page, "Enter").click()
    await page.get_by_label("Name", exact=True).fill("Bo")
    await button(page, "Save").click()
    await expect(page.locator(".event-table")).to_contain_text("Bo (2)")
    await button(page, "Report the title or note").click()
    await button(page, "Send the report").click()
    await expect(page.get_by_text("Thank you")).to_be_visible()
    await page.locator(".brand").click()
    await expect(page.locator(".event-card")).to_be_visible()
    await event.do("start")
    await expect(page.get_by_role("dialog")).to_contain_text("Round 1 has opened")
    await page.get_by_role("dialog").get_by_role("link", name="Play the deal").click()
    await page.wait_for_url("**/r/*")
    await agree(page, "Stop")
    await expect(page.locator(".own-result")).to_contain_text("You get your place")

    console = await open_console(visit, server)
    await console.goto(f"{server.url}/admin/queue")
    await button(console, "Retitle Friday").click()
    await console.get_by_label("Title", exact=True).fill("Cup")
    await button(console.get_by_role("dialog"), "Retitle").click()
    await event.when(lambda now: (now["title"], now["note"]) == ("Cup", "Cake at three"))
