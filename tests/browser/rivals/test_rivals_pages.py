import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, axe
from tests.browser.events.support import agree, button
from tests.browser.racer import Racer
from tests.events.support import SEEDS, Event, people
from tests.rivals.support import invitations, raced, rivals
from tests.support.waiting import until


@pytest.mark.slow
async def test_one_tap_each_takes_two_rivals_to_a_lobby_and_the_result_moves_their_score(server, visit):
    ada, bo = await people(server, "Ada Bo")
    for winner, loser in ((ada, bo), (bo, ada), (ada, bo)):
        await raced(server, winner, loser)
    await server.stock(*SEEDS)
    hers, his = await visit(server.url, token=ada.token), await visit(f"{server.url}/rivals", PHONE, bo.token)
    await expect(his.locator(".rival")).to_contain_text("You trail 1–2")
    assert await axe(his) == []
    await button(hers, "Challenge Bo").click()
    await expect(his.get_by_role("dialog")).to_contain_text("Ada wants to race you")
    assert await axe(his) == []
    await button(his, "Decline").click()
    await expect(hers.locator(".rival-news")).to_have_text("Bo has declined.")
    assert await axe(hers) == []

    await button(his, "Challenge Ada").click()
    await expect(hers.get_by_role("dialog")).to_contain_text("Bo wants to race you")
    await button(his, "Leave").click()
    await expect(button(his, "Race a friend")).to_be_visible()
    await hers.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    await expect(hers.get_by_role("dialog")).to_have_count(0)

    await button(his, "Challenge Ada").click()
    await hers.get_by_role("dialog").get_by_role("link", name="Join").click()
    await expect(hers.locator(".lobby-actions")).to_contain_text("You lead Bo 2–1")
    await expect(his.locator(".lobby-actions")).to_contain_text("Ada leads you 2–1")
    assert await axe(his) == []
    for page in (hers, his):
        await Racer(page).press("I’m ready")
    await expect(his.locator(".countdown")).to_be_visible()
    await server.advance(5)
    for page in (hers, his):
        await Racer(page).seated()
        await Racer(page).confirm("Stop")
    await expect(hers.locator(".result-hero")).to_contain_text("You lead Bo 2–1 · 1 draw")
    assert await axe(hers) == []
    await his.locator(".standings").get_by_role("link", name="Ada").click()
    await expect(his.locator(".rival-score")).to_contain_text("Ada leads you 2–1 · 1 draw")
    assert await axe(his) == []


@pytest.mark.slow
async def test_a_rival_who_is_away_gets_a_challenge_for_two_and_can_be_blocked(server, visit):
    ada, bo = await people(server, "Ada Bo")
    await raced(server, ada, bo)
    await server.stock(*SEEDS)
    await bo.close()

    async def is_away():
        return not (await rivals(server, ada))[0]["online"]

    await until(is_away)
    page = await visit(server.url, PHONE, ada.token)
    await button(page, "Challenge Bo").scroll_into_view_if_needed()
    assert await axe(page) == []
    await button(page, "Challenge Bo").click()
    await expect(page.locator(".event-page .rival")).to_contain_text("Invited")
    assert await axe(page) == []
    (invitation,) = await invitations(server, bo)
    event = Event(server, ada, {"code": invitation["facts"]["event"]})

    his = await visit(f"{server.url}/{invitation['path']}", token=bo.token)
    await expect(button(his, "Decline")).to_be_visible()
    assert await axe(his) == []
    await button(his, "Decline").click()
    await expect(page.locator(".event-page .rival")).to_contain_text("Declined")
    await his.close()
    await page.goto(server.url)
    for peer, runs in ((await server.client(token=bo.token), 1), (ada, 0)):
        await peer.ask("attempt", event=event.code)
        await peer.ask("ready")
        await server.advance(5)
        await peer.expect("board", seq=0)
        await event.finish(peer, runs)
    await page.goto(f"{server.url}/r/{ada.room['code']}")
    await expect(page.locator(".result-hero")).to_contain_text("You and Bo are level at 1–1")
    await page.goto(f"{server.url}/{invitation['path']}")
    await expect(page.locator(".event-page .rival")).to_contain_text("Level at 1–1")

    await page.locator(".rival").get_by_role("link", name="Bo").click()
    await agree(page, "Block")
    await expect(button(page, "Unblock")).to_be_visible()
    await page.goto(f"{server.url}/rivals")
    await expect(button(page, "Unblock")).to_be_visible()
    assert await axe(page) == []
    await button(page, "Unblock").click()
    await expect(button(page, "Challenge Bo")).to_be_visible()
