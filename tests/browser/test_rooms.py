"""Rooms over time: rounds, latecomers, hosts who step out, and lobbies that close."""

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, axe
from tests.browser.racer import KEEP_TOASTS, Racer, told
from tests.daily.support import at
from tests.support.layouts import EASY, EASY_LINE
from tests.support.peer import lobby, race, rematch
from tests.support.waiting import until


async def finish(*racers):
    for racer in racers:
        await racer.send("stop")
    await racers[0].expect("room", phase="finished")


@pytest.mark.slow
async def test_an_old_invite_leads_to_the_round_that_is_on_with_a_seat_or_without(server, visit):
    await server.stock("first", "second")
    ada, bo, cy = [await server.client(name) for name in ("Ada", "Bo", "Cy")]
    first = await race(bo, ada, cy)
    await finish(bo, ada, cy)
    stayed = Racer(await visit(f"{server.url}/r/{first}", token=cy.token))
    await expect(stayed.button("Rematch")).to_be_visible()
    second = await rematch(bo, ada)
    await stayed.press("Stay here")
    await ada.ask("ready")
    await bo.expect("room", lambda room: room["players"][1]["ready"])
    await bo.send("start")
    await bo.expect("board", seq=0)

    racer = Racer(await visit(f"{server.url}/r/{first}", token=ada.token, script=KEEP_TOASTS))
    await racer.seated()
    await expect(racer.page).to_have_url(f"{server.url}/r/{second}")
    await racer.equipped()
    await stayed.press("Join the rematch")
    await expect(stayed.page).to_have_url(f"{server.url}/r/{second}")
    await expect(stayed.page.locator(".playing-card[data-card]").first).to_be_visible()
    await told(racer.page, "Cy is watching, and waiting for a seat.")

    await bo.ask("stop")
    await racer.confirm("Stop")
    await expect(racer.page.locator(".callout")).to_contain_text("Cy is watching")
    for number, code in enumerate((first, second), 1):
        await expect(racer.page.get_by_role("link", name=f"Round {number}")).to_have_attribute("href", f"replay/{code}")
    await stayed.page.close()
    await expect(racer.page.locator(".callout")).to_have_count(0)


@pytest.mark.slow
async def test_a_hosts_choices_stay_and_show_and_a_latecomer_is_given_room(server, visit):
    await server.stock("first", "second")
    await server.stock("first", suits=2)
    ada, bo, cy = [await server.client(name) for name in ("Ada", "Bo", "Cy")]
    code = await lobby(ada, bo, deal=None, rules={"time_limit": 600}, delay=30)
    host = Racer(await visit(f"{server.url}/r/{code}", PHONE, ada.token))
    page = host.page
    await page.get_by_label("Time limit").select_option("15 minutes")
    await bo.expect("room", lambda room: room["rules"]["time_limit"] == 900)
    await page.reload()
    await page.get_by_role("radio", name="2 suits").check()
    assert (await bo.expect("room", lambda room: room["rules"]["suits"] == 2))["rules"]["time_limit"] == 900

    # What the host chooses on another device is not put back by this one.
    await ada.ask("join", code=code)
    await ada.ask("configure", rules={"time_limit": 1200})
    await host.press("Play here instead")
    await page.get_by_role("radio", name="1 suit").check()
    assert (await bo.expect("room", lambda room: room["rules"]["suits"] == 1))["rules"]["time_limit"] == 1200

    await page.get_by_label("Spectators see the cards").uncheck()
    await page.get_by_text("More settings").click()
    await expect(page.get_by_text("come 30 seconds late")).to_be_visible()
    await expect(page.locator('[data-key="delay"]')).to_have_value("30 seconds")

    await host.press("Choose a deal")
    await page.get_by_role("textbox").last.fill("oak")
    await host.press("Use this deal")
    await expect(host.button("Choose a deal")).to_be_focused()

    await cy.ask("join", code=code, or_watch=True)
    await expect(host.button("Make room")).to_be_visible()
    assert await axe(page) == []
    await host.press("Make room")
    await cy.expect("room", seats=3)
    await cy.ask("join", code=code)
    await expect(page.get_by_text("waiting for a seat")).to_have_count(0)


