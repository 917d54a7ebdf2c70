"""Pairs each message with its answer. The protocol has no request ids, so calls go one at a time."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from .board import Board
from .errors import ConnectionLost, Refused
from .link import Link, Message
from .session import Session, refusal

Heard = dict[str, list[Message]]  # by type

_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 5.0


class Calls:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._state = session.state
        self._turn = asyncio.Lock()
        self._pause = _FIRST_PAUSE

    async def request(self, message: Message, answer: str | None, done: Callable[[], bool] | None) -> Message:
        """After a lost connection, `done` says whether the message arrived. Without it nothing is resent."""
        async with self._turn:
            self._pause = _FIRST_PAUSE
            link = await self._link()
            while True:
                try:
                    return await self._ask(link, message, answer)
                except ConnectionLost:
                    if done is None:
                        raise
                link = await self._link()
                if done():
                    return {}

    async def act(self, action: Message) -> Board:
        async with self._turn:
            self._pause = _FIRST_PAUSE
            link = await self._link()
            seq = self.board().seq + 1
            # A resumed board says whether the action was stored before the connection went.
            while self.board().seq < seq:
                with suppress(ConnectionLost):
                    await self._try(link, {**action, "seq": seq})
                if self.board().seq < seq:
                    link = await self._link()
            return self.board()

    def board(self) -> Board:
        board = self._state.boards.get(self._state.player)
        if board is None:
            raise self._state.put_out or Refused("not_racing", "You have no board: no race of yours has begun here.")
        return board

    async def _link(self) -> Link:
        while (link := await self._session.until(lambda: self._session.link)) is self._state.awaited:
            # A cancelled call's answer must not be taken for the next one's.
            with suppress(ConnectionLost), self._hearing(link) as heard:
                await self._fence(link, heard)
        return link

    async def _try(self, link: Link, action: Message) -> None:
        with self._hearing(link) as heard:
            await link.send(action)
            await self._session.answer(link, lambda: heard["error"] or self.board().seq >= action["seq"])
        for error in heard["error"]:
            if error["code"] != "rate_limited":
                raise refusal(error)
            await self._slow_down()

    async def _ask(self, link: Link, message: Message, answer: str | None) -> Message:
        """A `room` may be news as well as an answer, so only the fence shows that no refusal is to come."""
        while True:
            with self._hearing(link, answer) as heard:
                await link.send(message)
                too_fast = await self._fence(link, heard)
                if answer:
                    await self._session.answer(link, lambda: heard[answer] or heard["error"])
            if not heard["error"]:
                return heard[answer][-1] if answer else {}
            # A quota's refusal is for the caller; the connection's own rate only needs a wait.
            if not (too_fast and heard["error"][0]["code"] == "rate_limited"):
                raise refusal(heard["error"][0])
            await self._slow_down()

    async def _fence(self, link: Link, heard: Heard) -> bool:
        """Returns when all that was sent has been handled: true if that took waiting out the rate limit."""
        first, errors = link.echo + 1, heard["error"]

        def pongs() -> list[Message]:
            return [pong for pong in heard["pong"] if first <= (pong.get("echo") or 0) <= link.echo]

        def through() -> bool:
            return any(pong["echo"] == link.echo for pong in pongs())

        def limited(since: int) -> bool:
            return through() or any(error["code"] == "rate_limited" for error in errors[since:])

        while not through():
            since = len(errors)
            await link.fence()
            await self._session.answer(link, partial(limited, since))
            if not through():
                await self._slow_down()
        refused = link.echo - first + 1 - len(pongs())
        del errors[len(errors) - refused :]
        return refused > 0

    async def _slow_down(self) -> None:
        """Refused messages count against the rate too, so a fixed pause might never be long enough."""
        await asyncio.sleep(self._pause)
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)

    @contextmanager
    def _hearing(self, link: Link, answer: str | None = None) -> Iterator[Heard]:
        heard: Heard = {kind: [] for kind in ("error", "pong", answer) if kind}

        def hear(message: Message) -> None:
            if message["type"] == "queued":
                heard.get("room", []).clear()  # those were news of the room that has now been left
            heard.get(message["type"], []).append(message)

        self._state.awaited = link
        with self._session.listening(hear):
            yield heard
        self._state.awaited = None
