"""<spider-race> in other sites' pages. `club.test` has its frames' storage partitioned, and `strict.test` blocked."""

import contextlib
import os
import re

import pytest
from playwright.async_api import expect

from tests.browser.chromium import DESKTOP, PHONE, axe, overflow
from tests.browser.firefox import firefox_at
from tests.browser.wire import other_site
from tests.support.peer import lobby
from tests.support.server import free_port
from tests.support.waiting import until

FIREFOX = os.environ.get("SPIDER_RACE_FIREFOX")
# `heard` is all that the page could learn from its frames.
ARTICLE = """<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>An article</title>
<link rel="icon" href="data:,"><script>window.heard = []; window.fired = [];
addEventListener("message", ({{ data }}) => heard.push(data));
for (const it of ["started", "finished"]) addEventListener(`spider-race:${{it}}`, (event) => fired.push(event.detail));
</script><script type="module" src="{game}/embed.js"></script>
<main style="transform: scale(1); overflow: hidden"><p style="height: 300px">Before</p>{tags}
<p style="height: 1500px">After</p></main>"""
# But for the preference that `visit` itself stores.
STORED = """() => {
  try { return JSON.stringify([{...localStorage, "spider-race.finish": undefined}, {...sessionStorage}]) }
  catch { return "blocked" }
}"""
NOTHING = "[{},{}]"

pytestmark = pytest.mark.whole_browser


@pytest.fixture
async def article(serve):
    """`await article(tags)` gives the server, its address, and the article's."""

    async def served(tags, host="club.test", game="race.test", **settings):
        port = free_port()
        server = await serve(**{"allowed_origins": f"http://{host}:{port}"} | settings)
        await server.stock("one", "two", "three")
        own = f"http://{game}:{server.port}"
        await stack.enter_async_context(other_site(port, ARTICLE.format(game=own, tags=tags.format(game=own))))
        return server, own, f"http://{host}:{port}/"

    async with contextlib.AsyncExitStack() as stack:
        yield served


def button(where, name):
    return where.get_by_role("button", name=name)


async def start_daily(game):
    await button(game, "Play today’s deal").click()
    await game.locator('[data-key="ready"]').click()
    await expect(game.locator(".playing-card[data-card]")).to_have_count(10)


async def stop(game):
    await button(game, "Stop").click()
    await button(game.get_by_role("dialog"), "Stop").click()
    await expect(game.locator(".result-hero")).to_be_visible()


async def has_its_height(page):
    gap = "Math.abs(document.body.getBoundingClientRect().height - innerHeight) <= 1"
    await page.frames[1].wait_for_function(f"() => {gap}")


async def opened_window(page, game, name="Use one player here"):
    async with page.context.expect_page() as opened:
        await button(game, name).click()
    return await opened.value


def tokens(server):
    return {session.token for session in server.site.sessions if session.token}


@pytest.mark.slow
async def test_a_daily_on_a_phone_waits_for_a_tap_fills_the_screen_and_outlives_a_reload(article, visit):
    server, own, address = await article('<spider-race view="daily" suits="1"></spider-race>')
    visit.allow_origin(own)
    page = await visit(address, size=PHONE)
    game, frame = page.frame_locator("iframe"), page.locator("iframe")
    await expect(button(game, "Play today’s deal")).to_be_visible()
    await has_its_height(page)
    await expect(game.locator(".site-header")).to_be_hidden()
    assert await axe(page.frames[1]) == [] and await overflow(page) == 0
    assert [await it.evaluate(STORED) for it in page.frames] == [NOTHING, NOTHING]
    assert not server.site.sessions and not await page.context.cookies()

    await start_daily(game)
    (token,), whole = tokens(server), {"x": 0, "y": 0, "width": PHONE[0], "height": PHONE[1]}
    assert await frame.bounding_box() == whole
    code = page.frames[1].url.rpartition("/")[2]
    assert await page.evaluate("fired") == [{"code": code, "kind": "daily"}]
    assert await page.evaluate("history.length") <= 2

    await page.reload()
    await expect(game.locator(".playing-card[data-card]")).to_have_count(10)
    assert await frame.bounding_box() == whole and tokens(server) == {token}
    await game.locator('[data-key="menu"]').click()
    await button(game, "Back to the page").click()
    await expect(page.locator("dialog:modal")).to_have_count(0)
    await game.locator('[data-key="menu"]').click()
    await button(game, "Fill the screen").click()
    await expect(page.locator("dialog:modal")).to_have_count(1)

    await stop(game)
    await expect(page.locator("dialog:modal")).to_have_count(0)
    await has_its_height(page)
    (finished,) = await page.evaluate("fired")
    assert finished == {"code": code, "kind": "daily", "status": "stopped", "runs": 0, "place": 1, "ms": finished["ms"]}
    assert await page.evaluate("document.documentElement.style.overflow") == ""
    await button(game, "Preferences").click()
    await expect(button(game.get_by_role("dialog"), "Close")).to_be_in_viewport()
    await button(game.get_by_role("dialog"), "Close").click()
    await expect(game.get_by_role("link", name="front page")).to_have_count(0)
    await game.get_by_role("link", name="To the start").click()
    await expect(game.get_by_text("1 day in a row")).to_be_visible()
    assert token not in await page.evaluate("JSON.stringify([heard, localStorage, sessionStorage])")


