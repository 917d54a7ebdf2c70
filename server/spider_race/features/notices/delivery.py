"""Brings a new or withdrawn notice to its player's connections on this process."""

import asyncio
import contextlib

from ...game.refusal import Refusal
from ...live.hub import Hub
from ...live.peer import broadcast
from ...net.attendance import Attendance
from .messages import NoticeGone
from .service import Notices


class Delivery:
    def __init__(self, hub: Hub, notices: Notices) -> None:
        self._hub, self._notices = hub, notices
        self.present = Attendance()

    def hear(self, news: tuple[str, list[str]]) -> None:
        topic, told = news
        if here := [player for player in told if player in self.present.by_player]:
            self._hub.tasks.spawn(self._send_all(here, topic))

    async def _send_all(self, here: list[str], topic: str) -> None:
        await self._hub.tasks.give_way()
        await asyncio.gather(*(self._send(player, topic) for player in here))

    async def _send(self, player: str, topic: str) -> None:
        with contextlib.suppress(Refusal):  # Redis is away. The notice is in the list, which a client reads later.
            view = await self._notices.on_topic(player, topic)
            broadcast(list(self.present.by_player.get(player, ())), view or NoticeGone(topic))
