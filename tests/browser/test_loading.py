import re
from posixpath import normpath

import pytest
from playwright.async_api import expect

from spider_race.bundled import WEB
from tests.browser.racer import Racer, racing
from tests.events.support import make
from tests.support.languages import guest_words
from tests.support.layouts import EASY

FILES = "performance.getEntriesByType('resource').filter(({ name }) => name.includes('/static/'))"


async def test_an_invite_shows_ready_with_the_modules_that_its_page_names_and_they_are_enough_to_race(server, visit):
    bo = await server.client("Bo")
    code = (await bo.ask("create", deal=EASY, rules={"countdown": 0}))["code"]
    visit.allow_origin(server.url)
    visit.allow("ERR_FAILED")
    page = await visit("about:blank")
    # Any other script that it asks for never comes, as if the link had been lost when Ready showed.
    named = [*map(normpath, re.findall(r'modulepreload" href="([^"]+)', (await server.get(f"/r/{code}")).text))]
    await page.route(lambda url: url.endswith(".js") and not url.endswith(tuple(named)), lambda route: None)
    await page.goto(f"{server.url}/r/{code}", wait_until="commit")
    await page.get_by_role("button", name="Ready").click()
    await bo.ask("ready")
    await Racer(page).seated()

    sizes = await page.evaluate(f"{FILES}.map((file) => file.encodedBodySize)")
    assert sum(sizes) < 215_000


async def test_the_socket_opens_and_the_page_is_fetched_while_the_texts_are_on_their_way(server, visit):
    visit.allow_origin(server.url)
    page, held = await visit("about:blank", locale="da-DK"), []
    await page.route("**/da.json", lambda route: held.append(route))
    async with (
        page.expect_websocket(),
        page.expect_response("**/api/browser/restore"),
        page.expect_response("**/pages/learn.js"),
    ):
        await page.goto(f"{server.url}/learn", wait_until="commit")
    await page.unroute("**/da.json")
    await expect(page.locator(".whoami")).to_contain_text(re.compile("|".join(guest_words("da", "animals"))))


@pytest.mark.slow
async def test_the_front_page_the_daily_and_an_event_fetch_the_table_while_the_player_reads(server, visit):
    event = await make(server, await server.client("Ada"))
    visit.allow_origin(server.url)
    page = await visit("about:blank")
    for path in "", "daily", f"e/{event.code}":
        await page.goto(f"{server.url}/{path}")
        await page.wait_for_function(f"() => {FILES}.some(({{ name }}) => name.endsWith('/room/page.js'))")


async def test_a_reload_in_mid_race_asks_for_no_script_style_or_catalogue(server, visit):
    ada, _ = await racing(server, visit)
    await ada.equipped()
    await ada.page.reload()
    await ada.settled()
    sizes = await ada.page.evaluate(f"Object.fromEntries({FILES}.map((file) => [file.name, file.transferSize]))")
    assert any(name.endswith("/en.json") for name in sizes)
    assert [name for name, size in sizes.items() if size and name.endswith((".js", ".css", ".json"))] == []


async def test_a_tab_reloads_when_a_newer_module_needs_what_its_own_version_lacks(server, visit):
    page = await visit(f"{server.url}/learn")
    await expect(page.locator(".whoami")).to_be_visible()
    newer = 'import { notYetThere } from "../dom.js";' + (WEB / "pages/home.js").read_text(encoding="utf-8")
    await page.route(
        "**/pages/home.js", lambda route: route.fulfill(body=newer, content_type="text/javascript"), times=1
    )
    await page.locator(".brand").click()
    await expect(page.locator(".hero")).to_be_visible()
    assert await page.evaluate("performance.getEntriesByType('navigation')[0].type") == "reload"
