"""A real Chromium, and visitors who notice everything that goes wrong in it."""

import contextlib
import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.async_api import Frame

from tests.browser.covered import covered

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
DESKTOP, PHONE, PHONE_SIDEWAYS = (1280, 720), (360, 640), (667, 375)
# A request may be on its way when its token ends.
TOKEN_ENDED = "401.*/api/"
# Whether an element shows all of its text.
IS_WHOLE = "(it) => it.scrollWidth <= it.clientWidth && it.scrollHeight < 1.5 * it.clientHeight"

# Each visitor's window would otherwise start renderers for its own address bar, which cost more than the page does.
UNSEEN_WINDOW_PARTS = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,PreloadTopChromeWebUI,"
    "WebUIReloadButton,SpareRendererForSitePerProcess"
)
FLAGS = [
    "--headless",
    "--no-sandbox",
    "--no-first-run",
    "--no-proxy-server",
    "--no-startup-window",
    "--hide-scrollbars",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-extensions",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-back-forward-cache",
    f"--disable-features=HttpsUpgrades,PaintHolding,Translate,MediaRouter,OptimizationHints,{UNSEEN_WINDOW_PARTS}",
    "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
    # Any NAME.test is this machine, as an insecure origin; no other name resolves.
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    "--remote-debugging-port=0",
]
# As a visitor can set it: race.test gets no cookies or storage inside the pages of strict.test.
BLOCKED_STORAGE = {"exceptions": {"cookies": {"race.test,strict.test": {"setting": 2}}}}


@contextlib.contextmanager
def running_chromium(program, folder):
    """Yields the address at which Playwright can connect."""
    log = folder / "log"
    (folder / "Default").mkdir(exist_ok=True)
    (folder / "Default/Preferences").write_text(json.dumps({"profile": {"content_settings": BLOCKED_STORAGE}}))
    with log.open("w") as output:
        # In a group of its own, as the program may be a script that would not pass a signal on.
        command = [program, *FLAGS, f"--user-data-dir={folder}"]
        process = subprocess.Popen(command, stdout=output, stderr=output, process_group=0)
    try:
        deadline = time.monotonic() + 60
        while not (found := re.search(r"listening on (ws://\S+)\n", log.read_text())):
            assert process.poll() is None and time.monotonic() < deadline, f"Chromium did not start: {log.read_text()}"
            time.sleep(0.02)
        yield found[1]
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait(30)


class Visitors:
    """Opens pages. A script error, a console error (the CSP makes one of any request to another origin) or a socket
    to an origin that the test did not visit is a fault, unless it matches a pattern given to `allow`."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts, self._seen, self._allowed, self._hosts = [], [], [], set()

    async def __call__(self, url, size=DESKTOP, token=None, script=None, finish="myself", **options):
        """A phone's size also gives touch. `token` is the player to be, and `script` runs before the page's own.

        Most tests play the easy layout's last moves by hand. With `finish=None` the page plays them, as by default.
        """
        phone = min(size) < 500
        defaults = {"has_touch": phone, "is_mobile": phone, "reduced_motion": "reduce", "locale": "en-GB"}
        defaults["timezone_id"] = "UTC"  # in this machine's own, a day may have 23 hours
        defaults["service_workers"] = "block"  # one fetches every file of the site
        context = await self._browser.new_context(viewport={"width": size[0], "height": size[1]}, **defaults | options)
        self._contexts.append(context)
        context.on("weberror", lambda event: self._seen.append(f"{event.error}\n{event.error.stack}"))
        context.on("console", self._logged)
        context.on("page", lambda page: page.on("websocket", lambda socket: self._requested(socket.url)))
        if token:
            keep = f"localStorage['spider-race.token'] ??= {json.dumps(json.dumps(token))}"
            await context.add_init_script(f"if (location.host) {keep}")
        if finish:
            await context.add_init_script(
                f"if (location.host && top === window) localStorage['spider-race.finish'] ??= '\"{finish}\"'"
            )
        if script:
            await context.add_init_script(script)
        self.allow_origin(url)
        page = await context.new_page()
        await page.goto(url)
        return page

    def allow(self, pattern):
        self._allowed.append(pattern)

    def allow_origin(self, url):
        self._hosts.add(urlsplit(url).netloc)

    @property
    def faults(self):
        return [text for text in self._seen if not any(re.search(pattern, text) for pattern in self._allowed)]

    async def close(self):
        seen = list(self._seen)
        for context in self._contexts:
            await context.close()
        # A server that stops before its visitors have gone is no fault of the page.
        self._seen = [text for text in seen if "ERR_CONNECTION_REFUSED" not in text]

    def _logged(self, message):
        if message.type == "error":
            self._seen.append(f"{message.text} {message.location.get('url', '')}")

    def _requested(self, url):
        parts = urlsplit(url)
        if parts.netloc not in self._hosts:
            self._seen.append(f"a request to another origin: {url}")


async def axe(page):
    """What keeps someone from using the page as it stands: axe-core's serious violations, and covered controls."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run `npm ci`.")
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text() + ";0")
    # Its preloading of style sheets would be requests of its own.
    found = await page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] }).then((it) => it.violations)")
    # An iframe has the size that its embedder gives it.
    return ([] if isinstance(page, Frame) else await covered(page)) + [
        f"{violation['id']}: {node['target']} {node['failureSummary']}"
        for violation in found
        if violation["impact"] in {"serious", "critical"}
        for node in violation["nodes"]
    ]


async def overflow(page):
    """By how many pixels the page is wider than the screen."""
    return await page.evaluate("document.documentElement.scrollWidth") - page.viewport_size["width"]