@pytest.mark.slow
async def test_each_view_follows_the_page_and_a_site_that_is_not_allowed_is_told_what_to_set(article, visit):
    server, own, address = await article('<spider-race view="leaderboard"></spider-race>')
    bo = await server.client("Bo")
    code, (bos,) = await lobby(bo, seats=2), tokens(server)
    visit.allow_origin(own)
    page = await visit(address)
    game, element = page.frame_locator("iframe"), page.locator("spider-race")
    show = "(it, wanted) => Object.entries(wanted).forEach((pair) => it.setAttribute(...pair))"
    for view, heading in {
        "leaderboard": "Daily deal",
        "bot": "Race a bot",
        "practice": "Practi",
        "race": "a friend",
    }.items():
        await element.evaluate(show, {"view": view})
        await expect(game.get_by_role("heading", level=1)).to_contain_text(heading)
        await has_its_height(page)
        assert [await it.evaluate(STORED) for it in page.frames] == [NOTHING, NOTHING] and tokens(server) == {bos}

    await page.evaluate("document.documentElement.lang = 'nb-NO'")
    await expect(button(game, "Lag en lenke")).to_be_visible()
    await page.evaluate("document.body.style = 'color: oklch(0.9 0 0); background: #111; accent-color: navy'")
    await expect(game.locator("html")).to_have_attribute("data-theme", "dark")
    await expect(game.locator(".btn-primary")).to_have_css("background-color", "rgb(0, 0, 128)")
    assert await axe(page.frames[1]) == []

    await element.evaluate(show, {"lang": "en", "view": "room"})
    await expect(element).to_contain_text("need a “code”")
    await element.evaluate(show, {"code": code})
    await game.get_by_role("link", name="Go to the race").click()
    await expect(game.locator('[data-key="ready"]')).to_be_visible()
    await has_its_height(page)

    stranger = await visit(elsewhere := address.replace("club.test", "other.test"))
    await expect(stranger.locator("spider-race code")).to_have_text(f"--allowed-origins {elsewhere.rstrip('/')}")


@pytest.mark.slow
async def test_a_plain_iframe_waits_for_the_visitor_too(article, visit):
    server, own, address = await article('<iframe src="{game}/" width="800" height="600"></iframe>')
    visit.allow_origin(own)
    page = await visit(address)
    game = page.frame_locator("iframe")
    await expect(button(game, "Open the game")).to_be_visible()
    assert await page.frames[1].evaluate(STORED) == NOTHING and not server.site.sessions
    await button(game, "Open the game").click()
    name = await game.locator(".whoami").text_content()
    await page.reload()
    await expect(game.locator(".whoami")).to_have_text(name)


