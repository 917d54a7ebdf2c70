"""Stays connected: says hello, returns to the room, and tells callers when their answers have come."""

import asyncio
import random
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from .errors import ConnectionLost, Refused
from .link import Codec, Link, Message
from .state import State

T = TypeVar("T")
Listener = Callable[[Message], object]

_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 5.0
_RESUME_SECONDS = 30
_PASSING = ("unavailable", "rate_limited", "server_full")


def refusal(error: Message) -> Refused:
    return Refused(error["code"], error["message"])


class Session:
    def __init__(self, url: str, codec: Codec, state: State, bot: bool, patience: float) -> None:
        self.state = state
        self.link: Link | None = None  # set only while connected and back in the room
        self.listeners: list[Listener] = []
        self._url = url
        self._codec: Codec = codec
        self._bot = bot
        self._instance = secrets.token_hex(8)  # tells this client from the player's other devices
        self._patience = patience
        self._pause = _FIRST_PAUSE
        self._changed = asyncio.Event()
        self._failure: Exception | None = ConnectionLost("The client is not open: use it in `async with`.")
        self._task: asyncio.Task[None] | None = None

    async def open(self) -> None:
        link = await self._connect()
        self._failure, self.link = None, link
        self._task = asyncio.create_task(self._run(link))

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        if self.link:
            await self.link.close()
        self._fail(ConnectionLost("The client is closed."))

    async def until(self, check: Callable[[], T | None]) -> T:
        while not (found := check()):
            if self._failure:
                raise self._failure
            await self._changed.wait()
        return found

    async def answer(self, link: Link, check: Callable[[], Message | None]) -> Message:
        """Waits for a message that only `link` can bring."""
        await self.until(lambda: check() or self.link is not link)
        if not (message := check()):
            raise ConnectionLost("The connection was lost before the answer came.")
        self._pause = _FIRST_PAUSE
        return message

    @contextmanager
    def listening(self, listener: Listener) -> Iterator[None]:
        self.listeners.append(listener)
        try:
            yield
        finally:
            self.listeners.remove(listener)

    async def _run(self, link: Link) -> None:
        try:
            while True:
                try:
                    while True:
                        await self._read(link)
                except ConnectionLost:
                    self.link = None
                    self._wake()
                finally:
                    await link.close()
                self.link = link = await self._reconnect()
                self._wake()
        except Exception as error:
            self._fail(error)

    async def _reconnect(self) -> Link:
        deadline = time.monotonic() + self._patience
        while True:
            # The jitter keeps a crowd from returning all at once.
            await asyncio.sleep(self._pause * random.uniform(0.5, 1))
            self._pause = min(2 * self._pause, _LONGEST_PAUSE)
            try:
                return await self._connect()
            except (ConnectionLost, Refused) as error:
                if isinstance(error, Refused) and error.code not in _PASSING:
                    raise
                if time.monotonic() > deadline:
                    raise ConnectionLost(f"Gave up after {self._patience:g} s. {error}") from error

    async def _connect(self) -> Link:
        link = await Link.open(self._url, self._codec)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(_RESUME_SECONDS):
                    await self._greet(link)
                    await self._resume(link)
                    return link
            raise ConnectionLost(f"{self._url} does not answer.")
        except BaseException:
            await link.close()
            raise

    async def _greet(self, link: Link) -> None:
        self.state.restart_at = None  # a new connection is told again if the notice stands
        hello = {"type": "hello", "name": self.state.name, "token": self.state.token, "bot": self._bot}
        await link.ask({field: value for field, value in hello.items() if value} | {"instance": self._instance})
        while not link.idle:
            message = await self._read(link)
            if message["type"] == "error":
                raise refusal(message)

    async def _resume(self, link: Link) -> None:
        if refused := await self._refusal_of(link, self.state.way_back()):
            self.state.leave(refused)
        following = self.state.following
        if following and await self._refusal_of(link, following):
            # One who has been removed meanwhile hears so from the event.
            await self._refusal_of(link, {"type": "follow_event", "event": following["event"]})

    async def _refusal_of(self, link: Link, request: Message | None) -> Refused | None:
        refused = None
        if request:
            await link.ask(request)
        while not link.idle:
            if (message := await self._read(link))["type"] == "error":
                refused = refusal(message)
                if refused.code in _PASSING:
                    raise refused
        return refused

    async def _read(self, link: Link) -> Message:
        message = await link.receive()
        # The cure for this is the cure for a lost connection: wait, join again, resend.
        if message["type"] == "error" and message["code"] == "unavailable":
            raise ConnectionLost(message["message"])
        self.state.take(message)
        for listener in tuple(self.listeners):
            listener(message)
        self._wake()
        return message

    def _fail(self, error: Exception) -> None:
        self.link, self._failure = None, error
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
