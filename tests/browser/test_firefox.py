import os

import pytest

from tests.browser.firefox import firefox_at
from tests.browser.racer import SPOT
from tests.browser.wire import Wire
from tests.support.layouts import EASY_FACE_UP_LINE
from tests.support.peer import lobby

FIREFOX = os.environ.get("SPIDER_RACE_FIREFOX")


@pytest.mark.slow
@pytest.mark.skipif(not FIREFOX, reason="No Firefox: install one, or name it in SPIDER_RACE_FIREFOX.")
async def test_a_whole_race_in_firefox_through_a_lost_link(server, tmp_path):
    bo = await server.client("Bo")
    code = await lobby(bo, seats=2, rules={"face_up": True})
    await bo.ask("ready")
    async with Wire(server.port) as wire, firefox_at(f"{wire.url}/r/{code}", FIREFOX, tmp_path) as tab:
        await tab.click('[data-key="ready"]')
        await tab.until("localStorage['spider-race.finish'] = JSON.stringify('myself')")  # to have cards to drag
        await bo.expect("board", seq=0)
        await bo.ask("stop")
        await bo.close()
        for seq, action in enumerate(EASY_FACE_UP_LINE):
            await tab.until(f"""!!document.querySelector('.race[data-seq="{seq}"]:not(:has(.is-turning))')""")
            if seq == 10:
                wire.cut()
                await tab.until("document.documentElement.dataset.link === 'offline'")
            if seq == 11:
                wire.mend()
            if action["type"] == "deal":
                await tab.type("d")
            else:
                ends = [action["source"], action["count"]], [action["target"], 1]
                await tab.drag(*await tab.until(f"{list(ends)}.map({SPOT})"))
        assert await tab.until("document.querySelector('.result-hero h1')?.textContent") == "You win!"
        # It logs a try to reconnect that falls before the link is mended.
        assert [error for error in tab.errors if f"{wire.url.removeprefix('http')}/ws" not in error] == []
