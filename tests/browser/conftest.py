import os
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from tests.browser.chromium import Visitors, running_chromium

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    """One Chromium for the whole process. Each test has its own event loop, so each connects to it afresh."""
    program = os.environ.get("SPIDER_RACE_CHROMIUM") or shutil.which("chromium")
    if not program:
        pytest.skip("No Chromium: install one, or name it in SPIDER_RACE_CHROMIUM.")
    with running_chromium(program, tmp_path_factory.mktemp("chromium")) as address:
        yield address


@pytest.fixture
async def browser(chromium, tmp_path_factory, monkeypatch):
    # Playwright's driver starts once a test, and so need not compile itself each time.
    monkeypatch.setenv("NODE_COMPILE_CACHE", str(tmp_path_factory.getbasetemp() / "node"))
    async with async_playwright() as playwright:
        connected = await playwright.chromium.connect_over_cdp(chromium)
        yield connected
        await connected.close()


@pytest.fixture
async def visit(browser):
    """`await visit(url)` opens a page as a new visitor. See `Visitors` for what fails the test."""
    visitors = Visitors(browser)
    yield visitors
    await visitors.close()
    assert visitors.faults == []
