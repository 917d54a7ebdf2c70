"""A race on a slow link, which the page finishes."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, axe
from tests.browser.racer import racing
from tests.browser.wire import Wire
from tests.support.layouts import EASY_FACE_UP_LINE

NOTE_CLOCK = """() => {
  const clock = document.querySelector('[data-stat="time"] dd');
  window.readings = [];
  const changes = { childList: true, subtree: true, characterData: true };
  new MutationObserver(() => readings.push(clock.textContent)).observe(clock, changes);
}"""


@pytest.mark.slow
async def test_the_clock_waits_for_cards_the_page_finishes_and_the_result_says_so(server, visit):
    async with Wire(server.port) as wire:
        wire.delay = 0.1
        ada, bo = await racing(
            server, visit, url=wire.url, size=PHONE, rules={"face_up": True}, browsing={"finish": None}
        )
        page = ada.page
        await page.evaluate(NOTE_CLOCK)
        await expect(page.get_by_role("img", name=re.compile(r"[Ss]low link: \d{3}"))).to_be_visible()
        await ada.play(*EASY_FACE_UP_LINE[:4])
        await page.wait_for_function("() => readings.length > 1")
        await ada.play(EASY_FACE_UP_LINE[4])
        await expect(page.get_by_role("heading", name="You finished 1st")).to_be_visible()
        readings = await page.evaluate("readings")
        assert readings == sorted(readings)

        mine = (await bo.ask("stop"))["players"][1]
        assert mine["seq"] == len(EASY_FACE_UP_LINE) and 1000 <= mine["credit"] <= 1800
        seconds = f"{mine['credit'] / 1000:g} s"
        await expect(page.locator(".result-hero")).to_contain_text(f"leaves out {seconds} of waiting")
        assert not await axe(page)
        wire.delay = 0
        await page.goto(f"{wire.url}/replay/{bo.room['code']}")
        await expect(page.get_by_role("table", name="Standings")).to_contain_text(f"{seconds} given back")
        await page.close()  # before the wire goes
