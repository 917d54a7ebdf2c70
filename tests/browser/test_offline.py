"""The site with no server. The server is really stopped, since a browser's offline mode misses a worker's requests."""

import re

import msgspec
import pytest
from playwright.async_api import expect

from bench.storm.redises import free_port
from spider_race.bundled import SEEDS
from spider_race.game.solver.practice import file_name, parse_deals
from tests.browser.chromium import PHONE, TOKEN_ENDED, axe
from tests.browser.racer import Racer
from tests.browser.wire import CUT_OFF, Wire
from tests.support.layouts import EASY, EASY_LINE
from tests.support.waiting import until

INSTALLED = """async () => {
  await navigator.serviceWorker.ready;
  while (!navigator.serviceWorker.controller) await new Promise(requestAnimationFrame);
}"""
KEPT = """async () => {
  const kept = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return kept.flat().map(({ url }) => url);
}"""
THEME = "getComputedStyle(document.documentElement).getPropertyValue('--release')"
FOLDERS = (
    "[...new Set(performance.getEntriesByType('resource').flatMap(({ name }) => name.match(/v\\/\\w{10}/) ?? []))]"
)


async def installed(visit, url, **options):
    visit.allow(CUT_OFF)
    page = await visit(url, service_workers="allow", **options)
    await page.evaluate(INSTALLED)
    return page


async def stop(server, page):
    """What the browser's ordinary cache holds goes too, as it may at any time."""
    await server.stop()
    await (await page.context.new_cdp_session(page)).send("Network.clearBrowserCache")


async def history(server, player, count):
    async def races():
        found = (await server.get(f"/api/players/{player.player}/races")).json()["races"]
        return len(found) == count and found

    return await until(races, within=30)


def opening_line(suits, seed, length):
    deal = next(deal for deal in parse_deals((SEEDS / file_name(suits)).read_bytes()) if deal.seed == seed)
    return msgspec.to_builtins(deal.actions[:length])


