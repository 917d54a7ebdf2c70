"""A real Firefox, driven over WebDriver BiDi. Playwright drives only its own build."""

import asyncio
import contextlib
import copy
import itertools
import json
import re

from websockets.asyncio.client import connect

from tests.support.waiting import until

# No name resolves, so nothing but the test's own address can be reached.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
    "intl.accept_languages": "en-GB",
}


class Tab:
    def __init__(self, socket):
        self._socket, self._ids, self._context = socket, itertools.count(1), None
        self.errors, self._met = [], set()

    async def command(self, method, **params):
        number = next(self._ids)
        await self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(await self._socket.recv())).get("id") != number:
            if message.get("method") == "log.entryAdded" and message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    async def open(self, url):
        await self.command("session.new", capabilities={})
        await self.command("session.subscribe", events=["log.entryAdded"])
        self._context = (await self.command("browsingContext.getTree"))["contexts"][0]["context"]
        await self.go(url)

    async def go(self, url):
        await self.command("browsingContext.navigate", context=self._context, url=url, wait="complete")

    async def other(self, url):
        """The next new frame or window whose address begins so. A frame is listed a while after it has gone."""

        async def found():
            tops = (await self.command("browsingContext.getTree"))["contexts"]
            every = (it for top in tops for it in (top, *top["children"]))
            return next(
                (it["context"] for it in every if it["url"].startswith(url) and it["context"] not in self._met), None
            )

        other = copy.copy(self)
        other._context = await until(found, within=60)
        self._met.add(other._context)
        return other

    async def until(self, expression):
        """The expression's value, once that is truthy."""
        script = f"""(async () => {{
          let value;
          while (!(value = {expression})) await new Promise(requestAnimationFrame);
          return JSON.stringify(value);
        }})()"""
        async with asyncio.timeout(60):
            target = {"context": self._context}
            answer = await self.command("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    async def type(self, keys):
        strokes = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        await self._perform("key", strokes)

    async def drag(self, start, end):
        there, on = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (start, end))
        await self._perform(
            "pointer", [there, {"type": "pointerDown", "button": 0}, on, {"type": "pointerUp", "button": 0}]
        )

    async def click(self, selector):
        box = await self.until(f"document.querySelector({json.dumps(selector)})?.getBoundingClientRect()")
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        await self.drag(middle, middle)

    async def _perform(self, device, actions):
        sources = [{"type": device, "id": device, "actions": actions}]
        await self.command("input.performActions", context=self._context, actions=sources)


@contextlib.asynccontextmanager
async def firefox_at(url, program, folder):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (folder / "user.js").write_text("".join(lines))
    flags = ["--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0"]
    log = folder / "log"
    with log.open("w") as output:
        process = await asyncio.create_subprocess_exec(program, *flags, stdout=output, stderr=output)
    try:
        async with asyncio.timeout(120):
            while not (found := re.search(r"BiDi listening on (ws://\S+)\n", log.read_text())):
                assert process.returncode is None, f"Firefox did not start: {log.read_text()}"
                await asyncio.sleep(0.05)
        async with connect(f"{found[1]}/session", proxy=None, ping_interval=None, open_timeout=60) as socket:
            tab = Tab(socket)
            await tab.open(url)
            yield tab
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.terminate()
        await process.wait()
