"""A rival's outline for a racer who asks. It is worked out then, so an action costs nothing more."""

from cachetools import TTLCache
from msgspec import Struct

from ...game.refusal import Refusal
from ...net.messages import Text
from ...net.session import Session
from .rules.reel import Reel

_MOST_ROOMS = 10_000
_KEPT_SECONDS = 20


class GetOutline(Struct, tag="get_outline"):
    player: Text


class RivalOutlines:
    def __init__(self) -> None:
        # While a room's racers keep asking, each answer goes on from the last, and no game is played again.
        self._reels: TTLCache[tuple[str, int], Reel] = TTLCache(_MOST_ROOMS, _KEPT_SECONDS)

    async def answer(self, session: Session, message: GetOutline) -> None:
        mirror = session.here.mirror
        room = mirror.room
        seat = room.seat(message.player) if room else None
        if not room or not seat or seat.kind == "ghost" or room.policy.shared_deal:
            raise Refusal("not_allowed", "Only someone who races in this room now, on its own deal, has an outline.")
        key = room.code, room.mended
        reel = self._reels[key] = self._reels.get(key) or Reel("outlines")
        reel.wind(room, mirror.logs, session.hub.clock.now())
        for outline in reel.whole(mirror.logs):
            if outline.player == seat.player:
                session.send(outline)
