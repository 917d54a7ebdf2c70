"""Sign in and Sign out, through the provider's own page."""

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, TOKEN_ENDED, axe, overflow
from tests.browser.racer import Racer
from tests.match.support import nothing_due, recorded
from tests.signin.support import bearer, begin, sign_in
from tests.support.peer import lobby


@pytest.fixture
def provider(provider, visit):
    visit.allow_origin(provider.url)
    return provider


async def authorize(page, sub):
    await page.get_by_placeholder("sub").fill(sub)
    await page.get_by_role("button", name="Authorize").click()


@pytest.mark.slow
async def test_a_guest_signs_in_from_an_invite_and_returns_to_it_as_the_same_player(serve, provider, visit):
    visit.allow(TOKEN_ENDED)
    server = await serve(**provider.flags)
    invite = f"{server.url}/r/{await lobby(await server.client('Bo'), seats=3)}"
    page = await visit(invite, size=PHONE)
    await expect(page.get_by_role("main")).to_contain_text("Bo")
    guest = await Racer(page).token()
    assert await axe(page) == [] and await overflow(page) == 0
    rows = await page.locator(".site-nav > *").evaluate_all("(links) => links.map((it) => it.offsetTop)")
    assert len(set(rows)) == 1
    visit.allow("ERR_FAILED.*login.js")
    await page.route("**/features/signin/login.js", lambda route: route.abort(), times=1)
    async with page.expect_event("load"):  # a script that failed is mended by a reload
        await page.get_by_role("button", name="Sign in").tap()
    await page.get_by_role("button", name="Sign in").tap()
    await authorize(page, "ada")
    await page.get_by_role("switch", name="Play as Ada Lovelace").tap()
    await page.get_by_role("button", name="Continue").tap()

    await expect(page).to_have_url(invite)
    await expect(page.get_by_role("main")).to_contain_text("Ada Lovelace")
    member = await Racer(page).token()
    assert member[:16] == guest[:16]
    other = await page.context.new_page()
    await other.goto(server.url)
    await other.get_by_role("button", name="Sign out", exact=True).click()
    for tab in (other, page):
        await expect(tab.get_by_role("button", name="Sign in")).to_be_visible()
    await other.close()
    await page.evaluate("localStorage.clear()")
    await page.goto(server.url)
    await expect(page.get_by_role("button", name="Sign in")).to_be_visible()
    assert (await Racer(page).token())[:16] != member[:16]


@pytest.mark.slow
async def test_a_guest_who_wants_the_daily_is_led_through_every_failure_to_it(serve, provider, visit):
    visit.allow("503.*/api/signin")
    server = await serve(**provider.flags, ranked_needs_jwt=True)
    await server.stock("daily")
    page = await visit(f"{server.url}/daily")
    await page.get_by_role("button", name="Play today").click()
    way_in = page.get_by_role("dialog").get_by_role("button", name="Sign in")
    provider.down = True
    await way_in.click()
    await expect(page.get_by_text("The login service does not answer")).to_be_visible()
    assert await axe(page) == []

    provider.down = False
    await way_in.click()
    await page.get_by_role("button", name="Deny").click()
    await expect(page.get_by_role("heading", level=1)).to_have_text("You were not signed in")
    await page.get_by_role("main").get_by_role("button", name="Sign in").click()
    await authorize(page, "bo")
    await page.get_by_role("button", name="Play today").click()
    await page.wait_for_url("**/r/*")


@pytest.mark.slow
async def test_the_providers_answer_signs_no_other_browser_in(serve, provider, visit):
    server = await serve(**provider.flags)
    eves, _ = await begin(server, "eve")
    visitor = await visit(f"{server.url}/signin?state={eves['state']}&code={eves['code']}")
    await expect(visitor.get_by_text("begun in another browser")).to_be_visible()
    assert provider.exchanges == []