@pytest.mark.slow
@pytest.mark.parametrize(("host", "chosen"), [("club.test", "guest"), ("strict.test", "own")])
async def test_the_guest_is_kept_and_becomes_one_player_with_our_sites_unseen_by_the_page(article, visit, host, chosen):
    server, own, address = await article('<spider-race></spider-race><spider-race view="race"></spider-race>', host)
    visit.allow_origin(address)
    tab = await visit(own, size=DESKTOP)
    names = {"own": await tab.locator(".whoami").text_content()}
    page = await tab.context.new_page()
    await page.goto(address)
    game, second = (page.frame_locator("iframe").nth(n) for n in (0, 1))
    (own_token,) = tokens(server)
    await start_daily(game)
    (guest_token,) = tokens(server) - {own_token}
    assert (await page.frames[1].evaluate(STORED) == "blocked") == (host == "strict.test")
    await page.reload()
    await stop(game)
    names["guest"] = await game.locator('.embed-strip [data-key="name"]').text_content()
    await page.locator("spider-race").last.scroll_into_view_if_needed()
    await button(second, "Get a link").click()
    await expect(second.locator('.embed-strip [data-key="name"]')).to_have_text(names["guest"])
    await expect(second.locator(".invite .help")).to_have_text("Send the link, or let them scan this.")

    await page.locator("spider-race").first.scroll_into_view_if_needed()
    window = await opened_window(page, game)
    await expect(window.get_by_text(f"The guest who has played on {host}")).to_be_visible()
    assert await axe(window) == []
    await button(window, "Continue as").nth(["own", "guest"].index(chosen)).click()
    if chosen == "own":
        await button(game.get_by_role("dialog"), "Change player").click()
    await expect(game.get_by_text(f"You are {names[chosen]} in both places")).to_be_visible()
    await expect(tab.locator(".whoami")).to_have_text(names[chosen])
    await until(lambda: len(tokens(server)) == 1)
    (token,) = tokens(server)
    seen = await page.evaluate("JSON.stringify([heard, localStorage, sessionStorage])")
    assert set(re.findall(r"[0-9a-f]{16}\.[\w-]+", seen)) <= {guest_token} and token != guest_token
    if chosen == "guest":
        assert (await server.get("/api/me", headers={"authorization": f"Bearer {guest_token}"})).status_code == 401

    await page.reload()
    if host == "strict.test":
        await button(await opened_window(page, game, "Continue as my player"), "Continue as").click()
    await expect(game.locator('.embed-strip [data-key="name"]')).to_have_text(names[chosen])
    assert token not in await page.evaluate("JSON.stringify([heard, localStorage, sessionStorage])")


@pytest.mark.slow
async def test_a_page_that_opens_our_window_itself_is_told_nothing(article, visit):
    _, own, address = await article("")
    visit.allow_origin(own)
    page = await visit(address)
    async with page.context.expect_page() as opened:
        await page.evaluate("(own) => void (window.ours = open(`${own}/connect`))", own)
    window = await opened.value
    await expect(window.locator(".whoami")).to_be_visible()
    await window.evaluate("addEventListener('message', () => opener.postMessage('heard', '*'))")
    await page.evaluate("ours.postMessage({ asker: location.origin }, '*')")
    await page.wait_for_function("heard.includes('heard')")
    await expect(button(window, "Continue as")).to_have_count(0)
    assert await page.evaluate("heard") == ["heard"]


@pytest.mark.slow
@pytest.mark.skipif(not FIREFOX, reason="No Firefox: install one, or name it in SPIDER_RACE_FIREFOX.")
async def test_in_firefox_the_frames_guest_is_kept_apart_until_it_is_joined(article, tmp_path):
    server, own, address = await article("<spider-race></spider-race>", "localhost", "127.0.0.1")
    name = "document.querySelector('.embed-strip [data-key=name]')?.textContent"
    async with firefox_at(own, FIREFOX, tmp_path) as tab:
        mine = await tab.until("document.querySelector('.whoami')?.textContent")
        (token,) = tokens(server)
        await tab.go(address)
        await (game := await tab.other(f"{own}/daily")).click('[data-key="play"]')
        await game.until("!!document.querySelector('[data-key=ready]')")
        guest = await game.until(name)
        assert token not in tokens(server)
        await tab.go(address)
        game = await tab.other(f"{own}/r/")
        assert await game.until(name) == guest
        await game.until("!!document.querySelector('[data-key=ready]') && innerHeight >= document.body.offsetHeight")
        await tab.until("document.querySelector('spider-race').scrollIntoView(false) ?? true")
        await game.click('[data-key="join"]')
        window = await tab.other(f"{own}/connect")
        # By script, since the window closes before Firefox could answer for a pointer.
        await window.until(
            "!!(self.choice = document.querySelector('.panel .btn')) && setTimeout(() => choice.click())"
        )
        await until(lambda: tokens(server) == {token})
        await tab.go(address)
        assert await (await tab.other(own)).until(name) == mine


@pytest.mark.slow
async def test_a_link_starts_a_race_a_bot_or_a_challenge_and_back_starts_no_other(server, visit):
    await server.stock("one", "two", "three", suits=2)
    page = await visit(f"{server.url}/new/race?suits=2")
    for what, kind in (("race", "friendly"), ("bot", "bot")):
        if what != "race":
            await page.goto(f"{server.url}/new/{what}?suits=2")
        await page.wait_for_url("**/r/*")
        room = (await server.get(f"/api/rooms/{page.url.rpartition('/')[2]}")).json()
        assert (room["kind"], room["rules"]["suits"]) == (kind, 2)
    await page.goto(f"{server.url}/new/challenge?suits=2")
    await page.wait_for_url("**/e/*")
    await expect(page.get_by_text("2 suits").first).to_be_visible()
    await page.go_back()
    await expect(page).to_have_url(f"{server.url}/")
