"""Watching in a real browser: the list, a race, the TV, the overlay, an iframe, and the organiser's links."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, axe, overflow
from tests.browser.wire import CUT_OFF, other_site
from tests.support.layouts import EASY_LINE
from tests.support.peer import race, rematch
from tests.support.server import free_port
from tests.watch.support import DEAL, finish, hosted, start

FACES = """(tile) => [...tile.querySelectorAll(".playing-card[data-card][data-column]")]
  .map((card) => [Number(card.dataset.column), Number(card.style.zIndex), card.dataset.card])
  .sort((a, b) => a[0] - b[0] || a[1] - b[1]).map((it) => it[2])"""
NOTE_BARE_TILES = """new MutationObserver(() => {
  const bare = document.querySelector('.watch-tile[data-shows="nothing"]');
  window.sawBareTile ||= bare?.checkVisibility({ visibilityProperty: true });
}).observe(document, { subtree: true, childList: true, attributes: true });"""


def tile(page, racer):
    return page.locator(f'.watch-tile[data-player="{racer.player}"]')


async def shows_the_board(page, racer):
    await expect(tile(page, racer)).to_have_attribute("data-seq", str(racer.seq))
    cards = [card for _, (_, up) in sorted(racer.columns[racer.player].items()) for card in up]
    assert await tile(page, racer).evaluate(FACES) == cards


async def sound(page):
    assert await axe(page) == [] and await overflow(page) == 0


async def test_a_listed_race_is_watched_from_its_middle_to_its_result(server, visit):
    ada, bo = await server.client("Ada"), await server.client("<b>Bo</b>")
    await race(ada, bo, public=True)
    await server.advance(20)
    await ada.play(*EASY_LINE[:30])
    page = await visit(f"{server.url}/watch", script=NOTE_BARE_TILES)
    await page.get_by_role("link", name="Friendly race: Ada, <b>Bo</b>").click()
    await shows_the_board(page, ada)
    await expect(tile(page, ada)).to_be_visible()
    assert not await page.evaluate("window.sawBareTile")
    await expect(page.locator(".watch-crowd")).to_have_text("1 watching")
    await page.wait_for_function("() => document.querySelector('.chart-line')?.getAttribute('d').split('V').length > 9")

    await bo.play(DEAL)
    await shows_the_board(page, bo)
    await ada.play(*EASY_LINE[30:])
    await finish(bo)
    await expect(page.locator(".watch-result")).to_contain_text("Ada wins in 0:")
    await expect(page.get_by_role("link", name="Watch the replay")).to_be_visible()


@pytest.mark.slow
async def test_a_blind_race_shows_outlines_outlasts_a_restart_and_turns_into_its_replay(server, visit):
    visit.allow(CUT_OFF)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo, spectate="blind", delay=60)
    page = await visit(f"{server.url}/watch/{code.lower()}", size=PHONE)
    await expect(tile(page, ada)).to_contain_text("The board shows in")
    await expect(page.locator(".watch-panels")).to_be_hidden()
    await ada.play(DEAL)
    await server.stop()
    await server.start()
    await server.advance(90)
    await expect(tile(page, ada).get_by_role("img", name=re.compile("64"))).to_be_visible()
    await expect(page.locator(".playing-card:visible, [data-card]")).to_have_count(0)
    await sound(page)

    await server.advance(900)
    await expect(page.locator(".replay .playing-card[data-card]").first).to_be_visible()
    await expect(page.locator(".watch-result")).to_contain_text("Ada got furthest")

    # Whoever has begun on the replay chooses when to go on.
    await page.locator(".replay h1").tap()
    await server.stock("the rematch")
    back = await server.client(token=ada.token)
    await back.ask("join", code=code)
    second = await rematch(back)
    await page.get_by_role("button", name="To the next race").tap()
    await expect(page.locator(".watch-stage")).to_have_attribute("data-code", second)


@pytest.mark.slow
async def test_a_blind_race_is_told_as_it_happens_and_replayed_from_where_it_was_decided_on_the_tv_too(server, visit):
    await server.stock("for the bots")
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo, spectate="blind", public=True)
    await server.advance(20)
    await bo.play(*EASY_LINE[:6])
    page, late = await visit(f"{server.url}/watch/{code}"), await visit(f"{server.url}/r/{code}")
    story = page.locator(".watch-stage .watch-story li")
    await expect(story).to_contain_text([re.compile(r"0:2\d.Bo. takes the lead"), "They’re off"])
    await expect(late.locator(".watch-gap")).to_contain_text("leads by")
    await server.advance(600)
    await ada.play(*EASY_LINE[:20])
    await bo.send("react", emote="nice")
    await expect(story).to_contain_text(["Nice", re.compile("Ada. takes the lead"), re.compile("Bo. takes the lead")])
    await expect(page.locator(".watch-gap")).to_contain_text(re.compile(r"Ada. leads by \d+"))
    await sound(page)

    await finish(ada, bo)
    for each in (page, late):
        await expect(each.locator(".replay-decided")).to_contain_text("Ada takes the lead for good at 10:")
        assert await each.locator(".replay-scrub").evaluate("(it) => it.valueAsNumber") > 600_000
        await expect(each.locator(".replay-lane .playing-card[data-card]").first).to_be_visible()
    await late.close()

    await server.advance(3)
    await page.goto(f"{server.url}/tv")
    await expect(page.locator(".watch-rerun")).to_be_visible()
    await expect(page.locator(".watch-status")).to_contain_text("This is not live")
    await expect(page.locator(".watch-result")).to_contain_text("Ada got furthest")
    await expect(page.locator(".watch-status")).to_contain_text("Both racers are bots")


@pytest.mark.slow
async def test_an_organiser_runs_sixteen_racers_and_the_links_follow_the_rounds(server, visit):
    await server.stock("round two")
    host = await server.client("Host")
    racers = [await server.client(f"Racer {number}") for number in range(16)]
    code, key = await hosted(host, *racers)
    caster = await visit(f"{server.url}/r/{code}", token=host.token)
    link = await caster.get_by_role("textbox", name="Caster link").input_value()
    overlay_link = await caster.get_by_role("textbox", name="Stream overlay").input_value()
    assert link == f"{server.url}/watch/{code}#key={key}"
    await caster.close()
    await host.ask("join", code=code, or_watch=True)

    caster, overlay = await visit(link), await visit(overlay_link, size=(800, 600))
    await expect(caster.locator(".watch-names li")).to_have_count(16)
    await start(host, *racers)
    await racers[9].play(*EASY_LINE[:40])
    await racers[3].play(DEAL)
    await caster.get_by_role("button", name="Show Racer 3’s board").click()
    await shows_the_board(caster, racers[3])
    await shows_the_board(caster, racers[9])
    await sound(caster)

    await expect(overlay.locator(".racer").first).to_contain_text("Racer 9")
    await expect(overlay.locator(".racer").last).to_be_in_viewport(ratio=1)
    grounds = "() => [...document.querySelectorAll('html, body, main')].map((it) => getComputedStyle(it).background)"
    assert all(ground.startswith("rgba(0, 0, 0, 0) none") for ground in await overlay.evaluate(grounds))

    await finish(*racers)
    async with caster.expect_download() as download:
        await caster.get_by_role("link", name="Download results (CSV)").click()
    assert (await (await download.value).path()).read_text("utf-8-sig").count("\n") == 17
    second = await rematch(host, *racers)
    await start(host, *racers)
    await expect(overlay.locator(".overlay")).to_have_attribute("data-code", second)
    await expect(caster.locator(".watch-stage")).to_have_attribute("data-code", second)
    await shows_the_board(caster, racers[0])


@pytest.mark.slow
async def test_the_tv_shows_bots_until_people_race_and_moves_on_when_they_are_done(server, visit):
    await server.stock("for the bots")
    page = await visit(f"{server.url}/watch", size=PHONE, locale="da-DK")
    await sound(page)
    await page.get_by_role("button", name="Se to robotter dyste").click()
    await expect(page.locator(".watch-stage .who .badge")).to_have_text(["robot", "robot"])
    bots = page.url.rpartition("/")[2]

    await page.clock.install()
    await page.goto(f"{server.url}/tv")
    stage = page.locator(".watch-stage")
    await expect(stage).to_have_attribute("data-code", bots)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo, public=True)
    await server.advance(2)
    await page.clock.fast_forward(10_000)
    await expect(stage).to_have_attribute("data-code", code)
    await finish(ada, bo)
    await expect(stage).to_have_attribute("data-phase", "finished")
    await server.advance(2)
    await page.clock.fast_forward(8000)
    await expect(stage).to_have_attribute("data-code", bots)


@pytest.mark.slow
async def test_a_racer_who_is_done_and_a_latecomer_watch_from_the_room_page(server, visit):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo)
    await ada.play(*EASY_LINE)
    done, late = await visit(f"{server.url}/r/{code}", token=ada.token), await visit(f"{server.url}/r/{code}")
    await done.get_by_role("button", name="Watch the race").click()
    await bo.play(DEAL)
    for page in (done, late):
        await shows_the_board(page, bo)
    await expect(tile(done, ada)).to_have_count(0)
    await bo.send("stop")
    await expect(done.get_by_role("heading", level=1)).to_have_text("You win!")
    await expect(done.get_by_role("dialog")).to_have_count(0)


@pytest.mark.slow
async def test_only_an_allowed_site_can_embed_a_race(serve, visit):
    port = free_port()
    server = await serve(allowed_origins=f"http://club.test:{port}")
    code = await race(await server.client())
    async with other_site(port, f'<iframe src="{server.url}/embed/race/{code}" width=960 height=540></iframe>'):
        visit.allow_origin(server.url)
        page = await visit(f"http://club.test:{port}/")
        await expect(page.frame_locator("iframe").locator(".playing-card[data-card]")).to_have_count(10)
        assert sum(not session.token for session in server.site.sessions) == 1, "the frame's reader is no guest"

        visit.allow("frame-ancestors")
        visit.allow_origin(f"http://other.test:{port}")
        async with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
            await page.goto(f"http://other.test:{port}/")


@pytest.mark.slow
async def test_a_wrong_code_or_key_is_explained(server, visit):
    host, ada = await server.client("Host"), await server.client()
    code, _ = await hosted(host, ada)
    page = await visit(f"{server.url}/watch/{code}#key=stale")
    await expect(page.locator(".watch-status")).to_contain_text("This caster link is not valid")
    await page.goto(f"{server.url}/watch/AAAAAAAA")
    await expect(page.locator(".notice")).to_contain_text("No room has that code")
