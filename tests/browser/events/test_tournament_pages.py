import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE
from tests.browser.events.support import (
    address,
    advance_by,
    agree,
    button,
    flaws,
    shown_on,
)
from tests.browser.racer import SENSES, Racer
from tests.browser.wire import CUT_OFF, Wire
from tests.events.support import make, people, tournament

NOW = {"countdown": 0, "time_limit": 180}
# A headless browser shows every tab.
HIDEABLE = """let hidden = false;
Object.defineProperty(document, "hidden", { get: () => hidden });
window.hide = (on) => { hidden = on; document.dispatchEvent(new Event("visibilitychange")); };"""
WAKE_LOCK = """window.awake = 0;
if (navigator.wakeLock) navigator.wakeLock.request = async () => { awake++; return { release: () => awake-- }; };"""


async def dealt(server, moves):
    for peer, count in moves.items():
        await peer.expect("board", player=peer.player, seq=0)
        await advance_by(server, peer, count)


@pytest.mark.slow
async def test_a_sprint_is_set_in_the_hosts_zone_and_read_in_each_readers(server, visit):
    began = datetime.now(UTC)
    host = await visit(f"{server.url}/events/tournament", size=PHONE, timezone_id="Asia/Tokyo")
    offered = datetime.fromisoformat(await host.get_by_label("Starts").input_value() + "+09:00")
    assert offered > began + timedelta(minutes=29)
    await host.get_by_label("Starts").fill("2020-01-01T20:00")
    await button(host, "Create").tap()
    await expect(host.get_by_role("alert")).to_contain_text("in the past")
    day = datetime.now(UTC) + timedelta(days=10)
    await host.get_by_label("Starts").fill(f"{day:%Y-%m-%d}T20:00")
    await host.get_by_label("Knockout").check()
    await host.get_by_text("More settings").tap()
    assert await flaws(host) == []
    await button(host, "Create").tap()
    await expect(host.locator(".event-hero")).to_contain_text("20:00 GMT+9")
    assert await flaws(host) == []
    made = await (await shown_on(host, server)).get()
    assert (made["rules"]["time_limit"], made["start"], made["cut"]) == (180, "together", True)
    assert not made["programs"]
    assert 2 ** made["planned"] > 2500  # it plays on until two are left

    reader = await visit(host.url, timezone_id="Asia/Kolkata", locale="nb-NO")
    await expect(reader.locator(".event-hero")).to_contain_text("16:30 GMT+5:30")
    async with reader.expect_download() as download:
        await reader.get_by_role("link", name="Legg i kalenderen").first.click()
    assert f"{day:%Y%m%d}T110000Z" in (await (await download.value).path()).read_text()
    await button(reader, "Bli med").click()
    await expect(reader.get_by_role("dialog")).to_contain_text("på en annen enhet?")
    await reader.get_by_label("Navn", exact=True).fill("Kari")
    await button(reader, "Lagre").click()
    await expect(host.locator(".event-hero")).to_contain_text("1 entrant")
    assert await flaws(reader) == []
    await agree(reader, "Trekk meg")
    await expect(button(reader, "Bli med")).to_be_visible()


