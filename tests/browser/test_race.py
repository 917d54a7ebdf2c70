import asyncio
import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.chromium import DESKTOP, PHONE, PHONE_SIDEWAYS, axe
from tests.browser.racer import Racer, invited, racing
from tests.support.layouts import EASY, EASY_FACE_UP_LINE, EASY_LINE
from tests.support.peer import rematch

FACE_UP = {"face_up": True}


async def test_two_friends_race_to_a_win_by_mouse_and_touch_and_go_on_to_a_rematch(server, visit):
    await server.stock("first", "second")
    host = Racer(await visit(server.url), "mouse")
    await host.press("Race a friend")
    await host.page.get_by_text("More settings").click()
    await host.page.get_by_label("Countdown").select_option("None")
    await host.page.get_by_label("All face up").check()
    await host.press("Choose a deal")
    await host.page.get_by_role("radio", name="Layout").check()
    await host.page.get_by_role("textbox", name="Layout").fill(json.dumps(EASY))
    await host.press("Use this deal")

    guest = Racer(await visit(await host.page.get_by_label("Invite link").input_value(), size=PHONE), "touch")
    await expect(guest.page.get_by_text("The host laid out the cards.")).to_be_visible()
    for racer in guest, host:
        await racer.press("I’m ready")
    await asyncio.gather(host.seated(), guest.seated())
    assert await host.cards() == await guest.cards()

    await asyncio.gather(host.play(*EASY_FACE_UP_LINE[:-1]), guest.play(*EASY_FACE_UP_LINE))
    await expect(guest.page.get_by_role("heading", name="You finished 1st")).to_be_visible()
    await expect(host.page.locator(".racer:not(.is-me) .is-full")).to_have_count(8)
    await expect(host.page.locator('[data-stat="time"] dt')).to_have_text(re.compile(r"[12]:\d\d left"))
    await host.play(EASY_FACE_UP_LINE[-1])

    winner = await guest.page.locator(".whoami").text_content()
    await expect(guest.page.get_by_role("heading", level=1)).to_have_text("You win!")
    await expect(host.page.get_by_role("heading", level=1)).to_have_text(f"{winner} wins")
    await expect(host.page.locator(".result-why")).to_contain_text(re.compile(r"cleared the table in .* s before"))

    finished = host.page.url
    await guest.press("Rematch")
    # The host follows without pressing anything. On a slow machine that may have happened already.
    await expect(host.page.locator(".result-follow:visible, .lobby")).to_be_visible()
    for racer in host, guest:
        await expect(racer.page.get_by_role("heading", level=1)).to_have_text("Friendly race, round 2")
        first = racer.page.get_by_role("table", name="The series so far").get_by_role("row").nth(1)
        await expect(first).to_have_text(re.compile(f"1{winner}(you)?1"))
    assert host.page.url == guest.page.url != finished


@pytest.mark.slow
async def test_the_keyboard_alone_wins_a_race(server, visit):
    ada, bo = await racing(server, visit, hand="keyboard", rules=FACE_UP)
    await bo.ask("stop")
    await ada.play(*EASY_FACE_UP_LINE)
    await expect(ada.page.get_by_role("heading", name="You win!")).to_be_focused()
    await expect(ada.page.locator(".result-why")).to_contain_text("Bo did not finish")


@pytest.mark.slow
@pytest.mark.parametrize("size", [DESKTOP, PHONE])
async def test_a_double_tap_is_ready_once_and_space_deals_after_any_dialog(server, visit, size):
    ada, bo = await invited(server, visit, size=size)
    await expect(ada.button("I’m ready")).to_be_visible()
    await bo.ask("ready", ready=False)
    page = ada.page
    await expect(page.locator(".seat.is-ready")).to_have_count(0)
    # The page's idea of when each tap came is the test's, since a busy machine would space them out.
    await page.evaluate("Object.defineProperty(MouseEvent.prototype, 'timeStamp', { value: 0, configurable: true })")
    await ada.press("I’m ready")
    box = await ada.button("Wait, not yet").bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    await (page.touchscreen.tap(*spot) if size == PHONE else page.mouse.down(click_count=2))
    await page.mouse.up(click_count=2)
    await page.evaluate("delete MouseEvent.prototype.timeStamp")
    await page.locator(".seat").get_by_role("button", name="Change your name").click()
    await page.get_by_role("textbox", name="Name").fill("Åse")
    await ada.press("Save")
    room = await bo.expect("room", lambda room: room["players"][1]["name"] == "Åse")
    assert room["players"][1]["ready"]

    await bo.send("ready")
    await ada.seated()
    for deals_left, (opener, closer) in zip("43", [("Stop", "Cancel"), ("Menu", "Close")], strict=True):
        await ada.press(opener)
        await ada.press(closer)
        await page.keyboard.press("Space")
        await expect(ada.stat("deals")).to_have_text(deals_left)


