import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, axe
from tests.browser.racer import KEEP_TOASTS, Racer, invited, racing, told
from tests.browser.wire import CUT_OFF, Wire
from tests.support.layouts import EASY_FACE_UP_LINE, EASY_LINE

LOST = "Connection lost"
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("Withheld", "SecurityError"); } });
}"""
FIRST_ACTION_UNAVAILABLE = """{
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    if (window.refused || JSON.parse(text).seq !== 1) return send.call(this, text);
    window.refused = true;
    const data = JSON.stringify({ type: "error", code: "unavailable", message: "No Redis.", seq: 1 });
    setTimeout(() => this.dispatchEvent(new MessageEvent("message", { data })));
  };
}"""
# The moves of QUIET turn no card, so they can be played with no server.
OPENING, QUIET = EASY_FACE_UP_LINE[:5], EASY_FACE_UP_LINE[5:8]


@pytest.mark.slow
async def test_a_reload_and_a_lost_network_cost_nothing(server, visit):
    visit.allow(CUT_OFF)
    async with Wire(server.port) as wire:
        ada, bo = await racing(server, visit, url=wire.url, rules={"face_up": True})
        await ada.play(*OPENING)
        await ada.settled()
        cards = await ada.cards()
        await ada.page.reload()
        await ada.settled()
        assert await ada.cards() == cards

        wire.cut()
        await expect(ada.page.get_by_text(LOST)).to_be_visible()
        await ada.play(*QUIET)
        await expect(ada.page.locator(".race")).to_have_attribute("data-pending", "3")
        wire.mend()
        await ada.settled()
        await expect(ada.page.get_by_text(LOST)).to_be_hidden()

        await ada.play(EASY_FACE_UP_LINE[ada.seq])
        await bo.expect("progress", seq=len(OPENING + QUIET) + 1)


async def test_each_request_gets_its_own_answer_or_error(server, visit):
    page = await visit(f"{server.url}/learn")
    outcomes = await page.evaluate("""async () => {
      const main = document.querySelector("script[src$='main.js']").src;
      const { connection } = await import(new URL("app/connection.js", main));
      await connection.greeted();
      connection.send({ type: "stop" });
      const ask = (type, fields) => connection.request({ type, ...fields }, "welcome").then(
        (welcome) => welcome.name, (error) => error.code);
      const [ada, nowhere, bo] = [{ name: "Ada" }, { code: "AAAAAAAA" }, { name: "Bo" }];
      return Promise.all([ask("rename", ada), ask("join", nowhere), ask("rename", bo)]);
    }""")
    assert outcomes == ["Ada", "no_such_room", "Bo"]


@pytest.mark.slow
async def test_each_action_shows_before_its_answer_through_200_ms_of_delay(server, visit):
    async with Wire(server.port) as wire:
        ada, bo = await racing(server, visit, url=wire.url)
        wire.delay = 0.1
        watch = """() => {
          const race = document.querySelector(".race");
          window.ahead = new Set();
          const note = () => race.dataset.pending > 0 && ahead.add(race.dataset.seq);
          new MutationObserver(note).observe(race, { attributes: true });
        }"""
        await ada.page.evaluate(watch)
        await ada.play(*EASY_LINE[:12])
        await ada.settled()
        await bo.expect("progress", seq=12)
        assert await ada.page.evaluate("ahead.size") == 12
        await ada.page.close()  # before the wire goes, since the page may still be fetching scripts


@pytest.mark.slow
async def test_a_link_that_died_in_silence_is_found_on_waking(server, visit):
    visit.allow(CUT_OFF)
    async with Wire(server.port) as wire:
        ada, bo = await racing(server, visit, url=wire.url, rules={"face_up": True}, size=PHONE)
        await ada.play(*OPENING)
        await ada.settled()
        wire.deaden()
        await ada.play(*QUIET)
        await ada.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        await ada.settled()
        await bo.expect("progress", seq=ada.seq)


@pytest.mark.slow
async def test_a_replaced_tab_says_so_and_does_not_fight_back(server, visit):
    visit.allow(CUT_OFF)
    async with Wire(server.port) as wire:
        ada, bo = await racing(server, visit, url=wire.url)
        elsewhere = await server.client(token=await ada.token())
        await elsewhere.ask("join", code=bo.room["code"])
        await expect(ada.page.get_by_role("heading", name="You are playing somewhere else")).to_be_visible()

        wire.cut()
        await ada.page.locator('html[data-link="offline"]').wait_for()
        wire.mend()
        await ada.page.locator('html[data-link="online"]').wait_for()
        await elsewhere.play(*EASY_LINE[:2])

        await ada.press("Play here instead")
        await expect(ada.stat("moves")).to_have_text("2")
        await elsewhere.expect("error", code="replaced")


@pytest.mark.slow
async def test_a_page_that_was_cut_off_neither_takes_the_seat_back_nor_stops_the_game_that_went_on(server, visit):
    visit.allow(CUT_OFF)
    async with Wire(server.port) as wire:
        ada, bo = await racing(server, visit, url=wire.url, rules={"face_up": True})
        await ada.play(*OPENING)
        await ada.settled()
        wire.cut()
        await ada.play(*QUIET)
        await ada.confirm("Stop")
        elsewhere = await server.client(token=await ada.token())
        await elsewhere.ask("join", code=bo.room["code"])
        await elsewhere.expect("board", seq=5)
        wire.mend()
        told = "Your last 3 moves here may not have reached the server.*it is cancelled"
        await expect(ada.page.get_by_role("alert")).to_contain_text(re.compile(told))
        assert await axe(ada.page) == []
        await elsewhere.play({"type": "undo"})

        await ada.press("Play here instead")
        await expect(ada.page.locator(".game-notice")).to_contain_text("may not have counted")
        ada.seq = 6
        await ada.play(OPENING[-1])
        await bo.expect("progress", seq=7)


@pytest.mark.slow
async def test_the_result_tells_of_moves_that_came_after_the_end_also_after_a_reload(server, visit):
    visit.allow(CUT_OFF)
    async with Wire(server.port) as wire:
        ada, bo = await racing(server, visit, url=wire.url, rules={"face_up": True}, size=PHONE)
        await ada.play(*OPENING)
        await ada.settled()
        wire.cut()
        await ada.play(*QUIET)
        await bo.play(*EASY_FACE_UP_LINE)
        await bo.expect("room", lambda room: room["players"][0]["status"] == "won")
        await server.advance(120)
        await bo.expect("room", ended="grace")
        wire.mend()
        await expect(ada.page.get_by_role("heading", name="The race is over")).to_be_visible()
        for _ in range(2):
            await expect(ada.page.locator(".result-hero")).to_contain_text("3 of your moves did not reach the server")
            await ada.page.reload()
        await ada.page.close()


@pytest.mark.slow
async def test_an_action_that_could_not_be_stored_is_sent_again(server, visit):
    ada, bo = await racing(server, visit, browsing={"script": FIRST_ACTION_UNAVAILABLE})
    await ada.play(EASY_LINE[0])
    await ada.settled()
    assert await ada.page.evaluate("refused")
    await bo.expect("progress", seq=1)


@pytest.mark.slow
async def test_a_forgotten_token_makes_a_new_guest(server, visit):
    page = await visit(server.url, token="a-token-that-no-server-gave-out", script=KEEP_TOASTS)
    await told(page, "you are here as a guest")
    name = await page.locator(".whoami").text_content()
    await page.reload()
    await expect(page.locator(".whoami")).to_have_text(name)


@pytest.mark.slow
async def test_plain_http_with_storage_withheld(server, visit):
    await server.stock("first")
    host = Racer(await visit(f"http://home.test:{server.port}/", script=NO_STORAGE), "mouse")
    page = host.page
    assert await page.evaluate("[isSecureContext, 'clipboard' in navigator, 'subtle' in crypto]") == [False] * 3
    await host.press("Race a friend")
    await page.evaluate("document.addEventListener('copy', (event) => { window.copied = event.target.value })")
    await host.press("Copy")
    await expect(page.get_by_role("log")).to_contain_text("Copied")
    assert await page.evaluate("copied") == page.url

    await page.reload()
    await page.get_by_label("Seats").select_option("1 player")
    await host.press("Start")
    await expect(page.locator(".race")).to_be_visible()
    await server.advance(5)
    await host.seated()
    await host.confirm("Stop")
    await page.get_by_text("The same deal for everyone").click()
    await expect(page.get_by_label("Seed")).to_have_value("first")
    await expect(page.get_by_text("checked by your browser")).to_have_count(0)


@pytest.mark.slow
async def test_another_page_keeps_the_seat_but_takes_back_ready(server, visit):
    ada, bo = await invited(server, visit, hand="mouse")
    await expect(ada.button("I’m ready")).to_be_visible()
    await bo.ask("ready", ready=False)
    await ada.press("I’m ready")
    await bo.expect("room", lambda room: room["players"][1]["ready"])
    await ada.page.locator(".brand").click()
    room = await bo.expect("room", lambda room: not room["players"][1]["online"])
    assert not room["players"][1]["ready"]
    await asyncio.gather(ada.page.get_by_role("link", name="Go back:").click(), bo.expect("room"))
    assert bo.room["players"][1]["online"]
