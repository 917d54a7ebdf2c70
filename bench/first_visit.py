"""How long a first visit and a second take on a slow link, in Chromium."""

import argparse
import asyncio
import contextlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Any, NamedTuple

import httpx
from playwright.async_api import Browser, Page, async_playwright
from websockets.asyncio.client import connect

from bench.stage import Server, stage
from bench.storm.redises import free_port

ROUND_TRIP_SECONDS, BYTES_A_SECOND, PACKET_BYTES = 0.150, 1_600_000 / 8, 1460
# What the visitor waits for.
AWAITED = {"invite": "[data-key=ready]", "front page": ".hero button", "daily": ".view h1", "event": ".view h1"}
# Notes the first frame that has it, by the page's own clock, which starts at the click on the link.
WATCH = """window.shown = new Promise((resolve) => {
  const look = () => document.querySelector(%s) ? resolve(performance.now()) : requestAnimationFrame(look);
  look();
});"""
CADDYFILE = """{
  admin off
  skip_install_trust
  auto_https disable_redirects
  servers {
    protocols h1 h2
  }
}
https://localhost:%d {
  bind 127.0.0.1
  reverse_proxy 127.0.0.1:%d
}
"""


class Visit(NamedTuple):
    seconds: float
    requests: float
    kb: float


class SlowLink:
    """A proxy, so that sockets are slowed like files. Connecting takes a round trip, and connections share the rate."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._free_at = {"up": 0.0, "down": 0.0}
        self.packets: list[tuple[float, int]] = []  # when each reached the browser, and its size
        self.carriers: list[asyncio.Future[Any]] = []

    def accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.carriers.append(asyncio.ensure_future(self._join(reader, writer)))

    def hang_up(self) -> None:
        for carrier in self.carriers:
            carrier.cancel()

    async def _join(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        with contextlib.closing(writer), contextlib.closing(far_writer), contextlib.suppress(OSError):
            await asyncio.sleep(ROUND_TRIP_SECONDS)
            await asyncio.gather(self._carry(reader, far_writer, "up"), self._carry(far_reader, writer, "down"))

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, way: str) -> None:
        def deliver(packet: bytes) -> None:
            if not writer.is_closing():
                writer.write(packet)
            if way == "down":
                self.packets.append((time.time(), len(packet)))

        while packet := await reader.read(PACKET_BYTES):
            now = time.time()
            # A late timer must not cost bandwidth, so a packet may take the last moment's unused share.
            sent = self._free_at[way] = max(self._free_at[way], now - 0.002) + len(packet) / BYTES_A_SECOND
            asyncio.get_running_loop().call_later(sent - now + ROUND_TRIP_SECONDS / 2, deliver, packet)
            await asyncio.sleep(sent - now)
        await asyncio.sleep(ROUND_TRIP_SECONDS)  # a close is passed on, behind the last packet
        writer.close()


@contextlib.asynccontextmanager
async def address_of(page: str, server: Server) -> AsyncIterator[str]:
    """The path to visit, while a host waits there."""
    async with connect(f"ws://127.0.0.1:{server.port}/ws", proxy=None) as host:

        async def ask(answer: str, **message: object) -> Any:
            await host.send(json.dumps(message))
            while (heard := json.loads(await host.recv()))["type"] != answer:
                assert heard["type"] != "error", heard
            return heard

        token = (await ask("welcome", type="hello"))["token"]
        if page == "invite":
            yield f"r/{(await ask('room', type='create'))['code']}"
        elif page == "event":
            api, bearer = f"http://127.0.0.1:{server.port}/api", {"authorization": f"Bearer {token}"}
            async with httpx.AsyncClient(base_url=api, headers=bearer, trust_env=False, timeout=60) as http:
                made = await http.post("events", json={"title": "Friday"})
            yield f"e/{made.raise_for_status().json()['code']}"
        else:
            yield "daily" if page == "daily" else ""


@contextlib.contextmanager
def behind_caddy(server: Server) -> Iterator[int]:
    """The port on which Caddy speaks HTTP/2, with a certificate of its own making."""
    port = free_port()
    with tempfile.TemporaryDirectory() as home:
        command = [shutil.which("caddy") or sys.exit("--http2 needs Caddy."), "run", "-c", "-", "-a", "caddyfile"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, env={"HOME": home}) as caddy:
            assert caddy.stdin and caddy.stderr
            try:
                caddy.stdin.write((CADDYFILE % (port, server.port)).encode())
                caddy.stdin.close()
                assert any(b"certificate obtained" in line for line in caddy.stderr), "Caddy did not start"
                yield port
            finally:
                caddy.kill()


async def visits(browser: Browser, server: Server, port: int, page: str, language: str) -> list[Visit]:
    """A new visitor's. They come to the front page again, on new connections, once the service worker is in place."""
    link, site = SlowLink(port), "http://127.0.0.1" if port == server.port else "https://localhost"
    listener = await asyncio.start_server(link.accept, "127.0.0.1", 0)
    async with address_of(page, server) as path, await browser.new_context(locale=language) as context:
        await context.add_init_script(WATCH % json.dumps(AWAITED[page]))
        address = f"{site}:{listener.sockets[0].getsockname()[1]}/{path}"
        made = [await visit(tab := await context.new_page(), address, link)]
        if page == "front page":
            await tab.evaluate("navigator.serviceWorker.ready.then(() => {})")
            devtools = await context.new_cdp_session(again := await context.new_page())
            await tab.close()
            await devtools.send("ServiceWorker.enable")
            await devtools.send("ServiceWorker.stopAllWorkers")  # as it would have gone to sleep
            link.hang_up()
            made.append(await visit(again, address, link))
    listener.close()
    link.hang_up()
    return made


