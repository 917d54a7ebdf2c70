"""The review of a lost game, hints in practice, and the honest bot's page."""

import re

import pytest
from msgspec import to_builtins
from playwright.async_api import expect

from tests.browser.chromium import IS_WHOLE, PHONE, axe, overflow
from tests.browser.racer import SPOT, Racer
from tests.browser.replay.test_opponent_pages import begun, room_of
from tests.browser.wire import CUT_OFF, Wire
from tests.review.games import by_bot, easy_69_thrown_away
from tests.review.test_route import DEAL, holding_back, lost, ready, unhurried  # noqa: F401
from tests.support.layouts import EASY_LINE
from tests.support.peer import race

SOON = 120_000  # a review waits for a worker of low priority


def button(page, name):
    return page.get_by_role("button", name=name)


async def follow_hint(racer):
    """Presses Hint, and taps what lights."""
    page = racer.page
    await racer.settled()
    await racer.press("Hint")
    lit = page.locator(".is-hinted")
    await lit.first.wait_for()
    if not (column := await lit.first.get_attribute("data-column")):
        return await racer.play(DEAL)
    # The table takes a second tap on one spot within a moment for a slip, so this is tried until it counts.
    spot, racer.seq = await page.evaluate(SPOT, [int(column), await lit.count()]), racer.seq + 1
    while await lit.count():
        await (page.touchscreen.tap if racer.hand == "touch" else page.mouse.click)(*spot)
    return None


@pytest.mark.slow
async def test_from_the_result_to_a_miss_its_puzzle_and_on_to_practice(server, visit, monkeypatch):
    ada, code, path = await lost(server, DEAL, DEAL)
    gate, _ = holding_back(server, monkeypatch, lambda game, work: work)
    page = await visit(f"{server.url}/r/{code}", token=ada.token)
    for link in "Review", "Back to the result", "Review":
        await page.get_by_role("link", name=link, exact=True).click(timeout=SOON)
    # The misses come first, and a puzzle that is begun stays when the rest arrives.
    await button(page, "Try again").click(timeout=SOON)
    await expect(page.get_by_role("progressbar")).to_be_visible()
    gate.set()
    await expect(page.get_by_role("heading", level=1)).to_contain_text("A win was still there", timeout=SOON)
    await expect(page.locator(".review-goal")).to_be_visible()
    review = await ready(server, path)
    await expect(page.locator(".chart-mark")).to_have_count(len(review["misses"]) + 1)
    assert await axe(page) == []

    miss = review["misses"][1]
    when = f"Move {miss['seq']}" if miss["seq"] else "At the start"
    await button(page, re.compile(f"^{when}, (before|where)")).click()
    await page.keyboard.press("ArrowRight")
    await expect(page.locator(".replay-lane", has_text="Possible")).to_contain_text(f"move 1/{len(miss['actions'])}")
    await page.reload()
    await expect(page.locator(".review-viewer h2")).to_contain_text(f"{when},")

    await button(page, "Try again").click()
    goal = page.locator(".review-goal")
    await expect(goal).to_contain_text("enough")
    assert await axe(page) == []
    await page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    assert await button(page, "Restart").evaluate(IS_WHOLE)
    await page.keyboard.press("d")
    await expect(goal).to_contain_text("A deal buries the chance")
    await page.keyboard.press("h")
    await expect(page.locator(".game-notice")).to_contain_text("The answer lies another way")
    await page.keyboard.press("u")
    await page.keyboard.press("h")
    await expect(page.locator(".game-notice")).to_contain_text(f"to column {miss['actions'][0]['target'] + 1}")
    for move in miss["actions"]:
        for column in (move["source"], move["target"]):
            await page.keyboard.press(str((column + 1) % 10))
    await expect(goal).to_have_text("Solved!")

    await button(page, "Play from here").click()
    room = await room_of(server, page)
    await page.locator(f'.race[data-seq="{miss["seq"]}"]').wait_for()
    assert room.kind == "practice"


