"""An event by a code that somebody gave."""

from ....game.refusal import Refusal
from ....net.caller import Caller
from ....race.names import clean_code
from ..service.events import Events
from ..service.owner import may_see
from ..store.seasons import Season, no_such_event
from ..views.boards import may_cast


async def find(
    events: Events, caller: Caller, text: str, season: int | None = None, player: str = "", key: str | None = None
) -> Season:
    """Past the limit on wrong codes an entrant still gets in: a classmate's typos must not cost them a round."""
    try:
        code = clean_code(text)
    except Refusal:
        code = None
    found = await events.seasons.find(code, season) if code else None
    if found and not (may_cast(found, player, key) or await may_see(events.hub, found.event, player)):
        found = None
    if found and (player == found.event.host or player in found.table.numbers):
        return found
    with caller.guessing():
        if found is None:
            raise no_such_event()
        return found
