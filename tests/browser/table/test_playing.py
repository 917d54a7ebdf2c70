"""The table under a mouse, a finger and a keyboard."""

import pytest
from playwright.async_api import expect

from spider_race.game.actions import Deal, Move, Restart, Undo
from spider_race.game.board import Board
from spider_race.game.shuffle import shuffled
from spider_race.game.solver import solve
from tests.browser.chromium import PHONE
from tests.browser.table.seat import staged

KING_TO_THREE = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S"


async def test_a_move_shows_at_once_and_play_goes_on_while_a_card_turns(sit):
    seat = await sit(staged("4C | 8S 7S", "9H", "9S", "2H | TD"))
    await seat.page.mouse.click(*await seat.spot(0, 2))
    assert (await seat.columns())[:3] == ["?", "9H", "9S 8S 7S"]
    await seat.drag(2, 3, count=3)
    assert (await seat.columns())[:4] == ["?", "9H", "", "# TD 9S 8S 7S"]
    await expect(seat.page.locator(".is-last")).to_have_count(3)
    await expect(seat.page.locator(".is-buried")).to_have_attribute("data-card", "TD")
    assert await seat.page.evaluate("[summary.seq, summary.pending]") == [2, 2]

    await seat.answer()
    await seat.in_step()
    assert seat.played == [Move(0, 2, 2), Move(2, 3, 3)]
    await expect(seat.log).to_contain_text("Moved 8 through 7 of spades to column 3.")
    await expect(seat.log).to_contain_text("Column 1 turned up 4 of clubs.")


async def test_what_is_refused_goes_back_and_says_why(sit):
    seat = await sit(staged("4C | 8S", "9H", "TS", ""))
    await seat.drag(0, 2)
    await seat.says("The 8 of spades needs a card one rank higher: 9.")
    await seat.page.mouse.click(*await seat.stock())
    await seat.says("Fill every empty column")
    await expect(seat.page.locator(".is-wanted")).to_have_attribute("data-column", "3")
    assert await seat.answer() == []

    await seat.keys("1", "2", "2", "4")
    assert len(await seat.answer(refuse="not_racing")) == 2
    await seat.says("Taken back. Your race is over.")
    await seat.in_step()


async def test_the_keyboard_does_everything(sit):
    seat = await sit(staged("4C | 9S 8S 7S", "9H", "", "TS"))
    await seat.keys("1", "2", "Control+z")  # the part that fits
    await seat.keys("1", "Escape", "1", "ArrowDown", "ArrowDown", "3", "u")  # one card into the gap
    await seat.keys("1", "1")  # to the best place
    await seat.keys("ArrowRight", "ArrowLeft", "ArrowLeft", "Escape")
    await expect(seat.page.get_by_role("button", name="Column 9: king of diamonds")).to_be_focused()
    await seat.keys("4", "ArrowDown", *["ArrowRight"] * 4, "Enter", "d")
    await seat.answer()
    assert seat.played == [Move(0, 1, 2), Undo(), Move(0, 2, 1), Undo(), Move(0, 3, 3), Move(3, 2, 3), Deal()]

    await seat.page.get_by_role("button", name="Undo").click()
    await seat.page.mouse.click(640, 600)
    await seat.keys("Space", "?", "d")
    await expect(seat.page.get_by_role("dialog")).to_contain_text("Keys and gestures")
    await seat.answer()
    assert seat.played[7:] == [Undo(), Deal()]
    await seat.in_step()


async def test_a_finger_taps_and_drags_and_a_double_tap_deals_once(sit):
    seat = await sit(staged("4C | 8S", "2H | 9H", "9S", "TS"), size=PHONE)
    await seat.page.touchscreen.tap(*await seat.spot(0))
    await seat.swipe(await seat.spot(1), await seat.spot(3))
    await seat.page.evaluate("performance.now = () => 1e6")  # the taps are one instant apart, however busy the machine
    stock = await seat.stock()
    for _ in range(2):
        await seat.page.touchscreen.tap(*stock)
    await seat.page.evaluate("document.body.style.height = '300vh'")
    await seat.swipe((180, 450), (180, 250))
    await seat.answer()
    assert seat.played == [Move(0, 2, 1), Move(1, 3, 1), Deal()]
    assert await seat.page.evaluate("[scrollY, visualViewport.scale]") == [0, 1]


