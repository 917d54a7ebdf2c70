"""Plays a conversation to a real server, and checks the answers. README.md has the notation."""

import asyncio
import contextlib
import csv
import io
import json
import time
from collections import deque

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.protocol import stage
from tests.protocol.patterns import Mismatch, check, fill, patched
from tests.support.console import login_path

PATIENCE = 30  # seconds
# A recorded time is late by however long the recording had run, which was less than this.
RECORDING_SECONDS = 15
# Each of these is a whole state, so a server may send others on the way to the recorded one.
_STATES = ("room", "spectators", "outline", "daily_board", "event", "event_live", "recordings", "latecomers")
_FENCE = -1  # the echo of the pings by which a connection is read to its end


def steps(text):
    """Each step's line number, its line, and the recorded answer that is indented below it, if any."""
    lines = text.splitlines()
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        if line[:1].isalpha():
            yield number, line, json.loads(below) if below.startswith(" ") else None


def settings(text, archive):
    line = next((line[6:] for _, line, _ in steps(text) if line.startswith("serve ")), "{}")
    return json.loads(fill(line, {"archive": archive.as_uri()}))


class Player:
    second_look = PATIENCE  # how long a state that differs from the recording has to become it

    def __init__(self, server, codec="json", names=None, began=None):
        self.server, self.codec = server, codec
        self.names = {**(names or {}), "origin": server.url}
        self.began = began or time.monotonic()
        self.room = {}  # the last one recorded
        self._peers, self._unread, self._passed, self._versions = {}, {}, {}, {}

    async def play(self, text, title="conversation"):
        async with httpx.AsyncClient(base_url=self.server.url, trust_env=False, verify=False, timeout=PATIENCE) as http:
            self._http = http
            for self.number, line, self._recorded in steps(text):
                try:
                    await self.step(line)
                except (Mismatch, ConnectionClosed) as failure:
                    raise Mismatch(f"{title}, line {self.number}: {line:.200}\n{failure}") from None

    async def step(self, line):
        head, brace, tail = line.partition("{")
        body = brace + tail or "{}"
        match head.split():
            case ["serve"]:
                pass
            case ["pool", seed, suits]:
                await stage.stock(self.server, seed, int(suits))
            case ["wait", seconds]:
                await self.server.advance(int(seconds))
            case ["http", ">", method, path, *token]:
                headers = [("authorization", f"Bearer {fill(each, self.names)}") for each in token]
                headers += [("origin", self.server.url)] if path.startswith("/api/admin/") else []
                content = fill(body, self.names) if brace else None
                self._request = self._http.build_request(
                    method, fill(path, self.names), headers=headers, content=content
                )
            case ["admin", "login"]:
                await self._http.post(await login_path(self.server))
            case ["http", "<" | "~" as verb, status, *media]:
                await self._fetch(verb, int(status), json.loads(body), *media)
            case [who, ">", kind]:
                await (await self._peer(who)).send(kind, **json.loads(fill(body, self.names)))
            case [who, "<" | "~" as verb, kind]:
                await self._hear(who, verb, kind, json.loads(body))
            case [who, "plays", seed, first, "to", last]:
                line = stage.winning_line(seed)
                for seq in range(int(first), int(last) + 1):
                    await self._peers[who].send(**line[seq - 1], seq=seq)
            case [who, "got", "no", kind]:
                came = [*self._passed[who], *await self.under_way(who)]
                if unwanted := [message for message in came if message["type"] == kind]:
                    raise Mismatch(f"there came {unwanted[0]}")
            case [who, "hangs", "up"]:
                await self._peers.pop(who).close()
            case [who, "is", "closed", "with", code]:
                with pytest.raises(ConnectionClosed) as closed:
                    await self._hear(who, "~", "close", {})
                self._check(int(code), closed.value.rcvd and closed.value.rcvd.code, "close code")
            case _:
                raise ValueError(f"{line!r} is not a step")

    async def _peer(self, who):
        if who not in self._peers:
            self._peers[who] = await self.server.connect(self.codec)
            self._check(f"spider.v1.{self.codec}", self._peers[who].socket.subprotocol, "subprotocol")
            self._unread[who], self._passed[who] = deque(), []
        return self._peers[who]

    def received(self, message):
        """The messages that this one stands for. The tests of the player pose here as a later server."""
        return [message]

    async def _read(self, who):
        message = await self._peers[who].read()
        if message["type"] == "pong" and message["echo"] == _FENCE:
            return False
        self._unread[who] += self.received(message)
        return True

    async def under_way(self, who):
        await self._peers[who].send("ping", echo=_FENCE)
        async with asyncio.timeout(PATIENCE):
            while await self._read(who):
                pass
        return self._unread[who]

    async def _hear(self, who, verb, kind, wanted):
        """Passes over other messages, though not over an error."""
        unread, nearest = self._unread[who], "nothing of the type came"
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE) as limit:
                while True:
                    while not unread:
                        await self._read(who)
                    message = unread.popleft()
                    self._passed[who].append(message)
                    self._check_version(who, message)
                    try:
                        chosen = message["type"] == kind and self._check(wanted, message, kind, keep=False)
                    except Mismatch as failure:
                        chosen, nearest = False, failure
                    if not chosen and message["type"] == "error":
                        raise Mismatch(f"there came {message}")
                    if chosen and not (nearest := await self.compare(who, verb, kind, wanted, message)):
                        return
                    if chosen and kind not in _STATES:
                        break
                    if chosen:
                        limit.reschedule(min(limit.when(), asyncio.get_running_loop().time() + self.second_look))
        raise Mismatch(nearest)

    def _check_version(self, who, message):
        if message["type"] == "room" and isinstance(version := message.get("version"), int):
            if version < self._versions.get((who, message.get("code")), version):
                raise Mismatch(f"room.version went back to {version}")
            self._versions[who, message.get("code")] = version

    async def _fetch(self, verb, status, wanted, media="application/json"):
        """A GET is repeated, as leaderboards, ratings and histories follow a race by a moment."""
        asked = time.monotonic()
        while True:
            answer, patience = await self._http.send(self._request), PATIENCE
            try:
                self._check(status, answer.status_code, f"the status of {answer.text!r:.200}")
                self._check(media, answer.headers.get("content-type", "none").partition(";")[0], "content-type")
                body = self.received(_body(answer, media))[-1]
                self._check(wanted, body, "body", keep=False)
                if not (failure := await self.compare("http", verb, "body", wanted, body)):
                    return
                patience = self.second_look
            except Mismatch as mismatch:
                failure = mismatch
            if self._request.method != "GET" or answer.is_server_error or time.monotonic() > asked + patience:
                raise Mismatch(failure)
            await asyncio.sleep(0.02)

    async def compare(self, who, verb, kind, wanted, message):
        """How the chosen message differs from the recording, or None."""
        if verb == "<" and self._recorded is None:
            return "no answer is recorded"
        recorded = {} if verb == "~" else patched(self.room, self._recorded) if kind == "room" else self._recorded
        try:
            self._check([wanted, recorded], [message, message], "")
        except Mismatch as failure:
            return kind + str(failure)[3:]
        if verb == "<" and kind == "room":
            self.room = recorded
        return None

    def _check(self, pattern, value, where, keep=True):
        """The clock runs on while a conversation is played, so the slower the machine, the later a time may be."""
        names, slack = dict(self.names), RECORDING_SECONDS + 1 + time.monotonic() - self.began
        check(pattern, value, names, 1000 * slack, where)
        if keep:
            self.names = names
        return True


def _body(answer, media):
    if media == "text/csv":
        rows = csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig")))
        # An id that happens to read as a number has an apostrophe in front.
        return {"rows": [{column: cell.removeprefix("'") for column, cell in row.items()} for row in rows]}
    return answer.json() if media.endswith("json") else {}
