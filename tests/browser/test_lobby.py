import re

import pytest
from playwright.async_api import expect

from spider_race.game.shuffle import commitment
from tests.browser.chromium import PHONE, axe
from tests.browser.racer import KEEP_TOASTS, Racer, invited, told
from tests.support.peer import lobby, race, rematch

MARKUP = "<img src=x onerror=alert(1)>{b}"


async def hosting(server, visit):
    """One click from the front page: the host in a browser, and the room's code."""
    await server.stock("first", "second")
    host = Racer(await visit(server.url), "mouse")
    await host.press("Race a friend")
    await expect(host.page.locator(".seat").first).to_be_visible()
    return host, host.page.url.rpartition("/")[2]


@pytest.mark.slow
async def test_every_setting_reaches_the_room(server, visit):
    await server.stock("two", suits=2)
    host, code = await hosting(server, visit)
    page, bo = host.page, await server.client("Bo")
    await expect(page.get_by_text("This link works on this computer only.")).to_be_visible()
    await page.wait_for_function("() => document.querySelector('.qr').naturalWidth > 0")
    await bo.ask("join", code=code)
    await page.get_by_text("More settings").click()

    async def changes(act, **wanted):
        await act
        await bo.expect("room", lambda room: wanted.items() <= (room | room["rules"]).items())

    await page.get_by_text("The same deal for everyone").click()
    await expect(page.get_by_label("Commitment")).to_have_value(commitment("first"))
    await changes(page.get_by_label("2 suits").check(), suits=2, time_limit=1800)
    await expect(page.get_by_label("Commitment")).to_have_value(commitment("two"))
    await changes(page.get_by_label("Safe").check(), undo="safe")
    await changes(page.get_by_label("Seats").select_option("5 players"), seats=5, grace=None)
    await changes(page.get_by_label("Time limit").select_option("10 minutes"), time_limit=600)
    await changes(page.get_by_label("After the first win").select_option("30 seconds"), grace=30)
    await changes(page.get_by_label("Spectators’ delay").select_option("1 minute"), delay=60)
    await changes(page.get_by_label("Spectators see the cards").check(), spectate="open")
    await changes(page.get_by_label("Deal over gaps").check(), relaxed=True)
    await changes(page.get_by_label("List publicly").check(), public=True)
    await host.press("Choose a deal")
    await page.get_by_role("radio", name="KPatience number").check()
    await page.get_by_role("textbox", name="KPatience number").fill("twelve")
    await host.press("Use this deal")
    await expect(page.get_by_role("dialog").get_by_role("alert")).to_have_text("Type a number from 1 to 2147483647.")
    assert await axe(page) == []
    await page.get_by_role("textbox", name="KPatience number").fill(" 617 ")
    await changes(host.press("Use this deal"), named="kpatience")
    await changes(host.press("Use a secret deal"), named=None)


@pytest.mark.slow
async def test_a_dry_pool_is_explained_while_the_deal_is_found(server, visit):
    page = await visit(server.url, script=KEEP_TOASTS)
    await page.get_by_role("button", name="Race a friend").click()
    await expect(page.locator(".lobby")).to_be_visible()
    await told(page, "Finding a deal that can be won")
    await expect(page.locator(".toast")).to_have_count(0)


@pytest.mark.slow
async def test_a_host_without_a_seat_removes_starts_early_watches_and_runs_the_next_round(server, visit):
    host, code = await hosting(server, visit)
    page = host.page
    await page.get_by_label("Seats").select_option("4 players")
    await page.get_by_text("More settings").click()
    await page.get_by_label("Countdown").select_option("None")
    await page.get_by_label("Host without playing").check()
    await expect(host.button("Start")).to_be_disabled()
    bo, cy, di, ed = peers = [await server.client(name) for name in ("Bo", "Cy", "Di", "Ed")]
    for peer in peers:
        await peer.ask("join", code=code)
    await page.reload()
    await host.press("Remove Ed")
    await host.press("Remove", page.get_by_role("dialog"))
    await ed.expect("error", code="removed")
    for peer in bo, cy:
        await peer.ask("ready")
    await host.press("Start with 2 players")
    await expect(page.get_by_role("dialog")).to_contain_text("One player is not ready")
    await host.press("Start", page.get_by_role("dialog"))
    await di.expect("error", code="removed")

    await expect(page.locator(".lobby")).to_have_count(0)
    await expect(page.get_by_role("main")).to_contain_text("Cy")
    for peer in bo, cy:
        await peer.ask("stop")
    await host.press("Rematch")
    await expect(page.get_by_text("You are hosting without playing.")).to_be_visible()
    await expect(page.locator(".seat[data-player]")).to_have_count(2)


