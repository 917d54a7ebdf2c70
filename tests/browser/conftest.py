import contextlib
import functools
import os
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from tests.browser.chromium import Visitors, running_chromium

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    """Gives a program's address. Each runs once a process; a test has its own event loop, so it connects afresh."""
    with contextlib.ExitStack() as stack:
        yield functools.cache(
            lambda program: stack.enter_context(running_chromium(program, tmp_path_factory.mktemp("chromium")))
        )


@pytest.fixture
async def browser(chromium, tmp_path_factory, monkeypatch, request):
    program = os.environ.get("SPIDER_RACE_CHROMIUM") or shutil.which("chromium")
    if not program:
        pytest.skip("No Chromium: install one, or name it in SPIDER_RACE_CHROMIUM.")
    if not request.node.get_closest_marker("whole_browser"):
        # The same engine with no window around it, which costs a quarter less.
        program = shutil.which(f"{program}-headless-shell") or program
    # Playwright's driver starts once a test, and so need not compile itself each time.
    monkeypatch.setenv("NODE_COMPILE_CACHE", str(tmp_path_factory.getbasetemp() / "node"))
    async with async_playwright() as playwright:
        connected = await playwright.chromium.connect_over_cdp(chromium(program))
        yield connected
        await connected.close()


@pytest.fixture
async def visit(browser):
    """`await visit(url)` opens a page as a new visitor. See `Visitors` for what fails the test."""
    visitors = Visitors(browser)
    yield visitors
    await visitors.close()
    assert visitors.faults == []
