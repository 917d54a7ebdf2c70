"""One player across tabs and devices, when another of them links, renames, signs out or deletes."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, TOKEN_ENDED, axe, overflow
from tests.browser.racer import KEEP_TOASTS, Racer, told
from tests.browser.wire import CUT_OFF, Wire
from tests.match.support import nothing_due, recorded
from tests.signin.support import bearer
from tests.support.peer import lobby


async def link_of(server, peer):
    return (await server.request("POST", "/api/me/link", headers=bearer(peer.token))).json()["secret"]


@pytest.mark.slow
async def test_a_link_outlives_a_reload_and_an_older_tab_does_not_write_its_guest_back(server, visit):
    ada = await server.client("Ada")
    visit.allow(CUT_OFF)
    async with Wire(server.port) as wire:
        old = await visit(wire.url)
        await expect(old.locator(".whoami")).to_be_visible()
        new = await old.context.new_page()
        await new.goto(f"{wire.url}/link#{await link_of(server, ada)}")
        await expect(new.get_by_role("heading", level=1)).to_have_text("Continue as Ada?")
        await new.reload()
        await new.get_by_role("button", name="Continue").click()
        await expect(new).to_have_url(f"{wire.url}/me")
        await expect(new.get_by_role("heading", level=1)).to_have_text("Ada")
        await new.close()

        wire.cut()
        await expect(old.locator("html")).to_have_attribute("data-link", "offline")
        wire.mend()
        await expect(old.locator("html")).to_have_attribute("data-link", "online")
        await old.reload()
        await expect(old.locator(".whoami")).to_have_text("Ada")


@pytest.mark.slow
async def test_a_device_that_was_closed_does_not_come_back_under_the_old_name(server, visit):
    visit.allow(TOKEN_ENDED)
    ada = await server.client("Ada")
    linked = await server.request("POST", "/api/link", headers=bearer(await link_of(server, ada)))
    page = await visit(server.url, token=linked.json()["token"], script=KEEP_TOASTS)
    await expect(page.locator(".whoami")).to_have_text("Ada")
    await page.goto("about:blank")
    await server.request("DELETE", "/api/me/devices", headers=bearer(ada.token))

    await page.goto(server.url)
    await told(page, "you are here as a guest")
    await expect(page.locator(".whoami")).to_have_text(re.compile(r"\w+ \w+"))
    assert not (await Racer(page).token()).startswith(ada.player)


async def test_my_page_is_one_tap_away_on_a_phone_and_follows_a_rename_on_another_device(server, visit):
    ada = await server.client("Ada")
    page = await visit(server.url, PHONE, ada.token, locale="nb-NO")
    link = page.get_by_role("banner").get_by_role("link", name="Min side")
    await expect(link).to_be_in_viewport(ratio=1)
    assert await page.locator(".brand span").evaluate("(it) => it.scrollWidth <= it.clientWidth")
    await link.tap()
    await expect(page.get_by_role("heading", level=1)).to_have_text("Ada")
    assert await axe(page) == [] and await overflow(page) == 0
    await ada.ask("rename", "welcome", name="Lovelace")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Lovelace")


@pytest.mark.slow
async def test_a_guest_with_a_waiting_game_is_asked_first_and_their_lobby_keeps_its_free_seat(server, visit):
    ada, guest = await server.client("Ada"), await server.client("Guest")
    code = (await server.request("POST", "/api/me/recovery", headers=bearer(ada.token))).json()["code"]
    await recorded(server, guest)
    await nothing_due(server, "settle")
    room = await lobby(guest, seats=2)
    first = await visit(f"{server.url}/r/{room}", token=guest.token)
    await expect(first.get_by_label("Invite link")).to_be_visible()
    second = await first.context.new_page()
    question = second.get_by_role("dialog", name="Leave Guest?")

    await second.goto(f"{server.url}/link#{await link_of(server, ada)}")
    await second.get_by_role("button", name="Continue").click()
    await question.get_by_role("button", name="Cancel").click()
    await second.goto(f"{server.url}/recover")
    await second.get_by_role("textbox", name="Recovery code").fill(code)
    await second.get_by_role("button", name="Continue").click()
    await expect(question).to_contain_text("get a recovery code on My page first")
    assert await axe(second) == []
    await question.get_by_role("button", name="Cancel").click()
    assert (await server.get("/api/me", headers=bearer(ada.token))).json()["devices"] == 1

    await second.get_by_role("button", name="Continue").click()
    await question.get_by_role("button", name="Change player").click()
    await expect(second.get_by_role("heading", level=1)).to_have_text("Ada")
    onward = first.get_by_role("button", name="Continue as Ada")
    await expect(onward).to_be_visible()
    assert await axe(first) == []
    assert [seat["name"] for seat in (await server.get(f"/api/rooms/{room}")).json()["players"]] == ["Guest"]
    await onward.click()
    await expect(first.get_by_role("button", name="I’m ready")).to_be_visible()


@pytest.mark.slow
async def test_a_tab_that_waits_for_a_match_does_not_queue_the_next_player(server, visit):
    ada = await server.client("Ada")
    first = await visit(f"{server.url}/match?suits=1")
    await first.get_by_role("button", name="Find a match").click()
    await expect(first.get_by_role("heading", level=1)).to_contain_text("Looking")
    second = await first.context.new_page()
    await second.goto(f"{server.url}/link#{await link_of(server, ada)}")
    await second.get_by_role("button", name="Continue").click()
    await expect(first.locator(".whoami")).to_have_text("Ada")
    await expect(first.get_by_role("button", name="Find a match")).to_be_visible()