@pytest.mark.slow
async def test_a_stranger_reviews_any_game_of_a_replay_on_a_phone_and_plays_from_any_move(server, visit):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo)
    await ada.play(*EASY_LINE[:20])
    await server.advance(5)
    await bo.play(*EASY_LINE[:9])
    await ada.play(*EASY_LINE[20:])
    await bo.send("stop")
    await bo.expect("room", phase="finished")
    page = await visit(f"{server.url}/replay/{code}", size=PHONE, locale="da-DK")
    await page.get_by_role("link", name="Gennemgang: Bo").tap()
    heading = page.get_by_role("heading", level=1)
    await expect(heading).to_have_text("Kabalen kunne stadig gå op, da spillet sluttede", timeout=SOON)
    await page.locator(".chart-plot").tap(position={"x": 150, "y": 8})
    await expect(page.locator(".review-viewer .replay-controls")).to_be_in_viewport()
    await button(page, "Træk 1: Ada tog føringen").tap()
    await button(page, "Et træk frem").tap()
    await expect(page).to_have_url(re.compile(r"\?at=2$"))
    assert await axe(page) == [] and await overflow(page) == 0
    await button(page, "Spil herfra").tap()
    await page.locator('.race[data-seq="2"]').wait_for()
    await page.go_back()
    await expect(page.locator(".replay-lane")).to_contain_text("træk 2/9")


@pytest.mark.slow
async def test_the_move_that_threw_easy_69_away_is_named_and_from_there_the_hints_win(server, visit):
    ada, code, path = await lost(server, *to_builtins(easy_69_thrown_away()), seed="practice-69")
    page = await visit(f"{server.url}/review/{code}/{ada.player}", token=ada.token)
    await expect(page.get_by_role("heading", level=1)).to_have_text("Move 92 threw the game away", timeout=SOON)
    await expect(page.get_by_text("bad luck")).to_have_count(0)
    assert await axe(page) == []

    await button(page, "Play from here").click()
    await page.locator('.race[data-seq="91"]').wait_for()
    await expect(page.locator(".race-line")).to_have_text("Practice, deal 69")
    racer = Racer(page)
    racer.seq = 91
    await racer.press("Hint")
    await expect(page.locator(".game-notice")).to_contain_text("the win that the review found")
    for _ in (await ready(server, path))["winnable"]["actions"]:
        await follow_hint(racer)
    await expect(page.locator(".result-why")).to_contain_text("played on from move 91")
    await expect(button(page, "Share my ghost")).to_have_count(0)
    await page.get_by_role("link", name="Replay").click()
    await expect(button(page, "Practise this deal")).to_be_visible()
    await expect(page.get_by_role("link", name="ghost")).to_have_count(0)


@pytest.mark.slow
async def test_hard_46_says_that_its_hints_lead_nowhere_and_its_review_calls_it_bad_luck(server, visit):
    ada, actions = await server.client("Ada"), to_builtins(by_bot("practice-46"))
    code = (await ada.ask("practise", deal={"seed": "practice-46"}))["code"]
    await ada.expect("board")
    await ada.play(*actions[:-1])
    await ada.close()
    page = await visit(f"{server.url}/r/{code}", token=ada.token, size=PHONE)
    racer = Racer(page)
    racer.seq = len(actions) - 1
    await racer.settled()
    await follow_hint(racer)
    await racer.press("Hint")
    await expect(page.locator(".game-notice")).to_contain_text("Undo to try another way")
    await racer.press("Undo")
    await racer.press("Hint")
    await expect(page.locator(".game-notice")).to_contain_text("From here the hints led to a dead end")
    await expect(page.locator(".is-hinted")).to_have_count(0)

    await racer.press("Redo")
    await racer.confirm("Stop")
    await page.get_by_role("link", name="Review").tap()
    heading = page.get_by_role("heading", level=1)
    await expect(heading).to_have_text("You missed nothing that you could see", timeout=SOON)
    await expect(page.get_by_text("the strongest bot, which sees the same cards, loses this deal too")).to_be_visible()


