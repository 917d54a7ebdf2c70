"""What a club's chat is told of the club's events, and when."""

from ...live.hub import Hub
from ..sender import Bulletin, Wording
from .rules.event import Event
from .service.events import Events
from .views import results

_WARNING_MS = _HOUR_MS = 3_600_000


def _moments(event: Event, now: int) -> dict[str, int]:
    """Each is `ended`, `soon`, a round's number, or for an extension that number and the hour of its new close.

    Of a tournament's rounds, minutes apart, only the first is news.
    """
    if event.ended_at is not None:
        return {"ended": event.ended_at}
    if event.plan.together and now < event.opens_at - 60_000 and not event.rounds:
        return {"soon": event.opens_at - _WARNING_MS}
    at = event.open_round(now)
    if at is None or (event.plan.together and at.number > 1):
        return {}
    extension = {f"{at.number}-{at.closes_at // _HOUR_MS}": at.extended_at} if at.extended_at else {}
    return {str(at.number): at.opens_at, **extension}


class EventNews:
    def __init__(self, hub: Hub) -> None:
        self._events = Events(hub)

    async def moments(self, code: str, season_number: int) -> dict[str, int]:
        """What there is to tell as the season stands, and from when."""
        season = await self._events.seasons.find(code, season_number)
        return _moments(season.event, self._events.now()) if season else {}

    async def told(self, code: str, season_number: int, moment: str, words: Wording) -> tuple[int, Bulletin] | None:
        """When it happened, and its words. None if it no longer holds."""
        season, now = await self._events.seasons.find(code, season_number), self._events.now()
        if season is None or (at := _moments(season.event, now).get(moment)) is None:
            return None
        event = season.event
        if moment == "ended":
            result = await results.result(self._events, f"{code}:{season_number}", words)
            over = words.text("chat.calledOff" if event.halted == "cancelled" else "chat.over")
            return at, Bulletin([event.title, over], result.bulletin.rows if result else ())
        if moment == "soon":
            said = words.count("chat.startsIn", round((event.opens_at - now) / 60_000))
        elif "-" in moment:
            key = "chat.roundExtended" if event.plan.planned > 1 else "chat.extended"
            said = words.text(key, n=moment.partition("-")[0])
        elif event.plan.together or event.plan.planned == 1:
            said = words.text("chat.begun")
        else:
            said = words.text("chat.roundOpen", n=moment, total=str(event.plan.planned))
        return at, Bulletin([event.title, said])