async def visit(tab: Page, address: str, link: SlowLink) -> Visit:
    link.packets.clear()
    await tab.goto(address, wait_until="commit")
    try:
        began, ms = await asyncio.wait_for(tab.evaluate("Promise.all([performance.timeOrigin, shown])"), 60)
    except TimeoutError:
        sys.exit(f"{address} did not show in a minute. The page says: {await tab.inner_text('body')!r}")
    starts = await tab.evaluate("performance.getEntriesByType('resource').map((file) => file.startTime)")
    shown = (began + ms) / 1000
    received = sum(size for at, size in link.packets if at < shown)
    return Visit(ms / 1000, 1 + sum(at < ms for at in starts), received / 1000)


async def measure(browser: Browser, server: Server, port: int, page: str, runs: int, language: str) -> None:
    first, *later = zip(*[await visits(browser, server, port, page, language) for _ in range(runs)], strict=True)
    seconds = report(page, first)
    for second in later:
        print(f"A second visit takes {report('again', second) / seconds:.2f} of the first.")


def report(name: str, made: Sequence[Visit]) -> float:
    seconds, requests, kb = map(statistics.median, zip(*made, strict=True))
    spread = f"({min(made).seconds:.2f} to {max(made).seconds:.2f})"
    print(f"{name:10}  {seconds:.2f} s {spread}  {requests:3.0f} requests  {kb:3.0f} kB")
    return float(seconds)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--pages", nargs="+", choices=AWAITED, default=AWAITED)
    parser.add_argument("--language", default="en-GB", help="the browser's")
    parser.add_argument("--http2", action="store_true", help="through Caddy, over TLS")
    asked = parser.parse_args()
    program = os.environ.get("SPIDER_RACE_CHROMIUM") or shutil.which("chromium")
    if not program:
        sys.exit("No Chromium: install one, or name it in SPIDER_RACE_CHROMIUM.")
    async with async_playwright() as playwright:
        # The browser starts before the stage, so that it is not pinned to one core.
        flags = ["--no-proxy-server", "--ignore-certificate-errors"]
        browser = await playwright.chromium.launch(executable_path=program, args=flags)
        with stage() as (server,), behind_caddy(server) if asked.http2 else contextlib.nullcontext(server.port) as port:
            for page in asked.pages:
                await measure(browser, server, port, page, asked.runs, asked.language)
    print(f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    asyncio.run(main())
