"""The leaders' boards as a caster sees them: each is what a delayed spectator of that attempt would see."""

import hmac

from msgspec.structs import replace

from ....game.view import BoardView
from ....store.rooms import Snapshot
from ...watch import Reel
from ..messages import BoardsView, LiveRow, OpenBoard
from ..service.events import Events
from ..store.seasons import Season

_LEADERS = 4
_LAST_LOOK_MS = 5000  # for so long the boards stay as the round left them


def may_cast(season: Season, player: str, key: str | None) -> bool:
    wanted = season.event.caster_key
    if key is None or wanted is None or season.table.is_in(player):
        return False
    return hmac.compare_digest(key.encode(errors="replace"), wanted.encode())


class Cast:
    """Keeps the reels from one look to the next, so that each action is played once."""

    def __init__(self, events: Events) -> None:
        self._events = events
        self._reels: dict[str, Reel] = {}  # by room

    async def look(self, season: Season, leaders: list[LiveRow]) -> BoardsView:
        event, at = season.event, season.event.rounds[-1]
        assert at.starts_at is not None
        stored, then = self._events.round(event, at.number), self._events.now() - 1000 * event.plan.delay
        held, self._reels = self._reels, {}
        shown: list[OpenBoard] = []
        for leader in leaders[:_LEADERS] if at.starts_at <= then < at.closes_at + _LAST_LOOK_MS else ():
            (code,) = await stored.claims(leader.player).codes(stored.name)
            if code and (found := await self._events.hub.rooms.records.read(code)):
                reel = self._reels[code] = held.get(code) or Reel("delayed")
                boards = await self._wind(reel, found, event.plan.delay)
                shown += (OpenBoard(leader.place, leader.name, board) for board in boards)
        return BoardsView(event.code, event.season, at.number, shown)

    async def _wind(self, reel: Reel, attempt: Snapshot, delay: int) -> list[BoardView]:
        room, now = replace(attempt.room, delay=delay), self._events.now()
        reel.wind(room, attempt.logs, now)
        while reel.backlog:
            await self._events.hub.tasks.give_way()
            reel.wind(room, attempt.logs, now)
        return [picture for picture in reel.whole(attempt.logs) if isinstance(picture, BoardView)]
