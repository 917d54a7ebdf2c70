"""A racer sees who leads, hears the moments, and can react, and none of it touches a card."""

import pytest
from playwright.async_api import expect

from tests.browser.chromium import DESKTOP, PHONE, PHONE_SIDEWAYS, axe
from tests.browser.racer import KEEP_TOASTS, SENSES, invited, racing, told
from tests.support.layouts import EASY_LINE
from tests.watch.support import DEAL, heard

KEEP_MOMENTS = """window.moments = [];
new MutationObserver(() => {
  const text = document.querySelector(".race-moment")?.textContent.replace(/[\\u2068\\u2069]/g, "");
  if (text && text !== moments.at(-1)) moments.push(text);
}).observe(document, { childList: true, subtree: true });"""
# The parts of the race's news that are in sight and share a pixel with a card.
ON_A_CARD = """() => {
  const boxes = (selector) => [...document.querySelectorAll(selector)]
    .filter((it) => it.checkVisibility({ opacityProperty: true })).map((it) => [it, it.getBoundingClientRect()]);
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const cards = boxes(".playing-card");
  return boxes(".race-standing *, .race-outline, .reaction, .reaction-bubble, .toast")
    .filter(([, box]) => cards.some(([, card]) => meet(box, card))).map(([it]) => it.className);
}"""


def lane(page, racer):
    return page.locator(f'.track-lane[data-player="{racer.player}"] b')


@pytest.mark.slow
async def test_a_phone_shows_who_leads_marks_the_moments_and_has_a_calm_mode(server, visit):
    ada, bo = await racing(server, visit, size=PHONE, browsing={"script": SENSES + KEEP_MOMENTS})
    page, line = ada.page, ada.page.locator(".race-line")
    await expect(line).to_have_text("Neck and neck")
    await ada.play(*EASY_LINE[:6])
    mine = int(await ada.stat("headway").text_content())
    await expect(line).to_have_text(f"You lead by {mine}")
    table = await page.locator(".race-table").bounding_box()

    theirs = (await bo.play(*EASY_LINE[:20]))["headway"]
    await expect(line).to_contain_text(f"leads by {theirs - mine}")
    await expect(lane(page, bo)).to_have_text(str(theirs))
    assert await page.evaluate("moments") == ["You take the lead", "Bo takes the lead"]
    assert {587, 466} <= set(await page.evaluate("voices"))
    await expect(page.locator(".race-outline")).to_be_visible()
    assert await page.locator(".race-table").bounding_box() == table

    await ada.press("Menu")
    await ada.press("Preferences")
    await page.get_by_role("radio", name="Calm").check()
    await ada.press("Close")
    await page.evaluate("voices.length = 0")
    runs = (await bo.play(*EASY_LINE[20:-1]))["runs"]
    await expect(ada.row("Bo")).to_have_attribute("data-runs", str(runs))
    await expect(line).to_have_text("Friendly race")
    await expect(lane(page, bo)).to_have_count(0)
    await expect(page.locator(".race-outline")).to_be_hidden()
    assert await page.evaluate("[moments.length, voices]") == [2, []]
    assert await page.locator(".race-table").bounding_box() == table


@pytest.mark.slow
async def test_a_laptop_shows_all_of_four_racers_and_the_outline(server, visit):
    ada, *_ = await racing(server, visit, others=3)
    await expect(ada.page.locator(".race-outline")).to_be_visible()
    assert await ada.page.locator(".race-field").evaluate("(it) => it.scrollHeight - it.clientHeight") == 0


@pytest.mark.slow
async def test_reactions_go_both_ways_can_be_muted_and_keep_off_the_cards(server, visit):
    ada, bo = await invited(server, visit, size=PHONE, browsing={"script": KEEP_TOASTS})
    page = ada.page
    await ada.press("Good luck")
    await bo.expect("reaction", emote="good_luck")
    await bo.send("react", emote="thanks")
    await told(page, "Thanks")
    await ada.press("I’m ready")
    await ada.seated()
    await ada.play(*EASY_LINE[:6], DEAL, DEAL, DEAL)
    await expect(page.locator(".race-outline")).to_be_visible()
    await expect(page.locator(".toast")).to_have_count(0)

    await ada.press("React")
    await bo.send("react", emote="nice")
    await expect(page.locator(".race-said")).to_contain_text("Nice")
    for width, height in (DESKTOP, PHONE_SIDEWAYS, PHONE):
        await page.set_viewport_size({"width": width, "height": height})
        await page.wait_for_function(f"() => !({ON_A_CARD})().length")
    assert await axe(page) == []

    await ada.press("Mute the others’ reactions")
    await bo.ask("react", "reaction", emote="hello")
    await ada.play(DEAL)
    await ada.settled()
    assert "Hello" not in await page.locator(".race-said").text_content()
    await expect(ada.button("Oops")).to_have_count(0)  # playing on has closed the tray
    await ada.press("React")
    await page.keyboard.press("Escape")
    await expect(ada.button("Oops")).to_have_count(0)
    await ada.press("React")
    for _ in range(4):
        await ada.press("Oops")
        await expect(ada.button("Oops")).to_have_count(0)
        await ada.press("React")
    await ada.press("Oops")
    await expect(page.locator(".race-said")).to_have_text("No reactions left for now")

    await server.advance(900)
    await ada.press("Good game")
    await bo.expect("reaction", emote="good_game")
    assert [it["emote"] for it in heard(bo, "reaction")].count("oops") == 4
