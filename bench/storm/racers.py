"""Racers that write down everything they sent and were told.

They send several actions without waiting, and after a break they choose anew instead of resending. So an action of
an old connection that landed late would show in the log as one that its racer no longer believes in.
"""

import asyncio
import contextlib
import random
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

import msgspec
from websockets import WebSocketException
from websockets.asyncio.client import ClientConnection, connect
from websockets.frames import Frame, Opcode

from spider_race.game.actions import Action, Undo

Message = dict[str, Any]
Cheat = Callable[[Message], Awaitable[list[Action]]]  # knowing a room's line lets a racer run ahead of the answers

_ROUND_HAS_CLOSED = ("not_open", "no_such_room", "not_in_room")


@dataclass
class Game:
    """One seat, as its racer knows it."""

    code: str
    player: str
    actions: list[Action] = field(default_factory=list)  # those after `answered` may or may not be stored
    answered: int = 0
    boards: list[Message] = field(default_factory=list)
    times: dict[int, tuple[float, float]] = field(default_factory=dict)  # by seq: the real ms of sending and answer
    finished: Message | None = None  # the room, as they were told that it ended


@dataclass
class History:
    games: list[Game] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)
    # The id of the notice that each player was sent about each thing.
    notices: dict[tuple[object, ...], str] = field(default_factory=dict)
    answered: int = 0
    resumed: int = 0
    playing: int = 0  # racers who still have actions to make
    clock_moved: bool = False  # on purpose, at the end


class _Broken(Exception):
    """The cure is a new connection."""


class _Lapsed(Exception):
    """The room is gone, because its racer was away when the countdown ended."""


