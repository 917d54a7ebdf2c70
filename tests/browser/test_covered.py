"""A pointer reaches every control. The features' own screens are tried wherever their tests call `axe`."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.covered import SCREENS, covered
from tests.browser.racer import Racer
from tests.support.console import sign_in
from tests.support.layouts import EASY, EASY_LINE


async def test_the_check_finds_what_is_covered_or_off_the_screen_but_not_what_scrolls_into_view(visit):
    page = await visit("about:blank")
    await page.set_content("""
        <p style="position: relative"><button>Half</button><i style="position: absolute; inset: 0 0 0 30px"></i></p>
        <button style="position: fixed; left: 700px">Wide</button>
        <button style="margin-top: 3000px">Far down</button>""")
    half = [f'{width}x{height}: button "Half" is under i' for width, height in SCREENS]
    wide = [f'{size}: button "Wide" is off the screen' for size in ("360x640", "667x375")]
    assert sorted(await covered(page)) == sorted(half + wide)
    assert await page.evaluate("scrollY") == 0


@pytest.mark.slow
@pytest.mark.parametrize(("rivals", "hand"), [(1, "right"), (20, "left")])
async def test_no_control_is_covered_from_the_front_page_to_the_result(server, visit, rivals, hand):
    host, *others = [await server.client(f"Racer {n}") for n in range(rivals + 1)]
    code = (await host.ask("create", seats=rivals + 1, deal=EASY, rules={"countdown": 600}))["code"]
    script = f"""if (location.host) localStorage["spider-race.hand"] = '"{hand}"'"""
    page = await visit(server.url, token=host.token, script=script)
    racer = Racer(page)
    await (await sign_in(server)).post("restart", minutes=24 * 60)
    await expect(page.locator(".restart-notice")).to_contain_text(re.compile(r"restarts on \w+day,? \d+ \w+ at"))

    async def check(selector):
        await expect(page.locator(selector).first).to_be_visible()
        assert (selector, await covered(page)) == (selector, [])

    async def check_dialogs(*openers):
        for name in openers:
            await page.get_by_role("button", name=name).first.click()
            await check("dialog")
            await racer.press("Close", page.get_by_role("dialog"))

    await check(".resume")
    await check_dialogs("Preferences", "Racer 0")
    await page.get_by_role("link", name="Go back to it").click()
    for other in others:
        await other.ask("join", code=code)
        await other.ask("ready")
    await page.get_by_text("More settings").click()
    await check(".seat.is-ready")
    await check_dialogs("Choose a deal", "Remove Racer 1")
    await racer.press("I’m ready")
    await check(".countdown")
    await server.advance(600)
    await racer.seated()
    await racer.play(EASY_LINE[0])
    await check(".race")
    await check_dialogs("Menu", "Keys", "Restart", "Stop")
    await racer.confirm("Stop")
    await check(".race-done")
    await server.advance(900)
    await check(".result-hero")
