"""The page behind other people's proxies, and reached by links as people pass them on."""

import pytest
from playwright.async_api import expect

from spider_race.net.addresses import Addresses
from tests.browser.chromium import PHONE, axe, overflow
from tests.support.peer import lobby


@pytest.mark.slow
async def test_links_and_codes_that_end_a_sentence_lead_where_they_should(serve, visit):
    server = await serve(public_url="https://club.example/på-tid")
    ada, home = await server.client("Ada"), f"{server.url}/p%C3%A5-tid/"
    code = await lobby(ada, seats=2)
    page = await visit(f"{server.url}/på-tid/r/{code}.")
    await expect(page.get_by_role("main")).to_contain_text("Ada")
    await expect(page).to_have_url(f"{home}r/{code}")
    for path, tail in ((f"player/{ada.player}", "),"), ("link#a-b_", "”."), ("", "…"), ("learn?lang=da", "»!")):
        await page.goto(home + path + tail)
        await expect(page.get_by_role("heading", level=1)).to_be_visible()
        await expect(page).to_have_url(home + path.partition("#")[0])
    await expect(page.locator("html")).to_have_attribute("lang", "da")

    typed = [f"({code.lower()}).", f"<{home}r/{code}/>", f"“{code[:4]}–{code[4:]}”?"]
    read = "async (typed) => typed.map((await import(new URL('static/app/rooms.js', document.baseURI))).readCode)"
    assert await page.evaluate(read, typed) == [code] * 3


async def test_behind_a_proxy_that_drops_the_port_the_page_says_what_to_set(server, visit, monkeypatch):
    check = Addresses.check_origin
    monkeypatch.setattr(Addresses, "check_origin", lambda self, origin, host: check(self, origin, host.split(":")[0]))
    visit.allow("403")
    page = await visit(server.url, PHONE)
    await expect(page.locator(".link-state")).to_contain_text(f"--public-url {server.url}/")
    assert (await overflow(page), await axe(page)) == (0, [])


async def test_csv_has_semicolons_in_the_languages_that_write_decimal_commas(server, visit):
    page = await visit(f"{server.url}/learn")
    link = """async (lang) => {
      const { sheetButton } = await import("/static/features/watch/panels.js");
      document.documentElement.lang = lang;  // after the wait, in which the page may set its own
      return sheetButton({ code: "CODE" }).search;
    }"""
    assert [await page.evaluate(link, lang) for lang in ("en", "nb", "da")] == ["", *["?separator=semicolon"] * 2]
