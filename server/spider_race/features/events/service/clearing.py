"""An event and its table last. This clears away what must not: old replays, and an event with nobody in it."""

import asyncio

from ....live.slices import slices
from ....store.store import DAY_MS
from ..rules import event as course
from ..store import lists
from ..store.seasons import Season
from .events import Events

_ROOMS_AT_ONCE = 64
_FOR_GHOSTS_MS = 3 * DAY_MS  # a race against a ghost reads the log, and may only just have been opened


async def delete_if_abandoned(events: Events, season: Season) -> bool:
    """The newest season goes last, so the event can be found again if this is cut short."""
    event, at = season.event, course.abandoned_at(season.event, season.table)
    if at is None or events.now() < at:
        return False
    for number in range(1, event.season + 1):
        if each := await events.seasons.find(event.code, number):
            keys = [key for one in each.event.rounds for key in events.round(each.event, one.number).every_key()]
            if await events.seasons.deletion(season, number, keys).run() is None:
                return False  # somebody has entered just now
    await lists.remove_everywhere(events.store, event)
    return True


async def shorten_replays(events: Events, name: str) -> None:
    """Due work for CODE:SEASON, which has ended early. Its rooms were to be kept from its planned end."""
    (code, number), store = name.split(":"), events.store
    if (season := await events.seasons.find(code, int(number))) is None:
        return
    kept_ms = season.event.ends_at + events.hub.settings.replay_days * DAY_MS - events.now()

    async def shorten(player: str, room: str) -> None:
        await store.redis.call("PEXPIRE", store.keys.room(room), kept_ms, "LT")
        await store.redis.call("PEXPIRE", store.keys.log(room, player), kept_ms + _FOR_GHOSTS_MS, "LT")

    for each in season.event.rounds:
        rooms = await events.round(season.event, each.number).board.codes()
        for some in slices(list(rooms.items()), _ROOMS_AT_ONCE):
            await asyncio.gather(*(shorten(*room) for room in some))
