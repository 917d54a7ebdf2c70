"""The manual's widget: the JavaScript client in another site's page, with no build step."""

import re

from playwright.async_api import expect

from tests.browser.wire import other_site
from tests.client.bots import ROOT
from tests.support.layouts import EASY_LINE
from tests.support.peer import race
from tests.support.server import free_port


async def test_it_follows_a_race_on_a_server_under_a_sub_path(serve, visit):
    port, other_port = free_port(), free_port()
    ours, theirs = f"http://127.0.0.1:{port}", f"http://localhost:{other_port}"
    server = await serve(port=port, public_url=f"{ours}/spider", allowed_origins=theirs)
    ada, bo = await server.client("Ada"), await server.client("Bo")
    code = await race(ada, bo)
    widget = re.search(r"```html\n(.*?)```", (ROOT / "docs/programmers/javascript.md").read_text(), re.DOTALL)[1]
    visit.allow_origin(ours)
    async with other_site(other_port, widget.replace("http://127.0.0.1:8080", f"{ours}/spider")):
        page = await visit(f"{theirs}/?room={code}")
        await expect(page.get_by_role("listitem")).to_have_text(["Ada: 0 of 8 runs", "Bo: 0 of 8 runs"])
        board = await ada.play(*EASY_LINE[:-1])
        assert board["runs"] > 0
        await expect(page.get_by_role("listitem").first).to_have_text(f"Ada: {board['runs']} of 8 runs")
