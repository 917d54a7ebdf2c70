"""A player's profile and races, as they or a stranger may see them."""

import asyncio
from typing import Any, cast

from msgspec.structs import asdict

from ...game.refusal import Refusal
from ...live.hub import Hub
from ...race.kinds import KINDS
from ...race.room import SUIT_COUNTS
from ...store import players
from . import store as history
from .rules import Raced, private
from .statistics import summed_up
from .views import Opponent, Profile, RaceLine, RacePage, Record

# A match's code also leads to its rematches. Strangers get it only once the two have had time to ask for one.
REMATCH_MS = 600_000


async def fields_of(hub: Hub, player: str) -> dict[str, str]:
    fields = await players.read(hub.store, player) if players.ID.fullmatch(player) else {}
    if not fields or "banned" in fields:
        raise Refusal("no_such_player", "There is no such player. They may have deleted their data, or been away long.")
    return fields


async def profile(hub: Hub, player: str, fields: dict[str, str]) -> Profile:
    kept = await history.recent(hub.store, player)
    found: Profile = {
        "player": player,
        "name": fields["name"],
        "bot": fields["bot"] == "1",
        "created_at": int(fields["created"]),
        "records": [_record(fields, kept, suits) for suits in SUIT_COUNTS],
    }
    opened = cast(dict[str, Any], found)
    await asyncio.gather(*(feature.profile(player, opened) for feature in hub.features if feature.profile))
    return found


def _record(fields: dict[str, str], kept: list[Raced], suits: int) -> Record:
    games = [race for race in kept if race.suits == suits]
    recent = summed_up([race.won for race in games], [race.ms for race in games if history.time_counts(fields, race)])
    raced, wins, best_ms = history.totals(fields, suits)
    return Record(suits=suits, races=raced, wins=wins, best_ms=best_ms, recent=recent)


async def races(hub: Hub, player: str, offset: int, limit: int, own: bool) -> RacePage:
    total, found = await history.page(hub.store, player, offset, limit)
    named = await players.names(hub.store, (race.opponent for race in found if race.opponent))
    lines = await asyncio.gather(*(_race(hub, race, named, own) for race in found))
    return RacePage(total, offset, lines)


async def _public_at(hub: Hub, race: Raced, now: int) -> int:
    if not KINDS[race.kind].early_public:
        return race.public_at
    found = await hub.rooms.records.read(race.code, archived=False)
    return (found.room.public_at or race.public_at) if found else now  # only a public race is archived


async def _race(hub: Hub, race: Raced, named: dict[str, players.Named], own: bool) -> RaceLine:
    (kept, continued), now = await history.room_state(hub.store, race.code), hub.clock.now()
    opens_at = await _public_at(hub, race, now) + (REMATCH_MS if KINDS[race.kind].rematch and not own else 0)
    if not own and (private(race) or continued):
        replay = "private"
    else:
        replay = "gone" if not kept else "later" if now < opens_at else "ready"
    other = named.get(race.opponent or "") if own or not private(race) else None
    line = asdict(race)
    del line["public_at"]
    line |= {
        "code": race.code if own or replay == "ready" else None,
        "replay": replay,
        "replay_at": opens_at if replay == "later" else None,
        "opponent": Opponent(race.opponent, other.name) if race.opponent and other and not other.banned else None,
    }
    return RaceLine(**line)