@pytest.mark.slow
async def test_hints_take_turns_and_only_a_dead_game_has_no_moves(sit):
    seat = await sit(staged("4C | 8S", "9H", "9S", stock=0))
    await seat.keys("h")
    await seat.says("Move 8 of spades to column 3.")
    await expect(seat.page.locator(".is-hinted")).to_have_attribute("data-card", "8S")
    await seat.keys("h")
    await seat.says("Move 8 of spades to column 2.")

    seat = await sit(staged("4C | 8S", "9H", stock=0))
    await seat.keys("1", "2")
    await expect(seat.notice).to_be_hidden()  # the turning card might have a move
    await seat.answer()
    await seat.says("No moves left from here. Undo")


@pytest.mark.slow
async def test_moves_made_offline_outlast_a_reload(sit):
    seat = await sit(staged("4C | 8S", "9H", "9S"))
    await seat.keys("1", "2")
    await seat.answer()
    await seat.page.evaluate("game.suspend()")
    await seat.keys("2", "3")
    assert await seat.answer() == []

    await seat.open()
    await seat.keys("u", "u")
    assert (await seat.columns())[:3] == ["# 8S", "9H", "9S"]
    await seat.answer()
    assert seat.played == [Move(0, 1, 1), Move(1, 2, 1), Undo(), Undo()]


@pytest.mark.slow
async def test_a_restart_asks_first_and_the_rules_decide_the_buttons(sit):
    seat = await sit(Board(shuffled("restart", 2)))
    await seat.keys("d")
    for choice in "Cancel", "Restart":
        await seat.page.locator(".game-control-restart").click()
        await seat.page.get_by_role("dialog").get_by_role("button", name=choice).click()
    await seat.answer()
    assert seat.played == [Deal(), Restart()]
    await seat.in_step()

    await seat.page.evaluate("game.setActive(false)")
    await seat.keys("d")
    await seat.page.mouse.click(*await seat.stock())
    assert await seat.answer() == []

    seat = await sit(staged(undo="safe"))
    await expect(seat.page.locator(".game-control-restart")).to_have_count(0)
    await seat.keys("d", "u")
    await seat.says("a deal or a turned card is final")


@pytest.mark.slow
async def test_an_answer_does_not_take_cards_out_of_the_hand(sit):
    seat = await sit(staged("9D | 5S", "6H", "8S"))
    await seat.keys("1", "2")
    start, end = await seat.spot(2), await seat.spot(0)
    await seat.page.mouse.move(*start)
    await seat.page.mouse.down()
    await seat.page.mouse.move(*end, steps=2)
    await seat.answer()
    await expect(seat.page.locator(".is-target")).to_have_attribute("data-card", "9D")
    await seat.page.mouse.up()
    await seat.answer()
    assert seat.played == [Move(0, 1, 1), Move(2, 0, 1)]


@pytest.mark.slow
@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
async def test_the_win_is_celebrated_unless_motion_is_unwelcome(sit, motion):
    seat = await sit(staged(KING_TO_THREE, "2S AS", rest="", stock=0, collected="S" * 7), motion=motion)
    flying = await seat.page.evaluate(
        """() => {
          for (const key of "21") document.dispatchEvent(new KeyboardEvent("keydown", { key }));
          return document.getAnimations().length;
        }"""
    )
    assert flying == 0 if motion == "reduce" else flying > 13
    await expect(seat.log).to_contain_text("All eight runs are complete!")
    await seat.page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
    await expect(seat.page.locator(".board-cards > *")).to_have_count(0)
    await expect(seat.page.locator(".board-slot .playing-card")).to_have_count(8)


@pytest.mark.slow
async def test_a_four_suit_game_is_begun_and_won_in_mid_animation_and_agrees_with_the_server(sit):
    layout = shuffled("table", 4)
    line = solve(layout)
    seat = await sit(Board(layout), motion="no-preference", size=(800, 500))
    opening = 1 + max(30, line.index(Deal()))
    middle = range(opening, len(line) - 25)
    for number, action in enumerate(line):
        if number in middle:  # as if on another device
            seat.board.play(action)
            continue
        if number == middle.stop:
            await seat.page.evaluate("(board) => game.receive(board)", seat.whole())
        if isinstance(action, Move) and number % 5 == 0:
            await seat.drag(action.source, action.target, action.count)
        else:
            await seat.type(action)
        await seat.answer()
        await seat.in_step()
        assert await seat.page.evaluate("summary.headway") == seat.board.headway
    assert seat.played == line[: middle.start] + line[middle.stop :]
    assert seat.board.won
