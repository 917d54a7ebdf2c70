"""A racer that costs less than the server that it loads: bare frames, and games worked out beforehand."""

import asyncio
import contextlib
import random
import socket
import struct
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, Self

import msgspec

from spider_race.game.actions import Action, Deal, Move, Restart, Undo
from spider_race.game.board import Board
from spider_race.game.cards import DESCENDING, RANK
from spider_race.game.refusal import Refusal
from spider_race.game.shuffle import shuffled

_HANDSHAKE = (
    b"GET %s HTTP/1.1\r\nHost: bench\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Protocol: spider.v1.msgpack\r\n\r\n"
)


class Heard(msgspec.Struct, gc=False):
    type: str
    seq: int = 0
    code: str = ""
    token: str = ""
    message: str = ""


_decode = msgspec.msgpack.Decoder(Heard).decode


def game(seed: str, suits: int, length: int = 40) -> list[dict[str, Any]]:
    """Legal moves, deals and undos on this seed's deal. It ends in a restart, so it can be played over and over."""
    board, chance = Board(shuffled(seed, suits)), random.Random(seed)
    line: list[Action] = []
    while len(line) < length - 1:
        others: list[Action] = [Deal(), Undo()]
        moves = _moves(board)
        action = chance.choice(moves if moves and chance.random() < 0.9 else others)
        with contextlib.suppress(Refusal):
            board.play(action)
            line.append(action)
    return [msgspec.to_builtins(action) for action in (*line, Restart())]


def _moves(board: Board) -> list[Action]:
    found: list[Action] = []
    tops = [column[-1] & RANK if column else 0 for column in board.columns]
    for source, column in enumerate(board.columns):
        count = len(column) - board.down[source]
        while count and column[-count:] not in DESCENDING:
            count -= 1
        if count:
            found += [Move(source, to, count) for to, top in enumerate(tops) if top == (column[-count] & RANK) + 1]
    return found


class Traffic:
    def __init__(self) -> None:
        self.sent = self.relayed = 0
        self.waits: list[float] = []
        self.errors: list[str] = []
        self.eager = False  # a racer who is answered acts again at once

    def reset(self) -> None:
        self.sent = self.relayed = 0
        self.waits.clear()

    async def settled(self) -> None:
        """Returns when every action is answered and relayed."""
        while min(len(self.waits), self.relayed) < self.sent:
            assert not self.errors, self.errors[0]
            await asyncio.sleep(0.01)


class Racer(asyncio.Protocol):
    def __init__(self, port: int, line: list[dict[str, Any]], traffic: Traffic) -> None:
        self.port, self._line, self._traffic = port, line, traffic
        self.seq, self.token, self.code = 0, "", ""
        self._unanswered: deque[float] = deque()
        self._awaited: tuple[str, asyncio.Future[Heard]] | None = None

    async def connect(self) -> Self:
        await self._dial()
        await self._hello()
        return self

    async def _dial(self, path: str = "/ws", until: str = "open") -> None:
        self._buffer, self._open = b"", False
        self._transport, _ = await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", self.port)
        self._transport.write(_HANDSHAKE % path.encode())
        await self.until(until)

    async def _hello(self) -> None:
        self.token = (await self.ask("welcome", type="hello", token=self.token or None)).token

    def cut(self) -> None:
        """With a reset, which frees its port at once. Thousands that linger would slow the next connects."""
        if not self._transport.is_closing():
            linger = struct.pack("ii", 1, 0)
            self._transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
        self._transport.abort()

    async def resume(self) -> None:
        """Tries again as any client does: the kernel drops what overflows its queue, and Redis may fall behind."""
        while True:
            try:
                async with asyncio.timeout(20):
                    await self._dial()
                await self._hello()
                board = await self.ask("board", type="join", code=self.code)
                break
            except OSError:
                self.cut()
                await asyncio.sleep(0.1)
        assert board.seq == self.seq, "an answered action was lost"

    def _encode(self, message: dict[str, Any]) -> bytes:
        return msgspec.msgpack.encode(message)

    def _decode(self, body: bytes) -> Heard:
        return _decode(body)

    def _write(self, body: bytes) -> None:
        size = bytes((0x80 | len(body),)) if len(body) < 126 else b"\xfe" + len(body).to_bytes(2)
        self._transport.write(b"\x82" + size + b"\0\0\0\0" + body)  # a mask of zeros leaves the body as it is

    def until(self, kind: str) -> "asyncio.Future[Heard]":
        self._awaited = (kind, asyncio.get_running_loop().create_future())
        return self._awaited[1]

    def ask(self, answer: str, /, **message: Any) -> "asyncio.Future[Heard]":
        self._write(self._encode(message))
        return self.until(answer)

    def act(self, meant_at: float) -> None:
        """The wait counts from when the action was meant to be sent, so a stalled load hides nothing."""
        self.seq += 1
        self._traffic.sent += 1
        self._unanswered.append(meant_at)
        self._write(self._encode({**self._line[(self.seq - 1) % len(self._line)], "seq": self.seq}))

    async def play(self, actions: int) -> None:
        for _ in range(actions):
            self.act(time.monotonic())
        await self.ask("pong", type="ping")

    def data_received(self, data: bytes) -> None:
        data, at = self._buffer + data, 0
        if not self._open:
            self._open, at = True, data.index(b"\r\n\r\n") + 4
            self._hear(Heard("open"))
        while len(data) - at >= 2:
            start, size = at + 2, data[at + 1]
            if size == 126:
                start, size = at + 4, int.from_bytes(data[at + 2 : at + 4])
            if start + size > len(data):
                break
            if data[at] == 0x82:
                self._hear(self._decode(data[start : start + size]))
            elif data[at] == 0x89:
                self._transport.write(b"\x8a\x80\0\0\0\0")
            at = start + size
        self._buffer = data[at:]

    def connection_lost(self, error: Exception | None) -> None:
        if self._awaited and not self._awaited[1].done():
            self._awaited[1].set_exception(ConnectionResetError("the server has hung up"))

    def _hear(self, heard: Heard) -> None:
        if heard.type == "progress":
            self._traffic.relayed += 1
        elif heard.type == "board" and self._unanswered:
            now = time.monotonic()
            self._traffic.waits.append(now - self._unanswered.popleft())
            if self._traffic.eager:
                self.act(now)
        elif heard.type == "error":
            self._traffic.errors.append(heard.message)
            if self._awaited and not self._awaited[1].done():
                self._awaited[1].set_exception(
                    (OSError if heard.code == "unavailable" else RuntimeError)(heard.message)
                )
        elif self._awaited and heard.type == self._awaited[0] and not self._awaited[1].done():
            self._awaited[1].set_result(heard)


OpenRace = Callable[[tuple[int, int], str, list[dict[str, Any]], Traffic], Awaitable[list[Racer]]]


async def open_race(ports: tuple[int, int], seed: str, line: list[dict[str, Any]], traffic: Traffic) -> list[Racer]:
    host, guest = [await Racer(port, line, traffic).connect() for port in ports]
    terms = {"rules": {"suits": 2, "countdown": 0}, "deal": {"seed": seed}, "spectate": "open"}
    host.code = guest.code = (await host.ask("room", type="create", **terms)).code
    await guest.ask("room", type="join", code=host.code)
    await asyncio.gather(host.ask("board", type="ready"), guest.ask("board", type="ready"))
    return [host, guest]