@pytest.mark.slow
async def test_a_puzzle_is_not_solved_by_a_move_that_loses(server, visit):
    *actions, fatal = to_builtins(easy_69_thrown_away())
    ada, code, _ = await lost(server, *actions, seed="practice-69")
    miss = {"seq": 91, "actions": [fatal], "before": "end", "removed": 1, "turned": 0, "opened": 0, "joined": 0}
    page = await visit(server.url, token=ada.token)
    hurried = {"winnable": None, "misses": [miss], "cut_short": True}
    await page.route("**/api/rooms/*/review/*", lambda route: route.fulfill(json=hurried))
    await page.goto(f"{server.url}/review/{code}/{ada.player}")
    await expect(page.get_by_text("The server ran out of time")).to_be_visible()
    await expect(page.get_by_text("does not prove that there was none")).to_be_visible()
    await button(page, "Try again").click()
    await button(page, "Hint").click()
    await page.mouse.click(*await page.evaluate(SPOT, [fatal["source"], fatal["count"]]))
    await expect(page.locator(".review-goal")).to_contain_text("too few cards")


async def test_a_review_that_is_not_public_says_when_it_will_be(server, visit):
    ada = await server.client("Ada")
    code = await race(ada)
    visit.allow("403")
    page = await visit(f"{server.url}/review/{code}/{ada.player}")
    await expect(page.locator(f'.notice a[href="r/{code}"]')).to_be_visible()


async def test_a_hint_in_practice_is_the_honest_players_move_with_its_reason(server, visit):
    ada = await server.client("Ada")
    code = (await ada.ask("practise", deal={"seed": "practice-2"}))["code"]
    hint = await ada.ask("get_hint", "hint")
    await ada.close()
    visit.allow(CUT_OFF)
    async with Wire(server.port) as wire:
        page = await visit(f"{wire.url}/r/{code}", token=ada.token)
        await Racer(page).seated()
        await page.keyboard.press("h")
        words = f"to column {hint['actions'][0]['target'] + 1}, to (turn a card|lengthen a run|open a column)"
        await expect(page.locator(".game-notice")).to_have_text(re.compile(words), timeout=SOON)

        # With the link down, the quick hint comes at once, and gives no reason.
        wire.cut()
        await page.locator('html[data-link="offline"]').wait_for()
        await page.keyboard.press("Escape")
        await page.keyboard.press("h")
        await expect(page.locator(".game-notice")).to_have_text(re.compile(r"to column \d+\.$"))


@pytest.mark.slow
async def test_the_bot_page_starts_the_honest_player_at_the_chosen_strength(server, visit):
    await server.stock("bot", "review")
    page = await visit(f"{server.url}/bot", size=PHONE)
    await expect(page.get_by_text("sees only what you see, and never undoes")).to_be_visible()
    await page.get_by_role("group", name="Strength").get_by_role("radio", name="1").tap()
    assert await axe(page) == [] and await overflow(page) == 0
    await button(page, "Expert").tap()
    room = await begun(server, page)
    assert room.players[1].player == "bot-expert-1"
    racer = Racer(page, "touch")
    await expect(racer.row("Pip").get_by_title("A bot that sees only what you see")).to_be_attached()
    await racer.confirm("Stop")
    await button(page, "End the race").tap()
    await button(page, "Race again").tap()
    assert (await room_of(server, page, room)).players[1].player == "bot-expert-1"


@pytest.mark.slow
async def test_a_seed_that_no_player_would_call_a_deal_by_is_not_its_name(server, visit):
    ada, code, _ = await lost(server, seed="5e" * 16)
    page = await visit(f"{server.url}/review/{code}/{ada.player}", token=ada.token)
    await button(page, "Play from here").click(timeout=SOON)
    await expect(page.locator(".race-line")).to_have_text("Practice")
