import re

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, axe, overflow
from tests.browser.racer import Racer
from tests.events.support import make
from tests.support.languages import guest_words
from tests.support.layouts import EASY, EASY_LINE


async def test_a_text_that_a_language_lacks_is_given_in_english(server, visit):
    visit.allow_origin(server.url)
    page = await visit("about:blank", locale="da-DK")
    await page.route("**/da.json", lambda route: route.fulfill(json={"learn": {"title": "Sådan", "goal": ""}}))
    await page.goto(f"{server.url}/learn")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Sådan")
    await expect(page.locator(".whoami")).to_contain_text(re.compile("|".join(guest_words("da", "animals"))))
    await expect(page.get_by_role("heading", name="Make eight runs")).to_be_visible()


@pytest.mark.slow
async def test_the_language_is_the_browsers_until_it_is_switched(server, visit):
    page = await visit(f"{server.url}/learn", locale="nn-NO")
    await expect(page.get_by_role("main")).to_contain_text(re.compile("Edderkoppkabal.*sort.*Trekkbunken"))
    await page.get_by_role("button", name="Innstillinger").click()
    await page.get_by_label("Dansk").check()
    for choice in "Mørkt", "Fire farver", "Venstrehåndet":
        await page.get_by_label(choice).check()
    await page.reload()
    await expect(page.get_by_role("main")).to_contain_text(re.compile("Edderkoppekabale.*kulør.*Bunken"))
    look = "(({ lang, dataset }) => [lang, dataset.theme, dataset.deck, dataset.hand])(document.documentElement)"
    assert await page.evaluate(look) == ["da", "dark", "four", "left"]
    await page.goto(f"{server.url}/learn?lang=EN&theme=light")
    await expect(page.get_by_role("heading", name="Make eight runs")).to_be_visible()
    assert await page.evaluate(look) == ["en", "light", "four", "left"]
    assert await axe(page) == []


@pytest.mark.slow
async def test_a_site_with_its_own_name_language_and_sub_path(serve, visit):
    server = await serve(site_name='Klubb "<i>"', language="nb", public_url="https://club.example/games/spider")
    await server.stock("first")
    page = await visit(f"{server.url}/games/spider/", locale="fr-FR")
    await expect(page.locator(".brand")).to_have_text('Klubb "<i>"')
    await page.get_by_role("button", name="Spill mot en venn").click()
    await expect(page).to_have_url(re.compile(r"/games/spider/r/\w{8}$"))
    await page.reload()
    invite = f"https://club.example/games/spider/r/{page.url[-8:]}"
    await expect(page.get_by_label("Invitasjonslenke", exact=True)).to_have_value(invite)
    await expect(page.get_by_text("--lan")).to_have_count(0)


@pytest.mark.slow
async def test_a_feature_adds_to_hello_and_a_refusal_of_that_keeps_the_guest(server, visit):
    listing = """export const features = [{
      hello: async () => ({ name: new URLSearchParams(location.search).get("as") }),
      helloRefused: (error) => { window.refusal = error.code; },
    }];"""
    visit.allow_origin(server.url)
    page = await visit("about:blank")
    await page.route("**/features/index.js", lambda route: route.fulfill(body=listing, content_type="text/javascript"))
    await page.goto(f"{server.url}/learn?as=Member")
    await expect(page.locator(".whoami")).to_have_text("Member")
    token = await Racer(page).token()
    await page.goto(f"{server.url}/learn?as={'x' * 33}")
    await expect(page.locator(".whoami")).to_have_text("Member")
    assert (await page.evaluate("refusal"), await Racer(page).token()) == ("bad_message", token)


@pytest.mark.slow
async def test_axe_finds_nothing_serious_and_nothing_overflows_on_a_dark_phone(server, visit):
    """Other tests call `axe` on these screens in the light theme."""
    ada, bo = await server.client("W" * 32), await server.client("Bo")
    code = (await ada.ask("create", deal=EASY, rules={"countdown": 600}))["code"]
    page = await visit(f"{server.url}/learn", size=PHONE, color_scheme="dark", token=ada.token)
    racer = Racer(page, "mouse")

    async def check(selector):
        await expect(page.locator(selector).first).to_be_visible()
        assert (selector, await axe(page), await overflow(page)) == (selector, [], 0)

    await check(".lesson")
    await page.locator(".brand").click()
    await check(".hero")
    await expect(page.locator(".whoami")).to_be_visible()
    assert await page.locator(".brand span").evaluate("(name) => name.scrollWidth - name.clientWidth") == 0
    await racer.press("Preferences")
    await check("dialog")
    await page.goto(f"{server.url}/r/{code}")
    await bo.ask("join", code=code)
    await bo.ask("ready")
    await page.get_by_text("More settings").click()
    await check(".seat.is-ready")
    await racer.press("I’m ready")
    await check(".countdown")
    await server.advance(600)
    await bo.expect("board")
    await bo.play(*EASY_LINE)
    await check('.racer[data-status="won"]')
    await racer.confirm("Stop")
    await check(".result-hero")


@pytest.mark.slow
async def test_what_the_server_writes_for_programmers_does_not_reach_a_player(server, visit):
    visit.allow("status of 400")
    event = await make(server, await server.client(), title="Cup")
    page = await visit(f"{server.url}/e/{event.code}?season=1.5")
    await expect(page.get_by_role("main")).to_contain_text("Something in the address or the form is missing")
    await expect(page.get_by_role("main")).not_to_contain_text("`")
