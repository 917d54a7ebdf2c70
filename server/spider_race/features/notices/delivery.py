"""Brings a new or withdrawn notice to its player's connections on this process."""

import asyncio
import contextlib
from functools import partial

from ...game.refusal import Refusal
from ...live.hub import Hub
from ...live.peer import broadcast
from ...net.messages import Hello
from ...net.session import Session
from .messages import NoticeGone
from .service import Notices


class Delivery:
    def __init__(self, hub: Hub, notices: Notices) -> None:
        self._hub, self._notices = hub, notices
        self._sessions: dict[str, set[Session]] = {}

    async def greet(self, session: Session, hello: Hello) -> None:
        session.later(partial(self._add, session))  # who it is, is known only once the hello has been answered

    async def _add(self, session: Session) -> None:
        if session.known:
            self._sessions.setdefault(session.known.id, set()).add(session)

    def drop(self, session: Session) -> None:
        if session.known and (own := self._sessions.get(session.known.id)):
            own.discard(session)
            if not own:
                del self._sessions[session.known.id]

    def hear(self, news: tuple[str, list[str]]) -> None:
        topic, told = news
        if here := [player for player in told if player in self._sessions]:
            self._hub.tasks.spawn(self._send_all(here, topic))

    async def _send_all(self, here: list[str], topic: str) -> None:
        await self._hub.tasks.give_way()
        await asyncio.gather(*(self._send(player, topic) for player in here))

    async def _send(self, player: str, topic: str) -> None:
        with contextlib.suppress(Refusal):  # Redis is away. The notice is in the list, which a client reads later.
            view = await self._notices.on_topic(player, topic)
            broadcast(list(self._sessions.get(player, ())), view or NoticeGone(topic))
