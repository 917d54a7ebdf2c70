"""An event and its table last. This clears away old replays, and an event with nobody left to see it."""

import asyncio

from ....live.slices import slices
from ....store.store import DAY_MS
from ....store.transaction import retried
from ..rules import event as course
from ..store import lists
from ..store.rounds import claims_of
from ..store.seasons import Season
from .events import Events
from .owner import club_of

_ROOMS_AT_ONCE = 64
_FOR_GHOSTS_MS = 3 * DAY_MS  # a race against a ghost reads the log, and may only just have been opened


async def _is_abandoned(events: Events, season: Season) -> bool:
    event, at = season.event, course.abandoned_at(season.event, season.table)
    if at is not None and events.now() >= at:
        return True
    return event.phase == "finished" and event.plan.club is not None and not await club_of(events.hub, event.plan.club)


@retried
async def delete_if_abandoned(events: Events, code: str) -> bool:
    """Whether it is gone. The newest season goes last, so the event can be found again if this is cut short."""
    season, store = await events.seasons.find(code), events.store
    if season is None or not await _is_abandoned(events, season):
        return season is None
    for player in season.table.numbers:
        await claims_of(store, player, code).forget(but=(), for_ms=0)
        await lists.remove_from_player(store, player, code)
    for number in range(1, season.event.season + 1):
        if each := await events.seasons.find(code, number):
            await shorten_replays(events, f"{code}:{number}")
            keys = [key for one in each.event.rounds for key in events.round(each.event, one.number).every_key()]
            await events.seasons.deletion(season, number, keys).commit()
    await lists.remove_everywhere(store, season.event)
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
