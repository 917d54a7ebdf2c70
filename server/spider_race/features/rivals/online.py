"""Who has a connection open. Each process keeps a set of its own players in Redis, which expires if it dies."""

import asyncio
import contextlib
import secrets
from collections.abc import Iterable
from itertools import compress, islice

from ...live.hub import Hub
from ...live.tasks import wait_for
from ...net.attendance import Attendance
from ...net.session import Session
from ...store.keys import SITE
from ...store.processes import LIFE_MS
from ...store.redis.client import Unavailable
from ...store.store import Store

_BEAT_SECONDS = 5
_AT_ONCE = 500
_LISTED_MS = 3_600_000  # after its last beat, a process's set is still looked for


async def who_is_online(store: Store, players: Iterable[str]) -> set[str]:
    """It costs two round trips, and the same however many others are online."""
    if not (asked := list(players)):
        return set()
    sets = await store.redis.call("ZRANGE", store.keys.site("online"), 0, -1)
    looks = (store.redis.call("SMISMEMBER", store.keys.site("online", name.decode()), *asked) for name in sets)
    return {player for found in await asyncio.gather(*looks) for player in compress(asked, found)}


class OnlineHere:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._name = hub, secrets.token_hex(6)
        self.present = Attendance(self._note, self._note)
        self._unwritten: set[str] = set()  # the players who have come or gone since the last write
        self._stored = 0  # how many the set in Redis should hold
        self._news = asyncio.Event()

    def _note(self, session: Session) -> None:
        self._unwritten.add(session.player.id)
        self._news.set()

    async def run(self) -> None:
        while True:
            await wait_for(self._news, _BEAT_SECONDS)
            self._news.clear()
            if self.present.by_player or self._unwritten:
                with contextlib.suppress(Unavailable):
                    await self._write()

    async def _write(self) -> None:
        store, now = self._hub.store, self._hub.clock.now()
        sets, own = store.keys.site("online"), store.keys.site("online", self._name)
        some = list(islice(self._unwritten, _AT_ONCE))
        self._unwritten.difference_update(some)
        change = store.transaction(SITE).expect(self._stored, "SCARD", own)
        if not self._stored:
            change = store.transaction(SITE).do("DEL", own)
        for player in some:
            change.do("SADD" if player in self.present.by_player else "SREM", own, player)
        change.do("ZADD", sets, now, self._name).do("ZREMRANGEBYSCORE", sets, "-inf", now - _LISTED_MS)
        change.do("PEXPIRE", sets, LIFE_MS).do("PEXPIRE", own, LIFE_MS).do("SCARD", own)
        try:
            self._stored = (await change.commit())[-1]
        except Unavailable:  # The set has expired, or a write may have been lost, so it is written anew.
            self._stored, self._unwritten = 0, set(self.present.by_player)
            raise
        if self._unwritten:
            self._news.set()
