import json

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, axe, overflow
from tests.daily.support import SEEDS, at, begin, finish
from tests.support.console import login_path, open_console

LOGO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10">
<style>rect { fill: gold }</style><rect width="20" height="10"/></svg>"""
ARABIC = {
    "daily": {"title": "<b>تحدي اليوم</b>"},
    "format": {"suits_one": "نوع واحد", "suits_two": "نوعان", "suits_few": "{{n}} أنواع"},
}


@pytest.mark.slow
async def test_a_club_has_its_logo_theme_links_and_languages(serve, visit, tmp_path):
    (tmp_path / "languages").mkdir()
    (tmp_path / "logo.svg").write_text(LOGO)
    (tmp_path / "theme.css").write_text(".daily-hero, .site-header { background: rgb(60, 0, 90) }")
    for code, texts in {
        "ar": ARABIC,
        "ar-EG": {"daily": {"players_one": "لاعب واحد"}},
        "pt_BR": {"daily": {"title": "Desafio"}},
        "en": {"app": {"rules": "Bylaws"}},
    }.items():
        (tmp_path / f"languages/{code}.json").write_text(json.dumps(texts))
    server = await serve(
        site_dir=tmp_path, language="ar", rules_url='https://club.example/?a="b"', privacy_url="/privacy"
    )
    await server.stock(SEEDS[0])
    await at(server, 12)
    page = await visit(f"{server.url}/daily", size=PHONE, locale="fi-FI")
    await expect(page.locator(".daily-hero .eyebrow")).to_have_text("<b>تحدي اليوم</b>")
    await expect(page.locator("html")).to_have_attribute("dir", "rtl")
    await expect(page.locator(".daily-hero .segmented label")).to_have_text(["نوع واحد", "نوعان", "4 أنواع"])
    await expect(page.locator(".daily-hero")).to_have_css("background-color", "rgb(60, 0, 90)")
    await expect(page.locator("img.logo")).to_have_css("width", "64px")
    await expect(page.get_by_role("link", name="Bylaws")).to_have_attribute("href", 'https://club.example/?a="b"')
    await expect(page.get_by_role("link", name="Privacy")).to_have_attribute("href", "/privacy")
    assert await axe(page) == [] and await overflow(page) == 0

    await page.get_by_role("button", name="Preferences").click()
    await page.get_by_label("Language").select_option("Português (Brasil)")
    await expect(page.locator(".daily-hero .eyebrow")).to_have_text("Desafio")
    await expect(page.locator("html")).to_have_attribute("dir", "ltr")
    other = await visit(f"{server.url}/daily", locale="pt-PT")
    await expect(other.locator("html")).to_have_attribute("lang", "pt-BR")

    await other.goto(server.url + await login_path(server))
    await expect(other.locator(".site-header")).to_have_css("background-color", "rgb(60, 0, 90)")
    await expect(other.locator(".site-footer label")).to_have_text(["English", "Norsk", "Dansk"])
    await expect(other.locator("html")).to_have_attribute("lang", "en")

    ada = await server.client("Ada")
    await begin(server, ada)
    await finish(server, ada, [])
    await other.goto(f"{server.url}/daily?lang=ar-EG")  # which has digits of its own
    await expect(other.get_by_text("لاعب واحد")).to_be_visible()


@pytest.mark.slow
async def test_the_dailys_pages_follow_the_terms_chosen_in_the_console(server, visit):
    await server.stock(SEEDS[0])
    await server.stock(SEEDS[0], suits=2)
    await at(server, 12)
    ada = await server.client("Ada")
    await begin(server, ada)
    await finish(server, ada, [])
    page = await visit(f"{server.url}/daily", size=PHONE)
    await expect(page.get_by_text("of up to 15 minutes.")).to_be_visible()

    console = await open_console(visit, server, size=PHONE)
    await console.get_by_role("link", name="The daily").click()
    await console.get_by_role("button", name="Change the daily’s rules").click()
    await console.get_by_role("switch", name="2 suits").click()
    await console.get_by_role("button", name="Cancel").click()
    await console.get_by_role("button", name="Change the daily’s rules").click()
    await expect(console.get_by_role("switch", name="2 suits")).to_be_checked()
    for count in ("1 suit", "4 suits"):
        await console.get_by_role("switch", name=count).click()
    await console.get_by_role("radio", name="Off").click()
    await console.get_by_label("Time limit").select_option("10 minutes")
    assert await axe(console) == [] and await overflow(console) == 0
    await console.get_by_role("dialog").get_by_role("button", name="Change").click()
    await expect(console.locator("main .badge")).to_have_text(
        ["1 suit", "2 suits", "4 suits", "Free undo", "15 minutes for each suit", "2 suits", "No undo", "10 minutes"]
    )

    await at(server, 12)
    await expect(page.get_by_text("of up to 10 minutes. Every move is final.")).to_be_visible()
    await expect(page.locator(".daily-hero .segmented label")).to_have_text(["1 suit", "2 suits"])
    await page.get_by_role("radio", name="1 suit").click()
    await expect(page.get_by_text("Today has no daily deal with 1 suit.")).to_be_visible()
    await page.get_by_role("link").filter(has_text="Ada").click()
    await expect(page.get_by_role("link", name="Ada", exact=True)).to_be_visible()
    await page.get_by_role("link", name="To today’s deal").click()
    await page.get_by_role("button", name="Play today’s deal").click()
    await expect(page.get_by_text("No undo")).to_be_visible()

    await console.goto(f"{server.url}/embed/daily")
    await expect(console.locator(".segmented label")).to_have_text(["2 suits"])