class Racer:
    def __init__(self, url: str, winning_line: Cheat, history: History, chance: random.Random) -> None:
        self._url, self._winning_line, self._history, self._chance = url, winning_line, history, chance
        self._socket: ClientConnection | None = None
        self._token = self.player = ""
        self._room: Message = {}

    async def enter(self, message: Message) -> str:
        """The code of the room to which `create`, `join`, `daily` or `match` leads."""

        async def attempt() -> None:
            await self._send(message)
            while (await self._read())["type"] != "room":
                pass

        await self._insist(attempt)
        return str(self._room["code"])

    async def token(self) -> str:
        await self._insist(lambda: asyncio.sleep(0))
        return self._token

    async def next_round(self, event: str, played: set[int]) -> bool:
        """Begins an attempt at a round that is not among `played`, and adds it. False if there will be none."""
        found = False

        async def attempt() -> None:
            nonlocal found
            await self._send({"type": "follow_event", "event": event})
            entered = False
            while True:
                heard = await self._read(_ROUND_HAS_CLOSED)
                if heard["type"] == "room" and heard["owner"]["round"] not in played:
                    if found := heard["phase"] != "lobby":
                        played.add(heard["owner"]["round"])
                        return
                    await self._send({"type": "ready"})
                elif heard["type"] == "event":
                    me = heard["me"]
                    if heard["phase"] == "finished" or me["out"] or not (me["entered"] or heard["admits"]):
                        return
                    if not entered:
                        entered = True
                        await self._send({"type": "enter", "event": event})
                    elif me["can_play"] and heard["open"] not in played:
                        await self._send({"type": "attempt", "event": event})

        await self._insist(attempt)
        self.hang_up()  # the race is resumed on a connection that no later round takes away
        return found

    async def race(self, actions: int, abandon: bool = False) -> None:
        """Plays until it has won or made that many actions. Then it stops and waits for the end, or just goes."""
        game, history = Game(self._room["code"], self.player), self._history
        history.games.append(game)
        history.playing += 1
        try:
            line = await self._winning_line(self._room)
            await self._insist(lambda: self._play(game, line, actions), game)
            if not abandon:
                await self._insist(lambda: self._stop(game), game)
        except _Lapsed:
            history.games.remove(game)
            abandon = True
        finally:
            history.playing -= 1
        if not abandon:
            await self._insist(lambda: self._until(game, lambda: self._room["phase"] == "finished"), game)
            game.finished = self._room
        self.hang_up()

    def hang_up(self) -> None:
        if self._socket:
            self._socket.transport.abort()
        self._socket = None

    async def _play(self, game: Game, line: list[Action], wanted: int) -> None:
        if self._room["phase"] == "lobby":
            await self._send({"type": "ready"})
        await self._until(game, lambda: bool(game.boards))
        while self._racing() and game.answered < wanted and _depth(game.actions) < len(line):
            await asyncio.sleep(self._chance.uniform(0.02, 0.3))
            sent, before = time.time() * 1000, game.answered
            for _ in range(self._chance.randint(1, 4)):
                if (depth := _depth(game.actions)) < len(line):
                    game.actions.append(Undo() if depth and self._chance.random() < 0.15 else line[depth])
                    await self._send({**msgspec.to_builtins(game.actions[-1]), "seq": len(game.actions)})
            await self._until(game, lambda: game.answered == len(game.actions))
            if not self._history.clock_moved:
                game.times |= dict.fromkeys(range(before + 1, game.answered + 1), (sent, time.time() * 1000))

    async def _stop(self, game: Game) -> None:
        if self._racing():
            await self._send({"type": "stop"})
            await self._until(game, lambda: not self._racing())

    def _racing(self) -> bool:
        return any(seat["player"] == self.player and seat["status"] == "racing" for seat in self._room["players"])

    async def _until(self, game: Game, check: Callable[[], bool]) -> None:
        while not check():
            if (message := await self._read())["type"] == "board":
                if message["seq"] != game.answered + bool(game.boards):
                    self._problem(game, f"board {message['seq']} followed board {game.answered}")
                self._history.answered += message["seq"] > 0
                game.answered = message["seq"]
                game.boards.append(message)

    async def _resume(self, game: Game) -> None:
        self._history.resumed += 1
        await self._send({"type": "join", "code": game.code})
        while (await self._read())["type"] != "room":
            pass
        if self._room["phase"] in ("lobby", "countdown"):
            if game.boards:
                self._problem(game, "the race went back to before its start")
            return
        while (board := await self._read())["type"] != "board":
            pass
        if board["seq"] < game.answered:
            self._problem(game, f"action {game.answered} was answered, but the resumed board is at {board['seq']}")
        if board["seq"] > len(game.actions):
            self._problem(game, f"the resumed board is at {board['seq']}, but only {len(game.actions)} were made")
        game.answered = board["seq"]
        del game.actions[game.answered :]
        game.boards.append(board)

    def _problem(self, game: Game, what: str) -> None:
        self._history.problems.append(f"{game.code} {game.player}: {what}")

    async def _insist(self, attempt: Callable[[], Awaitable[None]], game: Game | None = None) -> None:
        while True:
            with contextlib.suppress(_Broken, OSError, WebSocketException):
                if not self._socket:
                    await self._greet()
                    if game:
                        await self._resume(game)
                return await attempt()
            self.hang_up()
            await asyncio.sleep(self._chance.uniform(0.02, 0.6))

    async def _greet(self) -> None:
        self._socket = await connect(self._url, proxy=None, compression=None, ping_interval=None, max_queue=None)
        pong_late(self._socket, self._chance.choice([0, 0.05]))  # so that half the links earn time back
        await self._send({"type": "hello", **({"token": self._token} if self._token else {})})
        welcome = await self._read()
        self.player, self._token = welcome["player"], welcome["token"]

    async def _send(self, message: Message) -> None:
        assert self._socket
        await self._socket.send(msgspec.json.encode(message), text=True)

    async def _read(self, expected: tuple[str, ...] = ()) -> Message:
        assert self._socket
        message: Message = msgspec.json.decode(await self._socket.recv(decode=False))
        if message["type"] == "room":
            self._room = message
        elif message["type"] == "notice":
            about = (self.player, message["topic"], message["text"], message["facts"].get("n"))
            if self._history.notices.setdefault(about, message["id"]) != message["id"]:
                self._history.problems.append(f"a notice was made twice: {about}")
        elif message["type"] == "error":
            self._history.errors[message["code"]] += 1
            counting_down = (self._room.get("kind"), self._room.get("phase")) == ("recorded", "countdown")
            if message["code"] == "no_such_room" and counting_down:
                raise _Lapsed
            if message.get("details") == {"cause": "too_many_waiting"}:
                raise _Broken  # those that never started stop counting in a moment
            if message["code"] not in ("unavailable", "server_full", "not_racing", "replaced", *expected):
                self._history.problems.append(f"{self._room.get('code')} {self.player} was refused: {message}")
            raise _Broken
        return message


def pong_late(socket: ClientConnection, seconds: float) -> None:
    """Makes the link seem that much slower to the server."""
    send, loop = socket.protocol.send_frame, asyncio.get_running_loop()

    def pong() -> None:
        if not socket.transport.is_closing():
            socket.transport.write(Frame(Opcode.PONG, b"").serialize(mask=True))

    def send_or_hold(frame: Frame) -> None:
        if frame.opcode is Opcode.PONG:
            loop.call_later(seconds, pong)
        else:
            send(frame)

    socket.protocol.send_frame = send_or_hold  # type: ignore[method-assign]


def _depth(actions: list[Action]) -> int:
    """How far along the winning line these actions lead."""
    return len(actions) - 2 * actions.count(Undo())
