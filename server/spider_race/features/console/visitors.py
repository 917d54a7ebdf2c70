"""Those who are connected to this process: it counts them, and tells them of a restart."""

import asyncio
import contextlib

from msgspec import UNSET, UnsetType

from ...live.hub import Hub
from ...live.slices import slices
from ...live.tasks import wait_for
from ...net.attendance import Attendance
from ...net.session import Session
from ...store.redis.client import Unavailable
from . import restart
from .activity import Activity
from .restart import RestartNotice

_PACE_SECONDS = 5
_AT_ONCE = 250


class Visitors:
    def __init__(self, hub: Hub, activity: Activity) -> None:
        self._hub, self._activity = hub, activity
        self.present = Attendance(self._arrive)
        self._uncounted: set[str] = set()
        self._reported = 0
        self._restart_at: int | None = None
        self._made_good: int | UnsetType | None = UNSET  # the restart that was announced when this process started
        self._news = asyncio.Event()

    def _arrive(self, session: Session) -> None:
        self._uncounted.add(session.player.id)
        if self._notice_stands():
            session.send(RestartNotice(self._restart_at))

    def hear(self, _: object) -> None:
        self._news.set()

    async def run(self) -> None:
        while True:
            self._news.clear()
            with contextlib.suppress(Unavailable):
                await self._follow_notice()
                await self.report()
            await wait_for(self._news, _PACE_SECONDS)

    async def report(self) -> None:
        """In batches, so that a `hello` costs Redis nothing more."""
        for some in slices(list(self._uncounted), _AT_ONCE):
            await self._activity.count_players(some)
            self._uncounted.difference_update(some)
        if (online := sum(map(len, self.present.by_player.values()))) or self._reported:
            await self._activity.note_online(online)
            self._reported = online

    def _notice_stands(self) -> bool:
        return (self._restart_at or 0) > self._hub.clock.now()

    async def _follow_notice(self) -> None:
        at = await restart.planned(self._hub)
        if self._made_good is UNSET:
            self._made_good = at
        if at == self._made_good:
            at = None  # this process has been restarted already, ahead of the time
        if at == self._restart_at or not (at or self._notice_stands()):
            return  # one whose time has come is not taken back: the restart may be about to happen
        self._restart_at, notice = at, RestartNotice(at)
        for count, session in enumerate(list(self.present), 1):
            session.send(notice)
            if not count % _AT_ONCE:
                await self._hub.tasks.give_way()
