"""The replay page, as someone who looks back on a race would use it."""

import re

import pytest
from playwright.async_api import expect

from spider_race.race.replay import check, read
from tests.browser.chromium import DESKTOP, PHONE, axe, overflow
from tests.support.peer import race


async def finished(server, names=("Ada", "Bo")):
    """The first racer wins in a little over 100 s; each of the others stops earlier than the one before."""
    await server.stock("replayed")
    racers = [await server.client(name) for name in names]
    code = await race(*racers, deal=None)
    line = await server.winning_line(code)
    for tenth in range(10):
        await server.advance(10)
        for index, racer in enumerate(racers):
            upto = len(line) * (tenth + 1) // (10 + 5 * index)
            if upto > racer.seq:
                await racer.play(*line[racer.seq : upto])
    for racer in racers:
        await racer.ask("stop")
    return code, racers


def lanes(page):
    return page.locator(".replay-lane")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def shown(racer):
    """The face-up cards on the racer's own board, as the server last sent them."""
    return sorted(card for _, up in racer.columns[racer.player].values() for card in up)


async def drawn(lane):
    cards = lane.locator(".playing-card[data-column][data-card]")
    return sorted(await cards.evaluate_all("(all) => all.map((it) => it.dataset.card)"))


@pytest.mark.slow
async def test_a_race_is_stepped_scrubbed_played_and_downloaded(server, visit):
    code, (ada, bo) = await finished(server)
    page = await visit(f"{server.url}/r/{code}", token=bo.token)
    await page.get_by_role("link", name="Replay").click()
    await expect(lanes(page)).to_contain_text([re.compile("Ada.*move 0/"), re.compile("Bo.*move 0/")])
    await expect(page.locator(".chart-line")).to_have_count(3)

    await button(page, "One move on").click()
    await page.keyboard.press("ArrowRight")
    await expect(lanes(page).first).to_contain_text("move 2/")
    await button(page, "One move back").click()
    await expect(lanes(page)).to_contain_text(["move 1/", "move 0/"])

    await page.get_by_role("slider").press("ArrowRight")
    await expect(lanes(page).first).to_contain_text("move 2/")
    await page.get_by_role("slider").press("End")
    await expect(lanes(page)).to_contain_text(["won in ", f"move {bo.seq}/{bo.seq}"])
    assert await drawn(lanes(page).last) == shown(bo)
    await page.locator(".chart-plot").click()
    await expect(page.locator(".replay-time")).to_contain_text(re.compile(r"(0:[45]|1:[01])\d /"))

    await button(page, "Play").click()
    await button(page, "Pause").click()
    await page.get_by_label("Speed").select_option("64×")
    await button(page, "Play").click()
    await expect(lanes(page).first).to_contain_text(f"move {ada.seq}/{ada.seq} · headway 140")
    await expect(button(page, "Play")).to_be_visible()

    await button(page, "Solver").click()
    await expect(lanes(page)).to_have_count(3)
    await expect(page.get_by_text("keeps a replay for 30 days")).to_be_visible()
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Download").click()
    saved = await download.value
    assert saved.suggested_filename == f"spider-race-{code}.json"
    check(read((await saved.path()).read_text()))

    await button(page, "Practise this deal").click()
    await expect(page.locator(".race .board")).to_be_visible()


@pytest.mark.slow
async def test_a_large_race_shows_a_few_boards_of_your_choice(server, visit):
    code, racers = await finished(server, ["<b>Ada</b>", "W" * 32, *(f"Racer {n}" for n in range(3, 10))])
    page = await visit(f"{server.url}/replay/{code}?player={racers[-1].player}&theme=dark", size=PHONE)
    await expect(lanes(page)).to_have_count(2)
    await button(page, "Play").click()
    await expect(lanes(page).first).to_be_in_viewport(ratio=0.99)
    await expect(lanes(page).last).to_be_in_viewport(ratio=0.99)
    await button(page, "Pause").click()
    await expect(lanes(page).first).to_contain_text("<b>Ada</b>")
    await expect(lanes(page).last).to_contain_text("Racer 9")
    await expect(page.locator(".chart-line")).to_have_count(10)
    for name in ("Racer 5", "Racer 6", "Racer 7"):
        await button(page, name).click()
    await expect(lanes(page)).to_have_count(2)
    await expect(lanes(page).last).to_contain_text("Racer 9")
    await expect(lanes(page).filter(has_text="Racer 7")).to_be_visible()
    assert await axe(page) == [] and await overflow(page) == 0

    await page.set_viewport_size({"width": DESKTOP[0], "height": DESKTOP[1]})
    await page.goto(f"{server.url}/replay/{code}?theme=light")
    await expect(lanes(page)).to_have_count(4)
    await button(page, "Play").click()
    for lane in (lanes(page).first, lanes(page).last):
        await expect(lane).to_be_in_viewport(ratio=0.99)
    await button(page, "Pause").click()
    assert await axe(page) == []


@pytest.mark.slow
async def test_a_replay_that_is_not_there_says_why(server, visit):
    visit.allow("40[34]")
    ada = await server.client()
    code = await race(ada)
    page = await visit(f"{server.url}/replay/{code}")
    await expect(page.get_by_role("heading", level=1)).to_have_text("This deal is still secret")
    await page.goto(f"{server.url}/ghost/AAAAAAAA/nobody")
    await expect(page.get_by_text("keeps one for 30 days")).to_be_visible()

    await ada.ask("stop")  # with no move at all, and no solver's line
    await page.goto(f"{server.url}/replay/{code}")
    await expect(lanes(page)).to_contain_text(["move 0/0"])


@pytest.mark.slow
async def test_a_daily_says_when_its_replay_opens(server, visit):
    visit.allow("403")
    await server.stock("replayed")
    ada = await server.client()
    code = (await ada.ask("daily", suits=1))["code"]
    await server.advance((await ada.ask("ready"))["rules"]["countdown"])
    await ada.expect("board")
    await ada.play({"type": "deal"})
    await ada.ask("stop")
    page = await visit(f"{server.url}/r/{code}", token=ada.token)
    await expect(page.get_by_text("your ghost open on")).to_be_visible()
    await expect(page.get_by_role("link", name="Replay", exact=True)).to_have_count(0)
    await page.goto(f"{server.url}/replay/{code}")
    await expect(page.get_by_text("Others may still play it")).to_be_visible()

    await server.advance(2 * 86400)
    check(read((await server.get(f"/api/rooms/{code}/replay")).text))
    await page.goto(f"{server.url}/r/{code}")
    await page.get_by_role("link", name="Replay", exact=True).click()
    await expect(lanes(page)).to_contain_text(["move 0/1", "Solver"])
