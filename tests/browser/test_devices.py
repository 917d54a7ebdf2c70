"""Small screens, odd pointers, bad networks, and the site as an app."""

import re

import pytest
from playwright.async_api import expect

from spider_race.bundled import WEB
from tests.browser.chromium import DESKTOP, PHONE, PHONE_SIDEWAYS, axe, overflow
from tests.browser.racer import Racer, invited, racing
from tests.browser.wire import CUT_OFF, Wire
from tests.support.layouts import EASY_FACE_UP_LINE
from tests.support.peer import race

ANDROID = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/130.0 Mobile Safari/537.36"
NO_SIZE = "for (const side of ['width', 'height']) Object.defineProperty(PointerEvent.prototype, side, { value: 0 });"
# Texts that are in sight, and are under 11 px or do not fit their box or the screen.
HARD_TO_READ = """(selector) => [...document.querySelectorAll(selector)]
  .filter((it) => it.checkVisibility() && it.textContent)
  .filter((it) => parseFloat(getComputedStyle(it).fontSize) < 11 || it.scrollWidth > it.clientWidth + 1
    || it.getBoundingClientRect().right > innerWidth || it.getBoundingClientRect().left < 0)
  .map((it) => it.textContent)"""


@pytest.mark.slow
async def test_a_danish_phone_that_gives_a_finger_no_size_can_drag_and_read_everything(server, visit):
    browsing = {"script": NO_SIZE, "user_agent": ANDROID}
    ada, bo = await racing(server, visit, size=PHONE, hand="touch", rules={"face_up": True}, browsing=browsing)
    page = ada.page
    await ada.play(*EASY_FACE_UP_LINE[:3])
    await ada.settled()
    await page.evaluate("localStorage['spider-race.language'] = '\"da\"'; dispatchEvent(new Event('storage'))")
    await expect(ada.button("Start forfra")).to_be_visible()
    for width, height in (DESKTOP, PHONE_SIDEWAYS, PHONE):
        await page.set_viewport_size({"width": width, "height": height})
        assert await page.evaluate(HARD_TO_READ, ".game-control, .race-stats dt, .track bdi, .race-stop span") == []

    await bo.ask("rename", "welcome", name="Bartholomæus Kristoffersen")
    await server.advance(900)
    await expect(page.locator(".data-note").first).to_contain_text(re.compile(r"Fremdrift \d+"))
    assert await page.evaluate(HARD_TO_READ, ".site-nav a, .data th, .data bdi, .data-note") == []
    assert await overflow(page) == 0


@pytest.mark.slow
async def test_a_phone_shows_long_names_in_the_lobby_and_the_nearest_of_four_racers_in_the_race(server, visit):
    ada, bo, rival, last = await invited(server, visit, size=PHONE, others=3, rules={"face_up": True})
    await last.ask("rename", "welcome", name="Bartholomæus Kristoffersen")
    await expect(ada.page.locator(".seats")).to_contain_text("Kristoffersen")
    assert await ada.page.evaluate(HARD_TO_READ, ".seat bdi") == []
    await ada.press("I’m ready")
    await bo.expect("board", seq=0)
    await bo.play(*EASY_FACE_UP_LINE)
    await rival.ask("stop")
    await expect(ada.row("Rival 1")).to_have_attribute("data-status", "stopped")
    await expect(ada.page.locator(".race-line")).to_contain_text("has finished")
    for width, height in (PHONE, PHONE_SIDEWAYS):
        await ada.page.set_viewport_size({"width": width, "height": height})
        assert await ada.page.evaluate(HARD_TO_READ, ".track bdi, .race-line") == []


def test_no_style_needs_light_dark_which_safari_has_only_from_17_5():
    assert [sheet.name for sheet in WEB.rglob("*.css") if "light-dark(" in sheet.read_text()] == []


@pytest.mark.slow
async def test_an_outage_is_waited_out_over_http_and_a_script_that_failed_comes_back(server, visit):
    visit.allow(CUT_OFF)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo)
    async with Wire(server.port) as wire:
        page = await visit(f"{wire.url}/learn", token=ada.token)
        await page.route("**/features/replay/room.js", lambda route: route.abort(), times=1)
        await page.goto(f"{wire.url}/r/{code}")
        await Racer(page).seated()

        sockets = []
        page.on("websocket", lambda socket: sockets.append(socket))
        wire.cut()
        for _ in range(2):
            await page.wait_for_event("requestfailed", lambda request: request.url.endswith("/healthz"))
        assert len(sockets) <= 1
        wire.mend()
        await expect(page.locator("html")).to_have_attribute("data-link", "online")
        await server.advance(900)
        await expect(page.locator(f'a[href="replay/{code}"]')).to_be_visible()


@pytest.mark.slow
@pytest.mark.whole_browser
async def test_the_app_installs_under_a_path_and_keeps_the_looks_that_are_chosen(serve, visit):
    server = await serve(public_url="https://club.example/kabal", site_name="Klubben")
    home = f"{server.url}/kabal/"
    player = Racer(await visit(f"{home}learn", PHONE), "touch")
    page = player.page
    browser = await page.context.new_cdp_session(page)
    found = await browser.send("Page.getAppManifest")
    manifest = found["manifest"]
    assert (found["errors"], manifest["name"], manifest["startUrl"], manifest["scope"]) == ([], "Klubben", home, home)
    width = "async (src) => { const it = new Image(); it.src = src; await it.decode(); return it.width; }"
    assert {await page.evaluate(width, icon["url"]) for icon in manifest["icons"]} == {192, 512}

    offer = (
        """dispatchEvent(Object.assign(new Event("beforeinstallprompt"), { prompt: () => (window.asked = true) }))"""
    )
    await page.evaluate(offer)
    await player.press("Preferences")
    await player.press("Install as an app")
    assert await page.evaluate("window.asked")

    paint = """() => [[".is-down", "backgroundColor"], [".suit-D .paint-suit", "fill"], ["", "backgroundImage"]]
      .map(([part, what]) => getComputedStyle(document.querySelector(`.card-sample ${part}`))[what])"""
    await expect(page.locator(".card-sample .playing-card")).to_have_count(6)
    before = await page.evaluate(paint)
    for name in ("Plum", "Four colours", "Wine"):
        await page.get_by_role("radio", name=name).check()
    chosen = await page.evaluate(paint)
    assert not set(chosen) & set(before)
    assert await axe(page) == []
    await page.reload()
    await player.press("Preferences")
    await expect(page.locator(".card-sample .playing-card")).to_have_count(6)
    assert await page.evaluate(paint) == chosen
