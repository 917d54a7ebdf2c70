"""Bots, ghosts and practice, from the front page to the result."""

import re

import pytest
from playwright.async_api import expect

from spider_race.game.shuffle import kpatience, shuffled
from tests.browser.chromium import PHONE, axe, overflow
from tests.browser.racer import Racer
from tests.support.layouts import EASY_FACE_UP_LINE
from tests.support.peer import race


async def room_of(server, page, old=None):
    """The room to which the page has gone."""
    await page.wait_for_url(lambda url: "/r/" in url and not (old and old.code in url))
    return (await server.secrets_of(page.url.rpartition("/")[2])).room


async def begun(server, page, old=None):
    room = await room_of(server, page, old)
    await server.advance(room.rules.countdown)
    await Racer(page).seated()
    return room


async def nearly_won(server, page, token, code, line=None):
    """Plays all but the last move from another device, and then that move on the page."""
    elsewhere, line = await server.client(token=token), line or await server.winning_line(code)
    await elsewhere.ask("join", code=code)
    await elsewhere.play(*line[:-1])
    await page.get_by_role("button", name="Play here instead").click()
    racer = Racer(page)
    racer.seq = len(line) - 1
    await racer.settled()
    await racer.play(line[-1])


@pytest.mark.slow
async def test_a_newcomer_sees_how_to_invite_and_is_one_tap_from_a_race(server, visit):
    await server.stock("bot")
    page = await visit(server.url, size=PHONE)
    for name in ("Race a friend", "Play now"):
        await expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    await page.get_by_role("button", name="Play now").tap()
    room = await room_of(server, page)
    assert (room.kind, room.players[1].player) == ("bot", "bot-beginner-1")


@pytest.mark.slow
async def test_beating_a_bot_gives_the_result_at_once_and_then_a_faster_one(server, visit):
    await server.stock("bot", "replayed")
    token = (await server.client("Ada")).token
    page = await visit(server.url, token=token)
    await page.get_by_role("link", name="Race a bot").click()
    await page.get_by_role("switch", name="Race a bot that knows the deal instead").check()
    await expect(page.get_by_text("Anansi knows the deal")).to_be_visible()
    await page.get_by_role("button", name="Beginner Wins in about 12 minutes").click()
    room = await begun(server, page)
    await expect(Racer(page).row("Anansi").get_by_title("A bot that knows the deal")).to_be_attached()
    await nearly_won(server, page, token, room.code)
    await expect(page.locator(".result-hero h1")).to_contain_text("You win")
    await page.get_by_role("button", name="Try a faster bot").click()
    assert (await room_of(server, page, room)).players[1].player == "bot-casual"


@pytest.mark.slow
async def test_a_bot_is_named_in_the_players_language_and_stopping_ahead_of_it_is_no_win(server, visit):
    await server.stock("bot")
    ada = await server.client("Ada")
    room = await ada.ask("race_bot", suits=1, pace="beginner")
    await ada.ask("ready")
    await server.advance(room["rules"]["countdown"])
    await ada.expect("board")
    await ada.play(*(await server.winning_line(room["code"]))[:40])
    await ada.ask("stop")
    page = await visit(f"{server.url}/r/{room['code']}", token=ada.token, size=PHONE, locale="nb-NO")
    await expect(page.locator(".race-done")).to_contain_text("Anansi holder fortsatt på")
    await page.get_by_role("button", name="Avslutt løpet").tap()
    await expect(page.get_by_role("heading", level=1)).to_have_text("Du ga deg mens du ledet")
    await expect(page.locator(".is-gold")).to_have_count(0)
    await expect(page.get_by_role("table")).to_have_count(1)
    await expect(page.get_by_role("main")).not_to_contain_text("Beginner")


@pytest.mark.slow
async def test_a_friend_is_challenged_and_beats_the_ghost(server, visit):
    ada = await server.client("Ada")
    code = await race(ada, rules={"face_up": True})
    await server.advance(600)
    await ada.play(*EASY_FACE_UP_LINE)
    await ada.expect("room", phase="finished")
    mine = await visit(f"{server.url}/r/{code}", token=ada.token)
    await mine.get_by_role("button", name="Share my ghost").click()
    link = await mine.get_by_label("Ghost link").input_value()

    page = await visit(link, size=PHONE)
    await expect(page.get_by_role("heading", level=1)).to_have_text("Can you beat Ada?")
    await expect(page.get_by_text(re.compile(rf"time to beat is 10:.*{len(EASY_FACE_UP_LINE)} moves"))).to_be_visible()
    assert await axe(page) == [] and await overflow(page) == 0
    await page.get_by_role("button", name="Race the ghost").tap()
    room = await begun(server, page)
    await nearly_won(server, page, await Racer(page).token(), room.code, EASY_FACE_UP_LINE)
    await expect(page.locator(".result-hero h1")).to_contain_text("You win")
    await expect(page.locator(".result-why")).to_contain_text("and Ada took 10:")
    await page.get_by_role("button", name="Race again").tap()
    again = await room_of(server, page, room)
    assert (again.kind, again.players[1].person, again.layout()) == ("ghost", ada.player, room.layout())


@pytest.mark.slow
async def test_a_listed_deal_is_chosen_by_grade_and_ticked_off(server, visit):
    hard = [deal for deal in (await server.get("/api/practice?suits=2")).json()["deals"] if deal["grade"] == "hard"]
    token = (await server.client("Ada")).token
    page = await visit(server.url, size=PHONE, token=token)
    await page.get_by_role("link", name="Practise").tap()
    await page.get_by_role("radio", name="2 suits").check()
    await page.get_by_role("radio", name="Hard").check()
    await expect(page.locator(".deal")).to_have_count(len(hard))
    assert await axe(page) == [] and await overflow(page) == 0
    await page.locator(".deal").first.tap()
    room = await begun(server, page)
    assert (room.kind, room.layout()) == ("practice", shuffled(hard[0]["seed"], 2))
    await nearly_won(server, page, token, room.code)
    await page.get_by_role("link", name="Another deal").tap()
    await page.get_by_role("radio", name="Hard").check()
    await expect(page.get_by_text(f"You have won 1 of these {len(hard)}")).to_be_visible()


@pytest.mark.slow
async def test_a_deal_is_random_typed_or_linked(server, visit):
    await server.stock("bot")
    page = await visit(f"{server.url}/practice")
    await page.get_by_role("button", name="Play a random deal").click()
    assert (await begun(server, page)).deal.seed == "bot"

    await page.go_back()
    await page.get_by_text("A deal of your own").first.click()
    await page.get_by_role("radio", name="From KPatience").check()
    await page.get_by_label("Game number").fill("six")
    await page.keyboard.press("Enter")
    await expect(page.get_by_text("a number from 1 to 2147483647")).to_be_visible()
    await page.get_by_label("Game number").fill(" #1 617 ")
    await page.keyboard.press("Enter")
    assert (await begun(server, page)).layout() == kpatience(1617, 1)

    await page.goto(f"{server.url}/practice?seed=bl%C3%A5+b%C3%A6r&suits=4")
    assert (await begun(server, page)).layout() == shuffled("blå bær", 4)
    await page.goto(f"{server.url}/practice?seed=x&suits=3")
    await expect(page.get_by_text("A deal has 1, 2 or 4 suits.")).to_be_visible()
