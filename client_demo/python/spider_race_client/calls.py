"""Pairs each message with its answer. The protocol has no request ids, so calls go one at a time."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from .board import Board
from .errors import ConnectionLost, Refused
from .link import Link, Message
from .session import Session, refusal

_RATE_PAUSE = 0.25


class Calls:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._state = session.state
        self._turn = asyncio.Lock()
        self._unsettled: Link | None = None  # a cancelled call's answer may still be on its way here

    async def request(self, message: Message, answer: str | None, done: Callable[[], bool] | None) -> Message:
        """After a lost connection, `done` says whether the message arrived. Without it nothing is resent."""
        async with self._turn:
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
        while (link := await self._session.until(lambda: self._session.link)) is self._unsettled:
            with suppress(ConnectionLost, Refused):
                await self._ask(link, None, None)
        return link

    async def _try(self, link: Link, action: Message) -> None:
        outcome: list[Message] = []

        def hear(message: Message) -> None:
            mine = message["type"] == "board" and message["player"] == self._state.player
            if message["type"] == "error" or (mine and message["seq"] >= action["seq"]):
                outcome.append(message)

        await self._exchange(link, action, hear, lambda: outcome, fenced=False)
        if outcome[0].get("code") == "rate_limited":
            await asyncio.sleep(_RATE_PAUSE)
        elif outcome[0]["type"] == "error":
            raise refusal(outcome[0])

    async def _ask(self, link: Link, message: Message | None, answer: str | None) -> Message:
        """A `room` may be news as well as an answer, so only the fence shows that no refusal is to come."""
        newest: dict[str, Message] = {}
        echo = link.echo + 1

        def hear(heard: Message) -> None:
            if heard["type"] != "pong" or heard.get("echo") == echo:
                newest[heard["type"]] = heard

        def answered() -> bool:
            return "error" in newest or ("pong" in newest and (answer is None or answer in newest))

        await self._exchange(link, message, hear, answered, fenced=True)
        if "error" in newest:
            # A second refusal may follow, of the fence itself.
            if newest["error"]["code"] == "rate_limited":
                await asyncio.sleep(_RATE_PAUSE)
            raise refusal(newest["error"])
        return newest[answer] if answer else {}

    async def _exchange(
        self,
        link: Link,
        message: Message | None,
        hear: Callable[[Message], None],
        answered: Callable[[], object],
        fenced: bool,
    ) -> None:
        self._unsettled = link
        with self._session.listening(hear):
            try:
                if message:
                    await link.send(message)
                if fenced:
                    await link.fence()
            except ConnectionLost:
                pass  # the reader is about to find the same, and the wait below ends then
            await self._session.answer(link, answered)
        self._unsettled = None