@pytest.mark.slow
@pytest.mark.timeout(300)
async def test_a_knockout_as_an_entrant_a_caster_and_a_stream_see_it(server, visit):
    boss, token = await server.client("Boss"), (await server.client("Ada")).token
    settings = {"title": "Friday sprint", "rounds": 5, "cut": True, "pause": 600, "delay": 0, "rules": NOW}
    bo, cy, di = await people(server, "Bo Cy Di")
    event = await tournament(server, boss, bo, cy, di, **settings)
    page = await visit(address(event), size=PHONE, token=token, script=WAKE_LOCK)
    ada = Racer(page)
    await ada.press("Enter")
    await expect(page.get_by_text("your cards come by themselves")).to_be_visible()
    await page.wait_for_function("() => awake === 1")
    host = await visit(address(event), token=boss.token)
    await button(host, "Caster link").click()
    caster = await visit(await host.get_by_role("textbox", name="Caster link").input_value())
    await host.keyboard.press("Escape")
    overlay = await visit(f"{server.url}/overlay/event/{event.code}", size=(640, 520))
    viewer = await visit(address(event, "/watch#key=outdated"), size=PHONE, locale="da-DK")
    await expect(viewer.get_by_text("Dette kommentatorlink er ikke gyldigt")).to_be_visible()
    await expect(caster.locator(".event-names li")).to_have_text(["Bo", "Cy", "Di", "Ada"])
    await expect(host.locator(".recovery-offer")).to_be_visible()
    await host.get_by_role("link", name="Watch on a big screen").click()
    await expect(host.get_by_role("heading", name="4 entrants")).to_be_visible()
    await expect(host.locator(".recovery-offer")).to_be_hidden()
    await host.go_back()
    assert await flaws(caster) == []

    await agree(host, "Start now")
    await ada.seated()
    await dealt(server, {bo: 40, cy: 6, di: 3})
    await expect(ada.row("Ada")).to_contain_text(re.compile("4th.*Below the cut"))
    await expect(overlay.locator(".racer.is-warned .racer-name")).to_have_text(["Di", "Ada"])
    await expect(caster.locator(".event-board figcaption").first).to_have_text("1Bo")
    await expect(caster.locator(".event-board .playing-card[data-card]").first).to_be_visible()
    await expect(viewer.get_by_text("De 2 bedste går videre")).to_be_visible()
    await expect(viewer.locator(".playing-card")).to_have_count(0)
    for each in (page, caster, viewer, host, overlay):
        assert await flaws(each) == []

    await page.reload()
    await ada.seated()
    await ada.play(*(await server.winning_line(bo.room["code"]))[:16])
    await expect(ada.row("Ada")).to_contain_text("2nd")
    await agree(host, "Close round 1")
    await expect(page.locator(".event-hero")).to_contain_text(re.compile("The final starts in.*2nd of 4 · 3 points"))
    await expect(overlay.get_by_role("row", name="Cy")).to_contain_text("out in R1")
    for each in (page, overlay):
        assert await flaws(each) == []

    for each in (page, caster):
        await expect(each.get_by_text("The final alone decides")).to_be_visible()
    await agree(page, "Withdraw")
    await expect(page.get_by_text("You can still come back")).to_be_visible()
    await ada.press("Enter")
    await expect(ada.button("Withdraw")).to_be_visible()

    await page.get_by_role("link", name="Replay: Bo").tap()
    await page.wait_for_function("() => awake === 0")
    await server.advance(600)
    await expect(page.get_by_role("dialog")).to_contain_text("The final has opened")
    await page.reload()
    await expect(page.get_by_role("dialog")).to_be_visible()
    assert await flaws(page) == []
    await page.get_by_role("link", name="Play the deal").tap()
    await ada.seated()
    await dealt(server, {bo: 0})
    await expect(overlay.locator(".overlay-state")).to_have_text("The final")
    ada.seq = 0
    await ada.play(*(await server.winning_line(bo.room["code"]))[:6])
    await agree(page, "Stop")
    await expect(page.locator(".own-result")).to_contain_text("You get your place when the round is over")
    await expect(page.get_by_role("heading", name="The final")).to_be_visible()
    await expect(page.locator(".own-place, .place-mark[data-place]")).to_have_count(0)
    await bo.send("stop")
    for each in (page, caster, viewer, host):
        await expect(each.locator(".podium li").first).to_have_text("1.AAda" if each is viewer else "1stAAda")
    for each in (page, viewer):
        assert await flaws(each) == []
    for each in (page, caster):
        await expect(each.get_by_text(re.compile("Ada.? won the final"))).to_be_visible()
    await expect(host.get_by_role("link", name="Download the table (CSV)")).to_be_visible()

    await button(host, "Again, with new cards").click()
    await host.get_by_label("Starts").fill("2020-01-01T20:00")
    await button(host.get_by_role("dialog"), "Again, with new cards").click()
    await expect(host.get_by_role("alert")).to_contain_text("in the past")
    assert await flaws(host) == []
    await host.get_by_label("Starts").fill(f"{datetime.now(UTC) + timedelta(days=10):%Y-%m-%d}T20:00")
    await button(host.get_by_role("dialog"), "Again, with new cards").click()
    await expect(page.locator(".event-hero")).to_contain_text(re.compile(r"Season 2.*Starts in\d+ days"))


