"""The example in deploy/embed-example, as a second origin that hands the game a token."""

import contextlib
import os
import re
import sys

import pytest
from playwright.async_api import expect

from tests.client.bots import program, read_until
from tests.ops.support import ROOT, SECRET, signed
from tests.support.server import free_port
from tests.support.waiting import until

NAME = '.embed-strip [data-key="name"]'


@pytest.fixture
async def club(serve, visit):
    """`await club()` gives the server, the club's page, and its daily, which has just turned a guest away."""

    async def opened(*flags, key=SECRET):
        port = free_port()
        origin = f"http://club.test:{port}"
        share = origin + "/?game={path}"
        server = await serve(jwt_key=SECRET, ranked_needs_jwt=True, allowed_origins=origin, share_url=share)
        game = f"http://race.test:{server.port}/"
        command = (sys.executable, ROOT / "deploy/embed-example/club.py", "--port", str(port), "--game", game, *flags)
        process = await stack.enter_async_context(program(*command, env=os.environ | {"SPIDER_RACE_JWT_KEY": key}))
        await read_until(process, "The club is at")
        visit.allow_origin(game)
        page = await visit(origin)
        await server.stock("daily", "race")
        game = page.frame_locator("#daily iframe")
        await game.get_by_role("button", name="Play today").click()
        await expect(page.locator("output")).to_have_text("Playing as a guest")
        await expect(game.get_by_text("Sign in on this site")).to_be_visible()
        return server, page, game

    async with contextlib.AsyncExitStack() as stack:
        yield opened
        await visit.close()  # before the club goes, as its page may be asking for a token


async def log_in(page, name):
    await page.get_by_label("Member").fill(name)
    await page.get_by_role("button", name="Log in").click()


def signed_in(server):
    return [session for session in server.site.sessions if session.signed_in]


@pytest.mark.slow
async def test_a_member_plays_ranked_and_leaves_nothing_behind_for_the_next_visitor(club):
    server, page, game = await club()
    guest = await game.locator(NAME).text_content()
    await log_in(page, "Åse <b>")
    await expect(page.locator("output")).to_have_text("Playing as Åse <b>")
    await expect(game.locator(NAME)).to_have_text("Åse <b>")
    await game.get_by_role("button", name="Play today").click()
    await expect(game.get_by_text("your one attempt")).to_be_visible()
    stored = "".join(
        [await it.evaluate("JSON.stringify([localStorage, sessionStorage, history.state])") for it in page.frames]
    )
    assert not re.search(r"eyJ[\w-]{9,}\.", stored)  # a JWT's first part; a random token may hold the three letters

    (first,) = signed_in(server)
    await page.reload()
    await expect(page.locator("output")).to_have_text("Playing as Åse <b>")
    assert {session.token for session in signed_in(server)} == {first.token}

    await log_in(page, "Bo")
    await expect(game.locator(NAME)).to_have_text("Bo")
    await page.get_by_role("button", name="Log out").click()
    await expect(game.locator(NAME)).to_have_text(guest)
    await until(lambda: not signed_in(server))


@pytest.mark.slow
async def test_a_member_is_told_the_truth_about_a_rename_and_a_deletion(club):
    _, page, game = await club()
    await log_in(page, "Ada")
    await expect(game.locator(NAME)).to_have_text("Ada")
    await game.locator(NAME).click()
    await game.get_by_role("textbox", name="Name").fill("Lovelace")
    await game.get_by_role("textbox", name="Name").press("Enter")
    await expect(game.get_by_role("dialog")).to_contain_text("Your name was set by this site")

    await game.get_by_role("dialog").get_by_role("link", name="My page").click()
    await game.get_by_role("button", name="Delete").click()
    await game.get_by_role("button", name="Delete for good").click()
    await expect(game.get_by_text("You are still signed in, so you start afresh")).to_be_visible()


@pytest.mark.slow
async def test_shared_links_lead_to_the_club_and_so_does_the_way_to_sign_in(club, visit):
    server, page, _ = await club()
    game = page.frame_locator("#race iframe")
    await page.locator("#race").scroll_into_view_if_needed()
    await game.get_by_role("button", name="Get a link").click()
    link = await game.get_by_label("Invite link").input_value()
    assert re.fullmatch(re.escape(page.url) + r"\?game=r/\w{8}", link)
    friend = await visit(link)
    await friend.frame_locator("#race iframe").get_by_role("link", name="Go to the race").click()
    await expect(friend.frame_locator("#race iframe").get_by_label("Invite link")).to_have_value(link)

    await friend.goto(f"http://race.test:{server.port}/daily")
    await friend.get_by_role("button", name="Play today").click()
    await friend.get_by_role("link", name="Go to club.test").click()
    await friend.frame_locator("#daily iframe").get_by_role("button", name="Play today").click()
    await expect(friend.get_by_label("Member")).to_be_focused()


@pytest.mark.slow
async def test_a_token_is_renewed_in_time_on_the_same_socket(club):
    server, page, _ = await club("--seconds", "8")
    await log_in(page, "Ada")
    await expect(page.locator("output")).to_have_text("Playing as Ada")
    (session,) = await until(lambda: signed_in(server))
    first_expiry = server.now() + 8000
    await until(lambda: server.now() > first_expiry)
    assert await until(lambda: signed_in(server)) == [session]


@pytest.mark.slow
async def test_a_refused_token_is_explained_and_a_good_one_still_works(club):
    server, page, game = await club(key=SECRET * 2)
    await log_in(page, "Ada")
    await expect(game.get_by_text("Your sign-in was not accepted")).to_be_visible()
    await expect(page.get_by_role("alert")).to_contain_text("signature")
    await expect(game.locator("html")).to_have_attribute("data-link", "online")
    by_attribute = "(it, jwt) => { it.removeAttribute('jwt-url'); it.setAttribute('jwt', jwt) }"
    await page.locator("#daily").evaluate(by_attribute, signed(name="Ada"))
    await expect(game.locator(NAME)).to_have_text("Ada")
    assert len(signed_in(server)) == 1


@pytest.mark.slow
async def test_only_an_allowed_parent_is_listened_to(club, visit):
    _, page, _ = await club()
    game = page.frames[1]
    # The browser would not even show the frame to another origin, so those messages are made by hand.
    forge = """([jwt, origin, source]) => dispatchEvent(
      new MessageEvent("message", { data: { type: "spider-race:token", jwt }, origin, source: window[source] }))"""
    state = "document.documentElement.dataset.link"
    origin = page.url.rstrip("/")
    for sender in (("http://other.test", "parent"), ("null", "parent"), (origin, "self")):
        assert await game.evaluate(f"(it) => (({forge})(it), {state})", [signed(name="Eve"), *sender]) == "online"
    assert await game.evaluate(f"(it) => (({forge})(it), {state})", [signed(name="Ada"), origin, "parent"]) != "online"
    await expect(game.locator(NAME)).to_have_text("Ada")
