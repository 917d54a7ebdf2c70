import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, TOKEN_ENDED, axe, overflow
from tests.signin.support import bearer
from tests.support.layouts import EASY_LINE
from tests.support.peer import race


@pytest.mark.slow
async def test_a_first_win_brings_one_offer_whose_code_works_on_another_device(server, visit):
    visit.allow("404.*/api/recover")
    ada = await server.client("Ada")
    room = await race(ada)
    await ada.play(*EASY_LINE)
    phone = await visit(f"{server.url}/r/{room}", PHONE, ada.token)
    offer = phone.get_by_role("complementary", name="Recovery code")
    await offer.get_by_role("button", name="Get a recovery code").tap()
    code = await phone.locator(".recovery-code").text_content()
    assert await axe(phone) == [] and await overflow(phone) == 0
    async with phone.expect_response("**/recovery/offer") as again:
        await phone.reload()
    assert await (await again.value).json() == {"offer": False}

    desk = await visit(f"{server.url}/me")
    await desk.get_by_role("link", name="I have a code").click()
    for typed, problem in ((code[:-1], "this has 19"), ("a" * 20, "No player has that code"), (code.lower(), None)):
        await desk.get_by_role("textbox", name="Recovery code").fill(typed)
        await desk.keyboard.press("Enter")
        if problem:
            await expect(desk.get_by_role("alert")).to_contain_text(problem)
    await expect(desk.get_by_role("heading", level=1)).to_have_text("Ada")
    await expect(desk.get_by_text("You have a code")).to_be_visible()


@pytest.mark.slow
async def test_the_host_of_an_event_gets_the_offer(server, visit):
    ada = await server.client("Ada")
    headers = bearer(ada.token)
    await server.stock("round")
    made = await server.request("POST", "/api/events", json={"title": "Club night"}, headers=headers)
    page = await visit(f"{server.url}/e/{made.json()['code']}", token=ada.token)
    offer = page.get_by_role("complementary", name="Recovery code")
    await offer.get_by_role("button", name="No thanks").click()
    await expect(offer).to_have_count(0)
    await expect(page.get_by_role("main")).to_be_focused()


@pytest.mark.slow
async def test_a_lost_ranked_game_brings_the_offer_and_signing_out_the_others_ends_its_code(server, visit):
    visit.allow(TOKEN_ENDED)
    await server.stock("daily")
    ada = await server.client("Ada")
    room = (await ada.ask("daily"))["code"]
    await ada.send("ready")
    await ada.expect("room", phase="countdown")
    await server.advance(10)
    await ada.expect("board")
    await ada.send("stop")
    await ada.expect("room", phase="finished")
    page = await visit(f"{server.url}/r/{room}", token=ada.token)
    await page.get_by_role("button", name="Get a recovery code").click()
    code = {"code": await page.locator(".recovery-code").text_content()}
    assert (await server.request("POST", "/api/recover/look", json=code)).status_code == 200
    link = (await server.request("POST", "/api/me/link", headers=bearer(ada.token))).json()

    await page.goto(f"{server.url}/me")
    await expect(page.get_by_text("Only this browser holds your player")).to_be_visible()
    await page.get_by_role("button", name="Sign out the others").click()
    await page.get_by_role("button", name="Sign them out").click()
    await expect(page.get_by_text("A code on paper")).to_be_visible()
    assert (await server.request("POST", "/api/recover", json=code)).status_code == 404
    assert (await server.request("POST", "/api/link", headers=bearer(link["secret"]))).status_code == 404


@pytest.mark.slow
async def test_a_page_from_before_a_code_was_made_asks_before_it_replaces_that_code(server, visit):
    ada = await server.client("Ada")
    page = await visit(f"{server.url}/me", token=ada.token)
    await expect(page.get_by_text("A code on paper")).to_be_visible()
    code = (await server.request("POST", "/api/me/recovery", headers=bearer(ada.token))).json()
    await page.get_by_role("button", name="Get a recovery code").click()
    await page.get_by_role("dialog", name="Make a new code").get_by_role("button", name="Cancel").click()
    await expect(page.get_by_text("You have a code")).to_be_visible()
    assert (await server.request("POST", "/api/recover", json=code)).status_code == 200