@pytest.mark.slow
async def test_a_latecomer_a_lost_link_and_a_hidden_tab_all_get_their_cards(server, visit):
    boss, bo = await people(server, "Boss Bo")
    event = await tournament(server, boss, bo, rules=NOW)
    async with Wire(server.port) as wire:
        visit.allow(CUT_OFF)
        cut_off = Racer(await visit(f"{wire.url}/e/{event.code}"))
        away = Racer(await visit(address(event), script=HIDEABLE + SENSES))
        for each in (cut_off, away):
            await each.press("Enter")
            await each.press("Save")
            await expect(each.button("Withdraw")).to_be_visible()
        await away.press("Withdraw")
        await expect(away.page.get_by_role("dialog")).to_contain_text("You can enter again before the start")
        await away.press("Cancel")
        await away.page.evaluate("hide(true)")
        wire.cut()
        await event.do("start")
        await dealt(server, {bo: 3})
        wire.mend()
        await cut_off.seated()

        await expect(away.page).to_have_title(re.compile("^▶"))
        await expect(away.page).to_have_url(re.compile("/e/"))
        await away.page.wait_for_function("() => voices.includes(1319)")  # the call
        await away.page.evaluate("hide(false)")
        await away.seated()
        late = Racer(await visit(address(event), size=PHONE))
        await late.press("Enter and play")
        await late.press("Save")
        await late.seated()
        assert await late.cards() == await away.cards() == await cut_off.cards()

        second = Racer(await visit(address(event), token=await late.token()))
        await expect(second.page.get_by_text("Your clock is running.")).to_be_visible()
        await second.press("Go on playing")
        await second.seated()
        await expect(late.button("Play here instead")).to_be_visible()
        await second.press("Menu")
        await second.page.get_by_role("link", name="To the event").click()
        await expect(second.button("Go on playing")).to_be_visible()


@pytest.mark.slow
async def test_a_pause_too_short_for_the_table_still_carries_an_entrant_on(server, visit):
    boss, ada = await people(server, "Boss Ada")
    event = await tournament(server, boss, rounds=2, pause=1, rules={"countdown": 1})
    racer = Racer(await visit(address(event), size=PHONE, token=ada.token))
    await racer.press("Enter")
    await expect(racer.page.locator(".event-table .is-me")).to_contain_text("Ada")
    await event.do("start")
    await racer.seated()
    first = racer.page.url
    await agree(racer.page, "Stop")
    await racer.page.wait_for_url(lambda url: "/r/" in url and url != first)
    await racer.seated()
    await agree(racer.page, "Stop")
    await expect(racer.page.locator(".event-hero")).to_contain_text("You came 1st of 1 · 2 points")


async def test_the_watch_page_leads_to_a_tournament_and_its_countdown(server, visit):
    await make(server, await server.client("Ada"), {"countdown": 60}, start="together", public=True)
    page = await visit(f"{server.url}/watch")
    await expect(page.get_by_role("link", name="Friday")).to_have_attribute("href", re.compile("/watch$"))
    await expect(page.get_by_text("Nobody is racing")).to_be_hidden()
    await page.get_by_role("link", name="Friday").click()
    await expect(page.locator(".event-stage .event-state")).to_contain_text("Round 1 starts in")
    await expect(page.locator(".event-live")).to_be_hidden()
