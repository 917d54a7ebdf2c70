"""Reporting from the players' pages, and the operator's queue, replay and words."""

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, axe, overflow
from tests.daily.support import SEEDS, at
from tests.moderation.support import guest, marked, queued, win
from tests.support.console import open_console, sign_in
from tests.support.peer import lobby
from tests.support.waiting import until


@pytest.mark.slow
async def test_a_scouted_win_is_reported_on_a_phone_and_removed_in_the_console(server, visit):
    await server.stock(*SEEDS[:2])
    date = await at(server, 12)
    page = await visit(f"{server.url}/daily", size=PHONE)
    await expect(page.get_by_role("heading", name="Leaderboard")).to_be_visible()
    mark = await page.evaluate("JSON.parse(localStorage['spider-race.browser'])")
    await page.reload()
    await expect(page.get_by_role("heading", name="Leaderboard")).to_be_visible()
    assert await until(lambda: {session.browser for session in server.site.sessions} - {None}) == {mark}

    second, cheat = [await guest(server, name, "", mark) for name in ("Scout", "<i>Mallory</i>")]
    await marked(server, second)
    await win(server, second, date, 400, undos=9)
    await marked(server, cheat)
    await win(server, cheat, date, 34)

    await expect(page.get_by_role("link", name="<i>Mallory</i>")).to_be_visible()
    await page.get_by_role("button", name="Report a name or result").click()
    box = page.get_by_role("dialog")
    await box.get_by_role("button", name="Send the report").click()
    await expect(box.get_by_role("alert")).to_have_text("Choose a player")
    await box.get_by_label("Player").select_option(label="<i>Mallory</i>")
    await box.get_by_role("radio", name="The result").check()
    await box.get_by_label("Anything to add?").fill("Nobody is <b>that</b> good")
    assert await axe(page) == [] and await overflow(page) == 0
    await box.get_by_label("Anything to add?").press("Enter")
    await expect(page.get_by_text("The report has been sent.")).to_be_visible()

    console = await open_console(visit, server, size=PHONE)
    await console.get_by_role("link", name="One case is waiting.").click()
    for text in ("Deal seen in the same browser", "turned 94 of 94 hidden cards", "Nobody is <b>that</b> good"):
        await expect(console.get_by_text(text)).to_be_visible()
    assert await axe(console) == [] and await overflow(console) == 0
    await console.get_by_role("link", name="Secret replay (logged)").click()
    await expect(console.get_by_role("slider").first).to_be_visible()
    deeds = (await (await sign_in(server)).get("log"))["deeds"]
    assert [deed["action"] for deed in deeds].count("replay") == 1

    await console.go_back()
    await console.get_by_role("button", name="Remove the entry of <i>Mallory</i>").click()
    await console.get_by_role("dialog").get_by_role("button", name="Remove").click()
    await expect(console.get_by_text("Nothing is waiting.")).to_be_visible()
    await console.get_by_role("link", name="Leaders").click()
    await expect(console.get_by_role("heading", level=2)).to_have_text(["Scout", "<i>Mallory</i>"])
    await expect(console.get_by_role("button", name="Restore the entry of <i>Mallory</i>")).to_be_visible()


@pytest.mark.slow
async def test_a_name_is_reported_in_a_lobby_and_a_word_is_refused(server, visit):
    rude = await server.client("Rude Rat")
    page = await visit(f"{server.url}/r/{await lobby(rude, seats=2)}", locale="nb-NO")
    await page.get_by_role("button", name="Rapporter et navn").click()
    await page.get_by_role("button", name="Send rapporten").click()
    await expect(page.get_by_text("Rapporten er sendt.")).to_be_visible()
    assert await queued(await sign_in(server)) == ["Rude Rat"]

    console = await open_console(visit, server)
    await console.get_by_role("link", name="Words").click()
    await console.get_by_label("Words to refuse").fill("Rat\n*toad*")
    await console.get_by_role("button", name="Add").click()
    await expect(console.get_by_text("Added 2 words.")).to_be_visible()
    await console.get_by_label("Words to refuse").fill("rat")
    await console.get_by_role("button", name="Add").click()
    await expect(console.get_by_text("Nothing new was added.")).to_be_visible()
    await console.get_by_role("button", name="Remove *toad*").click()
    await expect(console.get_by_role("heading", name="One word")).to_be_visible()
    await console.get_by_label("Try a name or title").fill("BigR4t")
    await console.keyboard.press("Enter")
    await expect(console.get_by_text("It is refused, for rat.")).to_be_visible()
    assert await axe(console) == []
    await console.get_by_role("link", name="Names in use").click()
    await console.get_by_role("button", name="Rename Rude Rat").click()
    await console.keyboard.type("Polite\n")
    await expect(console.get_by_text("0 found.")).to_be_visible()

    await page.goto(f"{server.url}/player/{rude.player}")
    await expect(page.get_by_role("button", name="Rapporter et navn")).to_be_visible()
