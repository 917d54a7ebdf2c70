"""The playable table alone on a page, refereed by the server's own rules. The test decides when answers arrive."""

from pathlib import Path

import msgspec
from playwright.async_api import expect

from spider_race.game.actions import Action, Move
from spider_race.game.board import Board
from spider_race.game.cards import parse_card
from spider_race.game.refusal import Refusal
from spider_race.game.shuffle import shuffled
from spider_race.game.view import view

ROOT = Path(__file__).parents[3]
ADDRESS = "http://table.test/some/path/"
BAR = 48

MOUNT = """async ([rules, bar, board]) => {
  const { Game } = await import("./static/play/game.js");
  await (await import("./static/i18n.js")).setLanguage("en");
  const main = document.querySelector("main");
  const table = main.appendChild(document.createElement("div"));
  table.style.height = `calc(100vh - ${bar}px)`;
  main.style.cssText = "height: 100vh; background: var(--felt-deep)";
  window.outbox = [];
  const onChange = (summary) => (window.summary = summary);
  window.game = new Game(table, { rules, id: "seat", send: (action) => outbox.push(action), onChange });
  main.append(game.controls);
  game.receive(board);
}"""

# Read from where the cards are drawn, not from what the table believes.
DRAWN = """() => Array.from({ length: 10 }, (_, column) => {
  const lane = document.querySelector(`.board-column[data-column="${column}"]`).getBoundingClientRect();
  return [...document.querySelectorAll(".board-cards .playing-card:not(.is-leaving, .is-cheering, .is-ghost)")]
    .map((card) => [card, ...card.style.translate.split(" ").map(parseFloat)])
    .filter(([, x]) => Math.abs(x - lane.x) < 1)
    .sort((a, b) => a[2] - b[2])
    .map(([card, x, y]) => [card.dataset.card ?? (card.matches(".is-turning") ? "?" : "#"), x, y])
    .map(([face, x, y]) => ({ face, x, y, width: lane.width }));
})"""


def staged(*columns, stock=5, collected="", rest="KD", **rules):
    """A board in mid-game. A column reads "4C | 9S 8S", face-down cards before the bar."""
    board = Board(shuffled("table", 1), **rules)
    for index, text in enumerate([*columns, *[rest] * (10 - len(columns))]):
        down, _, up = text.rpartition("|")
        board.columns[index] = bytes(map(parse_card, down.split() + up.split()))
        board.down[index] = len(down.split())
    board.stock, board.collected = stock, collected
    return board


async def serve(route):
    path = route.request.url.removeprefix(ADDRESS)
    file = ROOT / "client_demo" / path.replace("static/", "web/") if path else Path(__file__).with_name("table.html")
    await route.fulfill(path=file, headers={"Content-Security-Policy": "default-src 'self'"})


class Seat:
    def __init__(self, page, board):
        self.page = page
        self.board = board
        self.played = []
        self.notice = page.locator(".game-notice")
        self.log = page.locator(".game").get_by_role("log")

    async def open(self):
        await self.page.goto(ADDRESS)
        rules = {"undo": self.board.undo_rule, "relaxed": self.board.relaxed, "face_up": self.board.face_up}
        await self.page.evaluate(MOUNT, [rules, BAR, self.whole()])

    def whole(self):
        return msgspec.to_builtins(view(self.board, "me"))

    async def answer(self, refuse=None):
        """Judges all that the table has sent, and returns it. `refuse` is an error code for the first action."""
        sent = await self.page.evaluate("outbox.splice(0)")
        replies = []
        for message in sent:
            try:
                if message["seq"] != self.board.seq + 1:
                    raise Refusal("bad_seq", "Out of order.")
                if refuse:
                    raise Refusal(refuse, "No.")
                action = msgspec.convert(message, Action)
                replies.append(msgspec.to_builtins(view(self.board, "me", self.board.play(action))))
                self.played.append(action)
            except Refusal as refusal:
                replies.append(
                    {"type": "error", "code": refusal.code, "message": refusal.message, "seq": message["seq"]}
                )
        await self.page.evaluate("replies => replies.forEach((reply) => game.receive(reply))", replies)
        return sent

    async def columns(self):
        return [" ".join(card["face"] for card in column) for column in await self.page.evaluate(DRAWN)]

    async def in_step(self):
        wanted = [" ".join(["#"] * column["down"] + column["up"]) for column in self.whole()["columns"]]
        assert await self.columns() == wanted

    async def spot(self, column, count=1):
        """A point on the card that is `count` from the free end, or on the empty column."""
        cards = (await self.page.evaluate(DRAWN))[column]
        if not cards:
            box = await self.page.locator(".board-column").nth(column).bounding_box()
            return box["x"] + box["width"] / 2, box["y"] + 20
        card = cards[-count]
        strip = cards[1 - count]["y"] - card["y"] if count > 1 else 20
        return card["x"] + card["width"] / 2, card["y"] + strip / 2

    async def stock(self):
        box = await self.page.locator(".board-stock").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def drag(self, source, target, count=1):
        start, end = await self.spot(source, count), await self.spot(target)
        await self.page.mouse.move(*start)
        await self.page.mouse.down()
        await self.page.mouse.move(*end, steps=2)
        await self.page.mouse.up()

    async def swipe(self, start, end):
        touch = await self.page.context.new_cdp_session(self.page)
        middle = [(a + b) / 2 for a, b in zip(start, end, strict=True)]
        for kind, points in ("touchStart", [start]), ("touchMove", [middle]), ("touchMove", [end]), ("touchEnd", []):
            touches = [{"x": x, "y": y} for x, y in points]
            await touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        await touch.detach()

    async def keys(self, *keys):
        for key in keys:
            await self.page.keyboard.press(key)

    async def type(self, action):
        """Plays a move or a deal by keyboard."""
        if not isinstance(action, Move):
            return await self.keys("d")
        await self.keys(str((action.source + 1) % 10))
        fewer = (
            0 if self.board.columns[action.target] else await self.page.locator(".is-selected").count() - action.count
        )
        return await self.keys(*["ArrowDown"] * fewer, str((action.target + 1) % 10))

    async def says(self, text):
        await expect(self.notice).to_be_visible()
        await expect(self.notice).to_contain_text(text)
