"""The lobby's dialog hands a written deal to the server, and says in the player's language what is wrong with it."""

import pytest
from playwright.async_api import expect

from tests.browser.chromium import PHONE, axe
from tests.game.test_written import FORMS, INDENTED, PLAIN, ROOT


@pytest.mark.slow
async def test_a_host_is_told_what_is_wrong_and_then_pastes_text_and_a_long_replay(server, visit):
    await server.stock("first")
    page, bo = await visit(server.url, size=PHONE, locale="nb-NO"), await server.client("Bo")
    await page.get_by_role("button", name="Spill mot en venn").click()
    await page.get_by_text("Flere valg").click()
    await bo.ask("join", code=page.url.rpartition("/")[2])

    async def use(text):
        if not await page.get_by_role("dialog").is_visible():
            await page.get_by_role("button", name="Velg en kabal").click()
            await page.get_by_role("radio", name="Opplegg").check()
        await page.get_by_role("textbox", name="Opplegg").fill(text)
        await page.get_by_role("button", name="Bruk denne kabalen").click()

    replay = (ROOT / "tests/migration/stores/1-racing/replay.json").read_text(encoding="utf-8")
    assert len(replay) > 8192
    for text, said in [
        (INDENTED.replace('"4H"\n', '"4H",\n', 1), "Linje 9: Det er ett komma for mye."),
        (replay[:-9], "Lim inn de 104 kortene i én kabal, eller en hel reprisefil."),
        ("\n" + PLAIN.replace("TH 2S", "1H 2S"), "Linje 7: «1H» er ikke et kort."),
    ]:
        await use(text)
        await expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text(said)
    assert await axe(page) == []

    for text, suits in (FORMS["signs"], 4), (replay, 1):
        await use(text)
        await expect(page.get_by_role("dialog")).to_be_hidden()
        await bo.expect("room", lambda room, suits=suits: (room["named"], room["rules"]["suits"]) == ("layout", suits))