@pytest.mark.slow
async def test_a_guest_makes_way_for_their_accounts_player_and_comes_back_at_sign_out(serve, provider, visit):
    visit.allow(TOKEN_ENDED)
    server = await serve(**provider.flags)
    await sign_in(server, "ada")
    guest = await server.client("Guest")
    await server.request("POST", "/api/me/recovery", headers=bearer(guest.token))
    invite = f"{server.url}/r/{await lobby(await server.client('Bo'), seats=2)}"
    page = await visit(invite, token=guest.token)
    await expect(page.get_by_role("main")).to_contain_text("Guest")
    await page.get_by_role("button", name="Sign in").click()
    await authorize(page, "ada")
    await expect(page.get_by_text("guest waits here")).to_be_visible()
    await expect(page.get_by_role("button", name="I’m ready")).to_be_visible()

    await page.goto(f"{server.url}/signin?state=spent&code=spent")  # as the Back button would
    await expect(page).to_have_url(f"{server.url}/")
    await page.goto(invite)
    await expect(page.get_by_role("main")).to_contain_text("Ada Lovelace")
    await page.get_by_role("button", name="Sign out", exact=True).click()
    await expect(page.locator(".whoami")).to_have_text("Guest")
    await expect(page).to_have_url(f"{server.url}/")


async def guest_with_a_waiting_game(server):
    guest = await server.client("Guest")
    await recorded(server, guest)
    await nothing_due(server, "settle")
    return guest


@pytest.mark.slow
@pytest.mark.parametrize("end", ["delete", "sign out the others"])
async def test_a_guest_who_is_someone_else_waits_however_the_member_goes(serve, provider, visit, end):
    visit.allow(TOKEN_ENDED)
    server = await serve(**provider.flags)
    guest = await guest_with_a_waiting_game(server)
    page = await visit(server.url, PHONE, guest.token)
    await page.get_by_role("button", name="Sign in").tap()
    await authorize(page, "ada")
    await expect(page.get_by_role("heading", name="Is Guest you?")).to_be_visible()
    await page.reload()
    await expect(page.get_by_role("switch", name="Play as Ada Lovelace")).not_to_be_checked()
    assert await axe(page) == [] and await overflow(page) == 0
    await page.get_by_role("button", name="No, start afresh").tap()
    await expect(page.get_by_role("button", name="Sign out", exact=True)).to_be_visible()
    assert not (await Racer(page).token()).startswith(guest.player) and "Lovelace" not in await server.contents()

    other = await page.context.new_page()
    await other.goto(f"{server.url}/me")
    await expect(other.get_by_role("button", name="Sign out", exact=True)).to_be_visible()
    if end == "delete":
        await other.get_by_role("button", name="Delete").tap()
        await other.get_by_role("button", name="Delete for good").tap()
    else:
        await server.request("DELETE", "/api/me/devices", headers=bearer((await sign_in(server))["token"]))
    for tab in (page, other):
        await expect(tab.locator(".whoami")).to_have_text("Guest")
    assert await Racer(page).token() == guest.token


@pytest.mark.slow
async def test_signing_in_from_the_idle_match_page_keeps_the_guest_and_joins_no_queue(serve, provider, visit):
    server = await serve(**provider.flags)
    guest = await guest_with_a_waiting_game(server)
    page = await visit(f"{server.url}/match?suits=1", token=guest.token)
    hosting = await page.context.new_page()
    await hosting.goto(f"{server.url}/r/{await lobby(guest, seats=2)}")
    await expect(hosting.get_by_label("Invite link")).to_be_visible()
    await page.get_by_role("button", name="Sign in").click()
    await authorize(page, "ada")
    await page.get_by_role("button", name="Yes, keep the results").click()
    for tab in (page, hosting):
        await expect(tab.get_by_role("button", name="Sign out", exact=True)).to_be_visible()
    await expect(page.get_by_role("button", name="Find a match")).to_be_visible()
    await expect(hosting.get_by_label("Invite link")).to_be_visible()
    assert (await Racer(page).token()).startswith(guest.player)


@pytest.mark.slow
async def test_a_lapsed_sign_in_can_be_renewed_or_ended(serve, provider, visit):
    server = await serve(**provider.flags)
    token = (await sign_in(server))["token"]
    await server.advance(86_400)
    page = await visit(server.url, PHONE, token)
    await expect(page.get_by_role("button", name="Sign in again")).to_be_visible()
    assert await axe(page) == [] and await overflow(page) == 0
    await page.get_by_role("button", name="Sign out", exact=True).tap()
    await expect(page.get_by_role("button", name="Sign in", exact=True)).to_be_visible()
    assert (await server.get("/api/me", headers=bearer(token))).status_code == 401