@pytest.mark.slow
async def test_a_toast_hides_no_control_wherever_that_is_on_the_screen(server, visit):
    host = await server.client("Host")
    code = await lobby(host, seats=1)
    page = await visit(f"{server.url}/r/{code}", PHONE)
    await expect(page.get_by_text("You have no seat")).to_be_visible()
    hidden = """async () => {
      await new Promise(requestAnimationFrame);
      const toast = document.querySelector(".toast").getBoundingClientRect();
      const isHidden = ({ top, bottom }) => top < toast.bottom && bottom > toast.top;
      return [...document.querySelectorAll(".btn")].filter((it) => isHidden(it.getBoundingClientRect())).length;
    }"""
    for seats, height in enumerate(range(440, 760, 40), 2):
        await page.set_viewport_size({"width": 360, "height": height})
        await host.ask("configure", seats=seats)
        await expect(page.get_by_role("heading", name=f"1/{seats}")).to_be_visible()
        await expect(page.get_by_role("button", name="Take a seat")).to_be_visible()
        assert (height, await page.evaluate(hidden)) == (height, 0)


@pytest.mark.slow
async def test_an_organiser_can_step_out_and_their_projector_shows_no_card(server, visit):
    host, ada = await server.client("Host"), await server.client("Ada")
    code = (await host.ask("create", seated=False, seats=1, deal=EASY, rules={"countdown": 0}))["code"]
    key = (await host.expect("caster"))["key"]
    await ada.ask("join", code=code)
    await ada.ask("ready")
    organiser = Racer(await visit(f"{server.url}/r/{code}", token=host.token), "mouse")
    page = organiser.page
    await organiser.confirm("Leave")
    await expect(page.locator(".today")).to_contain_text("you are the host")
    await page.get_by_role("link", name="Go back:").click()
    await organiser.press("Start with 1 player")
    await ada.expect("board", seq=0)
    await ada.play(*EASY_LINE[:2])
    await server.advance(10)

    cards = page.locator(".playing-card[data-card]")
    await expect(cards.first).to_be_visible()
    for path in ("watch", "embed/race"):
        await page.goto(f"{server.url}/{path}/{code}")
        await expect(page.get_by_role("img", name="Card table. Cards: 64")).to_be_visible()
        await expect(cards).to_have_count(0)
    await page.goto(f"{server.url}/watch/{code}#key={key}")
    await expect(cards.first).to_be_visible()


async def test_a_daily_lobby_that_midnight_closes_leads_to_the_new_day(server, visit):
    await server.stock("first", "second", "third")
    await at(server, 12)
    ada = await server.client("Ada")
    lobby_of_the_day = await ada.ask("daily", suits=1)
    player = Racer(await visit(f"{server.url}/r/{lobby_of_the_day['code']}", token=ada.token))
    await expect(player.button("Start")).to_be_visible()
    await server.advance(86_400)
    await expect(player.page.get_by_text("A new day has begun")).to_be_visible()
    await player.page.reload()
    await player.press("Go to today’s deal")
    await expect(player.button("Start")).to_be_visible()
    assert lobby_of_the_day["code"] not in player.page.url


@pytest.mark.slow
async def test_choosing_the_solver_in_a_replay_always_leaves_a_comparison(server, visit):
    await server.stock("first")
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo, deal=None)
    await ada.play({"type": "deal"})
    await finish(ada, bo)
    viewer = Racer(await visit(f"{server.url}/replay/{code}", PHONE, bo.token), "touch")
    boards = viewer.page.locator(".replay-lane figcaption")
    await expect(boards).to_have_count(2)
    solver = viewer.page.locator(".replay-chip", has_text="Solver")
    for _ in range(2):
        await solver.tap()
        await expect(boards).to_contain_text(["Bo", "Solver"])
        await expect(boards).to_have_count(2)
    for count in (1, 2):
        await viewer.press("One at a time")
        await expect(boards).to_have_count(count)


@pytest.mark.slow
async def test_a_rematch_says_who_is_elsewhere_and_is_not_offered_once_it_has_closed(server, visit):
    await server.stock("first", "second")
    ada, bo = [await server.client(name) for name in ("Ada", "Bo")]
    first = await race(bo, ada)
    await finish(bo, ada)
    await bo.close()
    racer = Racer(await visit(f"{server.url}/r/{first}", token=ada.token))
    await racer.press("Rematch")
    await expect(racer.page.locator(".seat", has_text="Bo")).to_contain_text("not in the lobby")
    second = racer.page.url.rpartition("/")[2]
    await racer.press("Leave")
    await expect(racer.button("Race a friend")).to_be_visible()
    await server.advance(7 * 86_400)

    async def has_closed():
        return (await server.get(f"/api/rooms/{second}")).status_code == 404

    await until(has_closed)
    await racer.page.goto(f"{server.url}/r/{first}")
    await expect(racer.button("Rematch")).to_be_visible()
