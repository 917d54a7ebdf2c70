"""What a racer has done counts, and is shown as it will count."""

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, axe, overflow
from tests.browser.racer import SENSES, Racer, racing
from tests.browser.wire import CUT_OFF, Wire
from tests.support.layouts import EASY, EASY_FACE_UP_LINE
from tests.support.peer import race

FACE_UP = {"face_up": True}
LINE = EASY_FACE_UP_LINE


@pytest.mark.slow
async def test_a_stop_and_a_leave_wait_for_the_moves_made_offline_and_a_killed_tab_keeps_them(server, visit):
    visit.allow(CUT_OFF)
    async with Wire(server.port) as wire:
        ada, bo = await racing(server, visit, url=wire.url, rules=FACE_UP)
        await ada.play(*LINE[:5])  # the deals, whose cards only the server knows
        await ada.settled()
        wire.cut()
        await ada.play(*LINE[5:7])
        # The storage as it is now, with no event that says that the tab goes.
        killed = await ada.page.context.storage_state()
        address = ada.page.url
        await ada.page.close()
        wire.mend()
        again = Racer(await visit(address, storage_state=killed))
        await bo.expect("progress", seq=7)

        again.seq, token = 7, await again.token()
        await again.settled()
        wire.cut()
        await again.confirm("Stop")
        await again.page.goto("about:blank")
        wire.mend()
        player = await server.client(token=token)  # whoever plays on elsewhere has thought better of it
        await player.ask("join", code=bo.room["code"])
        await player.expect("board", seq=7)
        await player.play(LINE[7])
        await again.page.goto(address)
        again.seq = 8
        await again.settled()

        wire.cut()
        await again.play(LINE[8])
        await again.confirm("Stop")
        await expect(again.page.get_by_text("Waiting to send your moves first")).to_be_visible()
        await again.page.goto("about:blank")  # the stop outlasts the page, as the moves do
        wire.mend()
        await again.page.goto(address)
        room = await bo.expect("room", lambda room: room["players"][1]["status"] == "stopped")
        assert room["players"][1]["seq"] == 9

        code = await race(bo, player, rules=FACE_UP)
        await player.play(*LINE[:5])
        await again.page.goto(f"{wire.url}/r/{code}")
        again.seq = 5
        await again.seated()
        wire.cut()
        await again.play(*LINE[5:7])
        await again.press("Menu")
        await again.press("Leave the race")
        await again.press("Leave the race")
        wire.mend()
        room = await bo.expect("room", lambda room: room["players"][1]["status"] == "stopped")
        assert room["players"][1]["seq"] == 7
        await expect(again.page).to_have_url(f"{wire.url}/")


@pytest.mark.slow
async def test_undo_keeps_the_lead_and_redo_the_moves_on_any_keyboard_and_with_sound(server, visit):
    ada, bo = await racing(server, visit, rules=FACE_UP | {"countdown": 3}, browsing={"script": SENSES})
    page, first = ada.page, ada.page.locator(".race-field .racer").first
    await page.wait_for_function("() => voices.includes(660) && voices.at(-1) === 1320")  # ticks, and the start
    await expect(ada.button("Redo")).to_have_attribute("aria-disabled", "true")
    await ada.play(*LINE[:6])
    ahead = await ada.cards()
    assert "rustle" in await page.evaluate("voices")
    await bo.play(*LINE[:4])

    async def press(key, code, **held):
        await page.locator("body").dispatch_event("keydown", {"key": key, "code": code, **held})
        ada.seq += 1
        await ada.settled()

    for _ in range(5):
        await press("я", "KeyZ", ctrlKey=True)
    assert int(await ada.row("Ada").get_attribute("data-headway")) < int(
        await ada.row("Bo").get_attribute("data-headway")
    )
    await expect(first).to_contain_text("Ada")
    await page.keyboard.press("m")
    await page.reload()
    await ada.settled()
    await expect(first).to_contain_text("Ada")
    await expect(ada.button("Sound")).to_have_attribute("aria-pressed", "false")

    await press("н", "KeyY", ctrlKey=True)
    await press("Z", "KeyZ", ctrlKey=True, shiftKey=True)
    for _ in range(3):
        await ada.press("Redo")
    ada.seq += 3
    await ada.settled()
    assert await ada.cards() == ahead
    await expect(ada.button("Redo")).to_have_attribute("aria-disabled", "true")
    assert await page.evaluate("voices") == []

    await ada.press("Sound")
    await expect(ada.button("Sound")).to_have_attribute("aria-pressed", "true")
    await bo.play(*LINE[4:-1], {"type": "restart"})
    await page.wait_for_function("() => [392, 466].some((hz) => voices.includes(hz))")  # their run or lead
    await expect(ada.row("Bo")).to_have_attribute("data-runs", "0")
    await expect(first).to_contain_text("Bo")
    assert await page.evaluate("locks.map((lock) => lock.held)") == [True]
    await server.advance(900)
    await expect(page.get_by_role("heading", level=1)).to_have_text("Bo wins")
    assert await page.evaluate("locks.map((lock) => lock.held)") == [False]


@pytest.mark.slow
async def test_the_front_page_lists_every_unfinished_game_on_any_device(server, visit):
    ada = await server.client("Ada")
    practice = (await ada.ask("practise", deal=EASY, face_up=True))["code"]
    await ada.expect("board", seq=0)
    await ada.play(*LINE[:2])
    await ada.ask("create", deal=EASY)
    page = await visit(server.url, PHONE, ada.token)
    rows = page.locator(".errand", has_text="Go back:")
    await expect(rows).to_contain_text(["2 moves", "not started"])
    assert (await overflow(page), await axe(page)) == (0, [])
    await rows.first.get_by_role("link").click()
    await expect(page).to_have_url(f"{server.url}/r/{practice}")
    await expect(Racer(page).stat("moves")).to_have_text("2")


@pytest.mark.slow
async def test_only_a_click_joins_the_queue_and_a_match_that_is_called_off_has_no_winner(server, visit):
    await server.stock("first", "second")
    sent = "window.sent = []; { const send = WebSocket.prototype.send; WebSocket.prototype.send = "
    sent += "function (text) { sent.push(JSON.parse(text).type); send.call(this, text); }; }"
    elsewhere = "document.hasFocus = () => false;"
    ada = Racer(await visit(f"{server.url}/match?suits=1", script=sent + elsewhere + SENSES), "mouse")
    page = ada.page
    await page.wait_for_function("() => sent.includes('ping')")
    await ada.press("Find a match")
    await expect(page.locator(".match-facts")).to_contain_text("1500")
    await page.get_by_role("link", name="Cancel").click()
    await expect(ada.button("Race a friend")).to_be_visible()
    await page.go_back()
    await expect(ada.button("Find a match")).to_be_visible()
    assert await page.evaluate("sent.filter((type) => type === 'match').length") == 1

    await ada.press("Find a match")
    bo = await server.client("Bo")
    await bo.ask("match", "queued", suits=1)
    await bo.expect("room", phase="countdown")
    await bo.ask("leave", "left")
    await expect(page.locator(".race")).to_be_visible()
    await page.wait_for_function("() => voices.includes(1319)")  # the call to a tab in the background
    await server.advance(120)
    await expect(page.get_by_role("heading", level=1)).to_have_text("The match was called off")