@pytest.mark.slow
async def test_a_guest_reads_the_settings_and_is_told_when_removed(server, visit):
    ada, bo = await invited(
        server, visit, size=PHONE, browsing={"script": KEEP_TOASTS}, rules={"undo": "off"}, delay=30
    )
    await expect(ada.page.get_by_text("Every move is final.")).to_be_visible()
    await expect(ada.page.get_by_text("can watch the cards, 30 seconds late")).to_be_visible()
    await expect(ada.page.get_by_role("radio")).to_have_count(0)
    room = await bo.ask("configure", spectate="blind")
    await expect(ada.page.get_by_text("no cards until the race is over")).to_be_visible()
    await told(ada.page, "The host changed the settings")
    await bo.ask("remove", player=room["players"][1]["player"])
    await expect(ada.page.get_by_role("heading", name="You are out of this room")).to_be_visible()
    await expect(ada.button("Watch the race")).to_be_hidden()


@pytest.mark.slow
async def test_whoever_the_host_starts_without_can_watch(server, visit):
    ada, bo = await invited(server, visit)
    await expect(ada.button("I’m ready")).to_be_visible()
    await bo.ask("start")
    await ada.press("Watch the race")
    await bo.ask("stop")
    await expect(ada.page.get_by_role("table", name="Standings")).to_contain_text("Bo")


@pytest.mark.slow
async def test_a_code_is_read_however_it_is_typed_and_an_old_one_leads_to_the_rematch(server, visit):
    bo = await server.client("Bo")
    code = await lobby(bo, seats=1)
    await bo.send("ready")
    await bo.expect("board")
    await bo.ask("stop")
    following = await rematch(bo)
    await bo.ask("configure", seats=2)

    page = await visit(server.url)

    async def enter(text):
        await page.get_by_label("Got a room code?").fill(text)
        await page.keyboard.press("Enter")

    await enter("abc")
    await expect(page.get_by_text("A room code has eight letters and digits.")).to_be_visible()
    await enter("2222-2222")
    await expect(page.get_by_role("heading", name="There is no such room")).to_be_visible()
    await page.go_back()
    await enter(f" {code[:4].lower()} - {code[4:]} ")
    await expect(page).to_have_url(f"{server.url}/r/{following}")
    await page.get_by_role("button", name="Leave").click()
    await bo.expect("room", lambda room: len(room["players"]) == 2)
    await bo.expect("room", lambda room: len(room["players"]) == 1)
    await enter(f"{server.url}/r/{following}/?lang=en")
    await expect(page.locator(".seat[data-player]")).to_have_count(2)


async def test_names_stay_text_on_every_screen(server, visit):
    ada, bo = await invited(server, visit, hand="mouse")
    page = ada.page
    await bo.ask("rename", "welcome", name=MARKUP)
    await page.locator(".seat").get_by_role("button", name="Change your name").click()
    await page.get_by_role("textbox", name="Name").fill("x" * 33)
    await ada.press("Save")
    await expect(page.get_by_text("A name has 1 to 32 characters.")).to_be_visible()
    await page.get_by_role("textbox", name="Name").fill("  <b>Åse</b> ")
    await ada.press("Save")
    await expect(page.locator(".seat bdi")).to_have_text([MARKUP, "<b>Åse</b>"])

    await ada.press("I’m ready")
    await bo.expect("board")
    await bo.play({"type": "deal"})
    await expect(page.locator(".racer bdi")).to_have_text([MARKUP, "<b>Åse</b>"])
    await bo.ask("stop")
    await ada.confirm("Stop")
    await expect(page.get_by_role("heading", level=1)).to_have_text(f"{MARKUP} wins")
    await expect(page.locator(".result-why")).to_contain_text(f"{MARKUP} made more headway than <b>Åse</b>")
    await expect(page.locator('b, img[src="x"]')).to_have_count(0)


@pytest.mark.slow
async def test_a_latecomer_watches_and_then_sees_the_result(server, visit):
    bo, cy = await server.client("Bo"), await server.client("Cy")
    code = await race(bo, cy)
    page = await visit(f"{server.url}/r/{code}")
    await expect(page.get_by_role("main")).to_contain_text(re.compile("Bo.*Cy", re.S))
    await cy.play({"type": "deal"})
    for peer in bo, cy:
        await peer.ask("stop")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Cy wins")
    await expect(page.get_by_role("button", name="Rematch")).to_have_count(0)


@pytest.mark.slow
async def test_the_hosts_browser_remembers_to_show_the_cards_and_a_guest_sees_that_and_who_is_away(server, visit):
    host, _ = await hosting(server, visit)
    switch = host.page.get_by_label("Spectators see the cards")
    await expect(switch).not_to_be_checked()
    await switch.check()
    await host.page.goto(server.url)
    await host.press("Race a friend")
    await expect(switch).to_be_checked()

    guest = await visit(host.page.url, PHONE)
    await expect(guest.get_by_text("Spectators see the cards", exact=True)).to_be_in_viewport()
    await switch.uncheck()
    await expect(guest.get_by_text("Spectators see no cards")).to_be_in_viewport()
    await host.page.close()
    await expect(guest.get_by_text("The host is not here")).to_be_visible()