@pytest.mark.slow
async def test_a_race_that_nobody_wins_says_why_and_can_be_played_on(server, visit):
    ada, bo = await racing(server, visit, hand="mouse")
    await ada.play(*EASY_LINE[:3])
    await ada.settled()
    await expect(ada.stat("moves")).to_have_text("3")
    await expect(ada.stat("deals")).to_have_text("4")
    await expect(ada.stat("headway")).to_have_text(await ada.row("Ada").get_attribute("data-headway"))
    theirs = (await bo.play(*EASY_LINE[:10]))["headway"]
    await expect(ada.row("Bo")).to_contain_text(f"1st, 0 of 8 runs, headway {theirs} of 140")
    cards, mine = await ada.cards(), await ada.row("Ada").get_attribute("data-headway")

    await server.advance(900)
    why = f"Level on runs, Bo made more headway than Ada: {theirs} to {mine}. The race ended at the time limit."
    await expect(ada.page.locator(".result-why")).to_have_text(why)
    await ada.press("Play on as practice")
    await ada.seated()
    assert await ada.cards() == cards


@pytest.mark.slow
async def test_a_racer_who_is_done_ends_a_deserted_race_and_follows_the_rematch(server, visit):
    await server.stock("first", "second")
    ada, bo = await racing(server, visit, deal=None, hand="mouse")
    await ada.confirm("Stop")
    await expect(ada.page.get_by_text("Bo is still racing")).to_be_visible()
    await bo.close()
    await expect(ada.row("Bo")).to_have_attribute("data-status", "offline")
    await expect(ada.page.get_by_text("You can end the race in")).to_be_visible()
    await expect(ada.button("End the race")).to_be_hidden()
    assert await axe(ada.page) == []

    await server.advance(60)
    await ada.press("End the race")
    await expect(ada.page.locator(".result-why")).to_contain_text("those still racing had gone")
    await ada.page.get_by_text("checked by your browser").click()
    await expect(ada.page.get_by_label("Seed")).to_have_value(re.compile("first|second"))

    back = await server.client(token=bo.token)
    await back.ask("join", code=bo.room["code"])
    following = await rematch(back)
    await expect(ada.page).to_have_url(f"{server.url}/r/{following}")


@pytest.mark.slow
async def test_sixteen_racers_are_all_in_sight_and_leave_the_table_its_room(server, visit):
    ada, *rivals = await racing(server, visit, others=15, size=PHONE)
    await rivals[7].play(*EASY_LINE[:30])
    await expect(ada.page.locator(".track-lane").first).to_contain_text("Rival 7")
    await expect(ada.page.locator(".track-pack i")).to_have_count(14)
    for (width, height), least in (PHONE, (360, 520)), (PHONE_SIDEWAYS, (560, 375)), ((1280, 720), (1000, 660)):
        await ada.page.set_viewport_size({"width": width, "height": height})
        table = await ada.page.locator(".race-table").bounding_box()
        assert table["width"] >= least[0] and table["height"] >= least[1]
        for part in await ada.page.locator(
            ".track-lane, .track-pack i, .race-stats dd, .game-control-undo, .race-stop"
        ).all():
            await expect(part).to_be_in_viewport(ratio=0.95)


@pytest.mark.slow
async def test_the_countdown_follows_the_servers_clock_not_the_devices(server, visit):
    wrong = "{ const now = Date.now; Date.now = () => now() + 86_400_000; }"
    ada, _ = await invited(server, visit, rules={"countdown": 600}, browsing={"script": wrong})
    await ada.press("I’m ready")
    await expect(ada.page.locator(".countdown-number")).to_have_text(re.compile(r"^(10:00|[89]:\d\d)$"))
    await expect(ada.page.locator(".playing-card[data-card]")).to_have_count(0)
    assert await axe(ada.page) == []
    await server.advance(600 + 300)
    await ada.seated()
    await expect(ada.stat("time")).to_have_text(re.compile(r"^[56]:\d\d$"))
