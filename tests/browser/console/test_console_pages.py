import json

import pytest
from playwright.async_api import expect

from spider_race.store import admin_passes
from tests.browser.chromium import PHONE, axe, overflow
from tests.daily.support import SEEDS, at, begin, finish, listed
from tests.match.support import beat, board
from tests.support.console import login_path, open_console
from tests.support.server import free_port


async def sound(page):
    assert await axe(page) == [] and await overflow(page) == 0


@pytest.mark.slow
async def test_an_operator_finds_renames_voids_and_signs_out_on_a_phone(server, visit):
    code = await beat(server, await server.client("<b>Ada</b> with the longest name"), await server.client("Bo"))
    visit.allow("40[013]|ERR_FAILED")
    link = server.url + await login_path(server)
    page = await visit(link, size=PHONE)
    heading, box = page.get_by_role("heading", level=1), page.get_by_role("dialog")
    await sound(page)
    await page.get_by_role("button", name="Sign in").click()
    await expect(heading).to_have_text("Today")
    await expect(page.get_by_text("No backup is on record")).to_be_visible()
    await expect(page.get_by_role("img", name="Races, day by day: at most 1")).to_be_visible()
    await sound(page)
    come_back = "document.dispatchEvent(new Event('visibilitychange'))"
    await page.route("**/summary", lambda route: route.abort(), times=1)
    await page.evaluate(come_back)
    await expect(page.get_by_text("These figures are old.")).to_be_visible()
    await server.hub.store.redis.call("SET", server.hub.store.keys.site("backup"), server.now())
    await page.evaluate(come_back)
    await expect(page.get_by_text("No backup is on record")).to_be_hidden()
    await expect(page.get_by_text("These figures are old.")).to_be_hidden()

    await page.get_by_role("link", name="Find").click()
    await page.get_by_role("searchbox").fill("ada")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("main")).to_contain_text("1 found.")
    await sound(page)
    await page.get_by_role("link", name="<b>Ada</b>").click()
    await page.get_by_role("button", name="Rename").click()
    await page.keyboard.type("x" * 33 + "\n")
    await expect(box.get_by_role("alert")).to_contain_text("at most 32")
    await sound(page)
    await box.get_by_label("New name").fill("Ada")
    await page.keyboard.press("Enter")
    await expect(heading).to_have_text("Ada")
    await sound(page)

    await page.get_by_role("link", name="Quick match").click()
    await page.get_by_role("button", name=f"Void the match {code}").click()
    await page.keyboard.type("used a solver\n")
    await expect(page.get_by_text("has voided the match")).to_be_visible()
    assert await board(server) == []
    await sound(page)

    await page.get_by_role("link", name="Log").click()
    await expect(page.get_by_role("listitem").filter(has_text="used a solver")).to_have_count(2)
    await page.get_by_role("link", name="Bo", exact=True).click()
    await page.get_by_role("button", name="Download data about Bo").click()
    async with page.expect_download() as download:
        await box.get_by_role("button", name="Download data").click()
    assert json.loads((await (await download.value).path()).read_text())["name"] == "Bo"
    await page.get_by_role("button", name="Delete Bo").click()
    await box.get_by_role("button", name="Delete").click()
    await expect(page.get_by_role("listitem").first).to_contain_text("Deleted a player")
    await page.get_by_role("radio", name="Norsk").click()
    await expect(heading).to_have_text("Logg")
    await page.get_by_role("button", name="Logg ut").click()
    await expect(heading).to_have_text("Logg inn på konsollen")
    await page.goto(link)
    await page.get_by_role("button", name="Logg inn").click()
    await expect(heading).to_have_text("Lenken er brukt eller for gammel")


@pytest.mark.slow
async def test_a_player_is_told_of_a_restart_and_downloads_nothing_of_the_console(server, visit):
    player = await visit(server.url, locale="da-DK")
    console = await open_console(visit, server)
    await console.get_by_role("button", name="Announce a restart").click()
    await console.get_by_role("dialog").get_by_role("button", name="Announce a restart").click()
    notice = player.get_by_role("status").filter(has_text="Serveren genstarter")
    await expect(notice).to_be_visible()
    await player.reload()
    await expect(notice).to_be_visible()
    await console.get_by_role("button", name="Take the notice back").click()
    await console.keyboard.press("Enter")
    await expect(notice).to_be_hidden()

    fetched = await player.evaluate("performance.getEntriesByType('resource').map((it) => it.name)")
    texts = [
        (await server.get(name.removeprefix(server.url))).text for name in fetched if name.endswith((".js", ".json"))
    ]
    assert texts and not [text for text in texts if "admin/" in text or "Log ind på konsollen" in text]


@pytest.mark.slow
async def test_under_a_sub_path_an_entry_is_removed_and_an_ended_session_is_noticed(serve, visit):
    port = free_port()
    server = await serve(port=port, public_url=f"http://127.0.0.1:{port}/club")
    await server.stock(*SEEDS[:4])
    await at(server, 12)
    await begin(server, ada := await server.client("Ada"))
    await finish(server, ada)
    assert await listed(server) == [(1, "Ada")]
    visit.allow("401")
    page = await open_console(visit, server, "/club")
    await page.get_by_role("link", name="Find").click()
    await page.get_by_role("searchbox").fill(ada.room["code"].lower())
    await page.keyboard.press("Enter")
    await page.get_by_role("link", name="Daily deal").click()
    await expect(page.get_by_role("link", name="Secret replay (logged)")).to_be_visible()
    await expect(page.get_by_role("button", name="Restore")).to_be_hidden()
    await page.get_by_role("button", name="Remove the entry of Ada").click()
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("The entry is removed.")).to_be_visible()
    assert await listed(server) == []

    await page.reload()
    await page.get_by_role("button", name="Restore the entry of Ada").click()
    await admin_passes.end_all(server.hub.store)
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Sign in to the console")
    await expect(page.get_by_role("dialog")).to_be_hidden()
    assert await listed(server) == []
