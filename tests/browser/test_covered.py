"""A pointer reaches every control. The features' own screens are tried wherever their tests call `axe`."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.covered import SCREENS, covered
from tests.browser.racer import Racer
from tests.events.support import tournament
from tests.support.console import sign_in
from tests.support.layouts import EASY, EASY_LINE
from tests.support.peer import lobby


async def check_dialogs(page, *openers):
    box = page.get_by_role("dialog")
    for name in openers:
        await page.get_by_role("button", name=name).first.click()
        await expect(box).to_be_visible()
        assert (name, await covered(page)) == (name, [])
        await box.get_by_role("button", name="Close", exact=True).click()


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
async def test_no_control_is_covered_from_the_front_page_to_the_result(server, visit):
    """In a crowd and left-handed, since most calls of `axe` try two racers and the right hand."""
    host, *others = [await server.client(f"Racer {n}") for n in range(21)]
    code = (await host.ask("create", seats=21, deal=EASY, rules={"countdown": 600}))["code"]
    script = """if (location.host) localStorage["spider-race.hand"] = '"left"'"""
    page = await visit(server.url, token=host.token, script=script)
    racer = Racer(page)
    await (await sign_in(server)).post("restart", minutes=24 * 60)
    await expect(page.locator(".restart-notice")).to_contain_text(re.compile(r"restarts on \w+day,? \d+ \w+ at"))

    async def check(selector):
        await expect(page.locator(selector).first).to_be_visible()
        assert (selector, await covered(page)) == (selector, [])

    await check(".today")
    await check_dialogs(page, "Preferences", "Racer 0")
    await page.get_by_role("link", name="Go back:").click()
    for other in others:
        await other.ask("join", code=code)
        await other.ask("ready")
    await page.get_by_text("More settings").click()
    await check(".seat.is-ready")
    await check_dialogs(page, "Choose a deal", "Remove Racer 1", "QR code")
    await racer.press("I’m ready")
    await check(".countdown")
    await server.advance(600)
    await racer.seated()
    await racer.play(EASY_LINE[0])
    await check(".race")
    await check_dialogs(page, "Menu", "Keys", "Restart", "Stop")
    await racer.confirm("Stop")
    await check(".race-done")
    await check_dialogs(page, "Watch the race")
    await server.advance(900)
    await check(".result-hero")
    await check_dialogs(page, "Share my ghost", "Report a name")


@pytest.mark.slow
async def test_no_control_is_covered_in_the_dialogs_of_a_host_a_spectator_or_ones_own_page(server, visit):
    host, ada, bo = [await server.client(name) for name in ("Host", "Ada", "Bo")]
    event = await tournament(server, host, ada, bo)
    code = await lobby(host, ada, bo, seats=2, seated=False)
    await ada.ask("ready")
    openers = {
        "me": ("Play on another device", "Get a recovery code", "Make a new code", "Delete"),
        f"e/{event.code}": ("Start now", "Rename", "Entrants", "Caster link", "Call it off"),
        f"r/{code}": ("Start with 1 player", "Leave"),
        f"watch/{code}": ("Links for watching",),
    }
    page = await visit(server.url, token=host.token)
    for path, names in openers.items():
        await page.goto(f"{server.url}/{path}")
        await check_dialogs(page, *names)
        assert (path, await covered(page)) == (path, [])
