"""What the table shows, at every size, in every language and to a screen reader."""

import pytest
from playwright.async_api import expect

from spider_race.game.actions import Move
from tests.browser.chromium import axe
from tests.browser.table.seat import staged

LONG = "2C 2C 2D 2D 3C | KS QS JH TH 9H 8C 7C 6D 5S 4S 3S KD QD JD TC 9S 8S 7H 2C AC QH 9D 8D 7D 6S 5H 4H 3H 2H AH"

INDICES = """() => [...document.querySelectorAll('.playing-card[data-column="0"][data-card]')].map((card) => {
  const { top, bottom } = card.querySelector(".card-index").getBoundingClientRect();
  return { card: card.getBoundingClientRect().top, top, bottom };
}).sort((a, b) => a.card - b.card)"""


@pytest.mark.parametrize("phone", [(360, 568), pytest.param((560, 423), marks=pytest.mark.slow)])
async def test_a_column_of_35_is_readable_and_playable_on_a_phone(sit, phone):
    seat = await sit(staged(LONG, "4S"), size=phone)
    indices = await seat.page.evaluate(INDICES)
    floor = (await seat.page.locator(".board").bounding_box())["height"]
    assert len(indices) == 30
    for index, covered_from in zip(indices, [*(each["card"] for each in indices[1:]), floor], strict=True):
        assert index["bottom"] - index["top"] >= 8.5
        assert index["card"] <= index["top"] < index["bottom"] <= covered_from

    await seat.page.touchscreen.tap(*await seat.spot(0, 15))
    opened = await seat.page.evaluate(INDICES)
    assert opened[16]["card"] - opened[15]["card"] > 1.1 * (indices[16]["card"] - indices[15]["card"])
    await seat.page.touchscreen.tap(phone[0] / 2, phone[1] / 2)
    await seat.page.touchscreen.tap(*await seat.spot(0, 3))
    await seat.answer()
    assert seat.played == [Move(0, 1, 3)]


async def test_the_table_follows_language_deck_hand_and_size(sit):
    seat = await sit(staged("4C | 9S 8S", "QC"))
    page = seat.page
    speak = "async (language) => (await import('./static/i18n.js')).setLanguage(language)"
    for language, stock, queen, undo in (
        ("nb", "Trekkbunke", "kløver dame", "Angre"),
        ("da", "Bunke", "klør dame", "Fortryd"),
    ):
        await page.evaluate(speak, language)
        for name in stock, f"Kolonne 2: {queen}", undo:
            await expect(page.get_by_role("button", name=name)).to_be_visible()

    inks = "new Set([...document.querySelectorAll('.paint-rank')].map((rank) => getComputedStyle(rank).stroke)).size"
    assert await page.evaluate(inks) == 2
    await page.evaluate("Object.assign(document.documentElement.dataset, { deck: 'four', hand: 'left' })")
    assert await page.evaluate(inks) == 3
    assert (await seat.stock())[0] < (await seat.spot(0))[0]

    await page.set_viewport_size({"width": 400, "height": 700})
    await expect(page.locator(".board")).to_have_attribute("data-design", "bold")
    await seat.in_step()


@pytest.mark.slow
async def test_a_screen_reader_can_play_and_axe_finds_nothing(sit):
    seat = await sit(staged("4C | 9S 8S", "TH"))
    for name in "Column 1: 1 face down, 9 through 8 of spades", "Column 2: 10 of hearts", "Stock: 5 deals left":
        await seat.page.get_by_role("button", name=name).evaluate("button => button.click()")
        await seat.answer()
    await expect(seat.log).to_contain_text("Picked up 9 through 8 of spades from column 1. Fits: 2.")
    await expect(seat.log).to_contain_text("Dealt. 4 deals left.")
    await expect(seat.log).to_contain_text("Free cards: ")

    for key in "h", "?":
        await seat.keys(key)
        assert await axe(seat.page) == []


@pytest.mark.slow
async def test_a_thumbnail_draws_cards_and_cleans_up(sit):
    seat = await sit(staged("4C | 9S 8S"))
    await seat.page.evaluate(
        """async () => {
          const { BoardView } = await import("./static/table/board.js");
          game.destroy();
          const box = document.body.appendChild(document.createElement("div"));
          box.style.cssText = "position: fixed; top: 0; width: 200px; height: 130px";
          window.view = new BoardView(box, { compact: true });
        }"""
    )
    show = "async (board) => view.show((await import('./js/position.js')).patch(null, board))"
    await seat.page.evaluate(show, seat.whole())
    await seat.in_step()
    await expect(seat.page.get_by_role("button")).to_have_count(0)
    await seat.page.evaluate("view.destroy()")
    await expect(seat.page.locator(".board")).to_have_count(0)
