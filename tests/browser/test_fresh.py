"""Pages that are left open stay true."""

import pytest
from playwright.async_api import expect

from tests.daily.support import SEEDS, at, begin, finish
from tests.match.support import recorded, started_now, verdict

pytestmark = pytest.mark.slow


async def come_back(*pages):
    """It saves the wait for the next read."""
    for page in pages:
        await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


async def test_open_pages_follow_an_attempt_that_ends_after_midnight(server, visit):
    await server.stock(*SEEDS[:2])
    await at(server, 23, 58)
    ada = await server.client("Ada")
    code = (await begin(server, ada))["code"]
    await server.advance(180)
    visit.allow("403")
    daily, home, replay = [
        await visit(f"{server.url}/{path}", token=ada.token) for path in ("daily?suits=1", "", f"replay/{code}")
    ]
    late, archive = daily.get_by_role("link", name="Finish yesterday"), daily.locator(".daily-archive")
    await expect(late).to_be_visible()
    await expect(archive).to_contain_text("Nobody played")
    await expect(home.get_by_role("link", name="Go back:")).to_be_visible()
    await expect(replay.get_by_role("heading", level=1)).to_have_text("This deal is still secret")

    await finish(server, ada)
    await server.advance(900)
    await come_back(daily, home, replay)
    await expect(late).to_have_count(0)
    await expect(archive).to_contain_text("Ada")
    await expect(home.get_by_role("link", name="Go back:")).to_have_count(0)
    await expect(replay.get_by_role("heading", level=1)).to_have_text("Replay")


async def test_open_pages_follow_a_recording_that_is_raced(server, visit):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    first = await recorded(server, ada, win_after=100)
    own, ratings = (
        await visit(f"{server.url}/me", token=ada.token),
        await visit(f"{server.url}/ratings?suits=1&all=1"),
    )
    await expect(own.get_by_text("Waits for an opponent")).to_be_visible()
    await expect(ratings.get_by_role("heading", level=1)).to_be_visible()

    await started_now(server, bo)
    await bo.ask("stop")
    await verdict(server, first)
    await expect(own.get_by_role("link", name="Notices, 1 new")).to_be_visible()  # with no help from the visitor
    await expect(own.get_by_text("Waits for an opponent")).to_have_count(0)
    await come_back(own, ratings)
    await expect(own.locator(".profile-record").first).to_contain_text("1579")
    await expect(ratings.get_by_role("row", name="Ada")).to_contain_text("1579")
