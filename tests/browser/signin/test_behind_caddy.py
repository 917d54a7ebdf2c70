"""The browser client over TLS, under a sub-path, through real Caddy to two servers."""

import asyncio
import contextlib

import pytest
from playwright.async_api import expect

from tests.browser.racer import Racer
from tests.ops.stack import SUB_PATH, deployed
from tests.ops.support import peer_at
from tests.support.layouts import EASY_FACE_UP_LINE
from tests.support.peer import lobby


@pytest.mark.slow
@pytest.mark.timeout(400)
async def test_a_race_goes_on_to_a_win_while_each_server_restarts(visit, tmp_path):
    async with deployed(tmp_path) as site, contextlib.AsyncExitStack() as stack:
        bo = await peer_at(stack, site.url, "Bo", ssl=site.trust)
        code = await lobby(bo, seats=2, rules={"face_up": True, "grace": 1})
        await bo.ask("ready")
        page = await visit(f"{site.url}/r/{code}", ignore_https_errors=True)
        paths = set()
        page.on("request", lambda request: paths.add(request.url))
        ada = Racer(page)
        await expect(page.get_by_label("Invite link")).to_have_value(f"{site.url}/r/{code}")
        await ada.press("I’m ready")
        await ada.seated()

        for server, action in zip(site.servers, EASY_FACE_UP_LINE, strict=False):
            assert await server.stop() == 0
            await asyncio.gather(server.start(), ada.play(action))
            await ada.settled()
        await ada.play(*EASY_FACE_UP_LINE[2:])
        await expect(page.get_by_role("heading", level=1)).to_have_text("You win!")
        await page.locator(".brand").click()
        await expect(page).to_have_url(f"{site.url}/")
        assert paths and [path for path in paths if f"{SUB_PATH}/" not in path] == []
        await page.close()
