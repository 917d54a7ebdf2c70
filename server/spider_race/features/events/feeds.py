"""Several events as one calendar, which a calendar program reads again and again."""

from ...live.hub import Hub
from ...net.call import Call
from ...store.store import DAY_MS
from .service.events import Events
from .service.owner import may_see
from .store import lists
from .views import files

_MOST_EVENTS, _MOST_ENTRIES = 50, 500
_KEPT_MS = 30 * DAY_MS  # after an event's end


class Feeds:
    def __init__(self, hub: Hub) -> None:
        self._events = Events(hub)

    async def read(self, call: Call, name: str, player: str, club: str) -> bytes:
        """The club's events, or else those that the player hosts or has entered. Of too many, those that end last."""
        events, store, chosen, entries = self._events, self._events.store, [], 0
        codes = await (lists.of_club(store, club) if club else lists.of_player(store, player, _MOST_EVENTS))
        for code in codes[:_MOST_EVENTS]:
            season = await events.seasons.find(code)
            if season is None or season.event.ends_at < events.now() - _KEPT_MS or entries >= _MOST_ENTRIES:
                continue
            event = season.event
            if (club or event.host == player or season.table.entered(player)) and await may_see(
                events.hub, event, player
            ):
                chosen.append((event, call.share_link(f"e/{code}")))
                entries += event.plan.planned
        call.limits.work.spend(call.address, files.CALENDAR_WORK * (entries + len(codes)))
        return await events.hub.compute.quick.run(files.calendar, tuple(chosen), name)