@pytest.mark.slow
@pytest.mark.timeout(200)
async def test_after_one_visit_practice_needs_no_server_and_its_games_join_the_history_once(serve, visit, tmp_path):
    (tmp_path / "logo.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>')
    server = await serve(site_dir=tmp_path)
    player = await server.client("Ada")
    page = await installed(visit, server.url, size=PHONE, token=player.token)
    await page.goto(f"{server.url}/me")
    await expect(page.get_by_role("heading", name="Ada").first).to_be_visible()
    assert sorted(url.removeprefix(server.url) for url in await page.evaluate(KEPT) if "/static/v/" not in url) == [
        "/",
        *(f"/api/practice?suits={suits}" for suits in (1, 2, 4)),
        "/manifest.webmanifest",
    ]
    await stop(server, page)

    for path in "daily", "r/ABCD2345", "match", "me":
        await page.goto(f"{server.url}/{path}")
        await expect(page.get_by_role("heading", name="This page needs the server")).to_be_visible()
    assert await page.locator(".brand img").evaluate("(logo) => logo.decode().then(() => true)")
    assert await axe(page) == []
    await page.get_by_role("link", name="Practise").tap()
    ada = Racer(page)
    await ada.press("Play a random deal")
    await ada.seated()
    await ada.confirm("Stop")
    await expect(page.get_by_text("joins your history when")).to_be_visible()
    assert await axe(page) == []

    for suits in 2, 4:
        await page.goto(f"{server.url}/practice?seed=practice-7&suits={suits}")
        ada = Racer(page)
        await ada.seated()
        await ada.play(*opening_line(suits, "practice-7", 3), {"type": "deal"})
    await ada.press("Hint")
    await expect(page.locator(".is-hinted").first).to_be_visible()
    assert await axe(page) == []
    cards = await ada.cards()
    await ada.press("Undo")
    assert await ada.cards() != cards
    await ada.press("Redo")

    await page.clock.install()
    await ada.press("Pause")
    await expect(page.locator(".playing-card")).to_have_count(0)
    assert await axe(page) == []
    await page.clock.fast_forward("01:00:00")
    await page.goto(server.url)
    await page.get_by_role("link", name=re.compile("Go on with.*4 suits")).tap()
    await expect(ada.stat("moves")).to_have_text("6")
    assert await ada.cards() == cards

    # A second tab takes the game on, and the first steps aside.
    second = await page.context.new_page()
    await second.goto(page.url)
    await Racer(second).press("Go on")
    await Racer(second).press("Undo")
    await expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    await Racer(second).confirm("Stop")
    await page.reload()
    await expect(page.get_by_role("heading", name="You stopped")).to_be_visible()

    await server.start()
    for tab in page, second:
        await tab.wait_for_url("**/r/*")
    assert page.url == second.url
    races = await history(server, player, 2)
    assert sorted((race["suits"], race["seq"]) for race in races) == [(1, 0), (4, 7)]
    assert all(race["ms"] < 3_600_000 for race in races)


@pytest.mark.slow
async def test_a_practice_game_goes_on_when_its_link_is_cut_and_through_a_pause(server, visit):
    player = await server.client("Ada")
    code = (await player.ask("practise", deal=EASY))["code"]
    await player.play(*EASY_LINE[:2])
    visit.allow(CUT_OFF)
    async with Wire(server.port) as wire:
        ada = Racer(page := await visit(f"{wire.url}/r/{code}", token=player.token))
        ada.seq = 2
        await page.wait_for_function(f"() => localStorage['spider-race.practice.{code}']")
        await ada.play(EASY_LINE[2])
        wire.cut()
        await ada.play(EASY_LINE[3])
        await page.wait_for_url(f"**/practice/{code}")
        await ada.settled()
        await ada.play(*EASY_LINE[4:6], {"type": "deal"})
        await expect(page.locator(".is-turning")).to_have_count(0)
        await ada.press("Pause")
        wire.mend()
        await expect(page.locator("html")).to_have_attribute("data-link", "online")
        await page.goto(f"{wire.url}/r/{code}")
        await ada.press("Go on")
        await expect(ada.stat("moves")).to_have_text("7")
        await ada.confirm("Stop")
        await expect(page.get_by_role("link", name="Replay")).to_be_visible()
    (race,) = await history(server, player, 1)
    assert race["seq"] == 7 and race["code"] != code


@pytest.mark.slow
async def test_a_kept_game_is_its_own_players_alone_and_is_deleted_with_them(server, visit):
    visit.allow(TOKEN_ENDED)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = (await ada.ask("practise", deal=EASY))["code"]
    page = await visit(f"{server.url}/r/{code}", token=ada.token)
    await Racer(page).press("Pause")
    await expect(paused := page.get_by_role("heading", name="Paused")).to_be_visible()

    for player, heading in (bo, page.get_by_role("heading", name="That game is not in this browser")), (ada, paused):
        await page.evaluate("(token) => localStorage['spider-race.token'] = JSON.stringify(token)", player.token)
        await page.goto(f"{server.url}/practice/{code}")
        await expect(heading).to_be_visible()

    await page.goto(f"{server.url}/me")
    await page.get_by_role("button", name="Delete").click()
    await page.get_by_role("button", name="Delete for good").click()
    await expect(page.get_by_text("Your player is deleted").first).to_be_visible()
    assert await page.evaluate(f"localStorage['spider-race.practice.{code}']") is None


@pytest.mark.slow
@pytest.mark.timeout(200)
async def test_under_a_sub_path_an_upgrade_spares_a_running_game_and_comes_with_the_next_start(serve, visit, tmp_path):
    port = free_port()
    home = f"http://127.0.0.1:{port}/spider/"

    async def release(name):
        (folder := tmp_path / name).mkdir()
        (folder / "theme.css").write_text(f":root {{ --release: {name}; }}")
        return await serve(port=port, public_url=home, site_dir=folder)

    server = await release("old")
    page = await installed(visit, f"{home}practice?seed=practice-1")
    ada, line = Racer(page), opening_line(1, "practice-1", 4)
    await ada.play(*line[:2])
    await ada.settled()
    (old,) = await page.evaluate(FOLDERS)
    await page.evaluate("window.unreloaded = true")

    await stop(server, page)
    server = await release("new")
    started = await page.context.new_page()
    await started.goto(home, wait_until="commit")
    await started.wait_for_function(f"() => document.querySelector('.hero') && {THEME} === 'new'")
    (new,) = await started.evaluate(FOLDERS)
    await until(lambda: started.evaluate("navigator.serviceWorker.ready.then((it) => !!it.waiting)"))
    await started.close()

    await stop(server, page)
    await ada.play(line[2])
    await page.wait_for_url("**/spider/practice/*")
    await ada.settled()
    await ada.play(line[3])
    await ada.settled()
    assert await page.evaluate(f"[window.unreloaded, {THEME}, {FOLDERS}]") == [True, "old", [old]]

    address = page.url

    async def old_release_gone():
        await page.goto("about:blank")
        await page.goto(address)
        return not any(old in url for url in await page.evaluate(KEPT))

    await until(old_release_gone)
    await ada.press("Go on")
    await expect(ada.stat("moves")).to_have_text("4")
    assert await page.evaluate(f"[{THEME}, {FOLDERS}]") == ["new", [new]]
