import pytest
from playwright.async_api import expect

from tests.archive.support import InFolder, archived, finished


@pytest.mark.slow
async def test_a_replay_says_that_the_archive_is_down_and_opens_when_it_is_back(serve, visit, tmp_path):
    visit.allow("503.*/api/rooms/")
    folder = InFolder(tmp_path / "archive")
    server = await serve(archive=folder.url)
    code = await finished(await server.client("Ada"), await server.client("Bo"))
    await archived(server, code)
    async with folder.down():
        page = await visit(f"{server.url}/replay/{code}")
        await expect(page.get_by_text("This race is in the archive, which cannot be read just now.")).to_be_visible()
    await page.get_by_role("button", name="Try again").click()
    await expect(page.locator(".replay-lane")).to_have_count(2)
