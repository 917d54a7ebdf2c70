"""A player at the room page, who plays by mouse, touch or keyboard as a person would."""

import asyncio

from playwright.async_api import expect

from tests.browser.chromium import DESKTOP
from tests.support.peer import lobby

# The middle of the part of a card that shows, `count` from the free end; or of the top of an empty column.
SPOT = """([column, count]) => {
  const boxes = [...document.querySelectorAll(`.board-cards .playing-card[data-column="${column}"]`)]
    .filter((card) => !card.matches(".is-leaving, .is-ghost"))
    .map((card) => card.getBoundingClientRect())
    .sort((a, b) => a.y - b.y);
  const lane = document.querySelector(`.board-column[data-column="${column}"]`);
  const box = boxes.at(-count) ?? lane.getBoundingClientRect();
  const strip = count > 1 ? boxes.at(1 - count).y - box.y : 20;
  return [box.x + box.width / 2, box.y + strip / 2];
}"""
# Toasts go by themselves, perhaps before a slow machine looks, so this keeps their words in `told`.
KEEP_TOASTS = """window.told = [];
new MutationObserver((changes) => {
  for (const node of changes.flatMap((change) => [...change.addedNodes]))
    node.matches?.(".toast") && told.push(node.textContent);
}).observe(document, { childList: true, subtree: true });"""
# Notes each sound's voices, and each wake lock.
SENSES = """window.voices = []; window.locks = [];
for (const kind of [OscillatorNode, AudioBufferSourceNode]) {
  const start = kind.prototype.start;
  kind.prototype.start = function (...given) {
    voices.push(this.frequency?.value ?? "rustle");
    return start.apply(this, given);
  };
}
if (navigator.wakeLock) navigator.wakeLock.request = async () => {
  const lock = { held: true, release() { lock.held = false; } };
  return locks.push(lock), lock;
};"""
STOCK_REST = 0.55  # the table takes a second tap on the stock within half a second for a slip, but not a key


class Racer:
    def __init__(self, page, hand=None):
        """Plays by touch on a phone and by mouse elsewhere, since a key also reaches a control that is covered."""
        self.page = page
        self.hand = hand or ("touch" if min(page.viewport_size.values()) < 500 else "mouse")
        self.seq = 0
        self._dealt_at = float("-inf")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def stat(self, name):
        return self.page.locator(f'[data-stat="{name}"] dd')

    def row(self, name):
        return self.page.locator(".race-field .racer", has_text=name)

    async def press(self, name, within=None):
        button = (within or self.page).get_by_role("button", name=name, exact=True)
        await {"mouse": button.click, "touch": button.tap, "keyboard": lambda: button.press("Enter")}[self.hand]()

    async def confirm(self, name):
        await self.press(name)
        await self.press(name, self.page.get_by_role("dialog"))

    async def seated(self):
        await expect(self.page.locator(".playing-card[data-card]").first).to_be_visible()

    async def equipped(self):
        """The room page has the features' scripts, which it fetches once its first screen shows."""
        await self.page.evaluate("""async () => {
          const main = document.querySelector("script[src$='main.js']").src;
          await (await import(new URL("room/hooks.js", main))).hooksLoaded();
        }""")

    async def settled(self):
        """Every action so far has been answered."""
        await self.page.locator(f'.race[data-seq="{self.seq}"][data-pending="0"]').wait_for()

    async def play(self, *actions):
        """Waits only for turning cards, never for an answer as such."""
        for action in actions:
            await self.page.wait_for_function("() => !document.querySelector('.is-turning')")
            await (self._type if self.hand == "keyboard" else self._point)(action)
            self.seq += 1
            shown = f'.race[data-seq="{self.seq}"], .result-hero'
            await self.page.wait_for_function("(shown) => document.querySelector(shown)", arg=shown)

    async def token(self):
        return await self.page.evaluate("JSON.parse(localStorage['spider-race.token'])")

    async def cards(self):
        return await self.page.locator(".board-column").evaluate_all("(all) => all.map((it) => it.ariaLabel)")

    async def _type(self, action):
        keys = self.page.keyboard
        if action["type"] == "deal":
            return await keys.press("d")
        await keys.press(str((action["source"] + 1) % 10))
        if not await self.page.locator(f'.playing-card[data-column="{action["target"]}"]').count():
            for _ in range(await self.page.locator(".playing-card.is-selected").count() - action["count"]):
                await keys.press("ArrowDown")
        return await keys.press(str((action["target"] + 1) % 10))

    async def _point(self, action):
        if action["type"] == "deal":
            now = asyncio.get_running_loop().time
            if now() < self._dealt_at + STOCK_REST:
                await self._type(action)
            else:
                box = await self.page.locator(".board-stock").bounding_box()
                tap = self.page.touchscreen.tap if self.hand == "touch" else self.page.mouse.click
                await tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self._dealt_at = now()
            return
        start = await self.page.evaluate(SPOT, [action["source"], action["count"]])
        end = await self.page.evaluate(SPOT, [action["target"], 1])
        await (self._swipe if self.hand == "touch" else self._drag)(start, end)

    async def _drag(self, start, end):
        mouse = self.page.mouse
        await mouse.move(*start)
        await mouse.down()
        await mouse.move(*end, steps=2)
        await mouse.up()

    async def _swipe(self, start, end):
        finger = await self.page.context.new_cdp_session(self.page)
        middle = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
        for kind, points in ("touchStart", [start]), ("touchMove", [middle]), ("touchMove", [end]), ("touchEnd", []):
            touches = [{"x": x, "y": y} for x, y in points]
            await finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        await finger.detach()


async def told(page, text):
    """Waits for a toast, on a page that runs KEEP_TOASTS."""
    await page.wait_for_function("(text) => told.some((toast) => toast.includes(text))", arg=text)


async def invited(server, visit, url=None, size=DESKTOP, hand=None, others=1, browsing=None, **settings):
    """Ada, in a browser, in the lobby of the easy layout, where `others` programs are ready. The first is host."""
    peers = [await server.client(f"Rival {n}" if n else "Bo") for n in range(others)]
    code = await lobby(*peers, seats=others + 1, **settings)
    for peer in peers:
        await peer.ask("ready")
    token = (await server.client("Ada")).token
    return Racer(await visit(f"{url or server.url}/r/{code}", size=size, token=token, **browsing or {}), hand), *peers


async def racing(server, visit, **options):
    """The same, once the race is on."""
    ada, *peers = await invited(server, visit, **options)
    await ada.press("I’m ready")
    await ada.seated()
    for peer in peers:
        await peer.expect("board", seq=0)
    return ada, *peers
