"""A player as the operator sees them, the operator's deeds, and the log."""

import msgspec
from msgspec import Struct

from ...live.operator import clean_id
from ...net.call import Call, Limit, Offset
from ...net.operators import AtConsole, Nothing, Reasoned
from ...race.kinds import RoomKind
from ...store import admin_log, players
from ...store.admin_log import Deed
from ..players import recent_races
from . import restart


class PlayedRace(Struct):
    code: str
    kind: RoomKind
    suits: int
    ended_at: int
    won: bool
    ms: int
    void: str | None
    before: int | None
    after: int | None


class PlayerFile(Struct):
    player: str
    name: str
    bot: bool
    banned: bool
    name_locked: bool
    created_at: int
    races: list[PlayedRace]  # newest first


class AdminLog(Struct):
    total: int
    deeds: list[Deed]  # newest first
    names: dict[str, str]  # of the players in them who still exist


class _LogQuery(Struct):
    player: str = ""
    offset: Offset = 0
    limit: Limit = 50


class _NewName(Reasoned):
    name: str
    lock: bool = True


class _Restart(Reasoned):
    minutes: int


async def get_player(call: Call, operator: AtConsole) -> PlayerFile:
    """A player with their latest races, also one who is banned."""
    player, store = clean_id(call.path["player"]), call.hub.store
    fields = await operator.read(player)
    return PlayerFile(
        player,
        fields["name"],
        bot=fields["bot"] == "1",
        banned="banned" in fields,
        name_locked=fields.get("name_locked") == "1",
        created_at=int(fields["created"]),
        races=msgspec.convert(await recent_races(store, player), list[PlayedRace], from_attributes=True),
    )


async def rename(call: Call, operator: AtConsole, body: _NewName) -> Nothing:
    """Gives a player another name."""
    await operator.rename(call.path["player"], body.name, body.reason, body.lock)
    return Nothing()


async def ban(banned: bool, call: Call, operator: AtConsole, body: Reasoned) -> Nothing:
    """Shuts a player out, or lets them back in."""
    await operator.ban(call.path["player"], banned, body.reason)
    return Nothing()


async def announce_restart(operator: AtConsole, body: _Restart) -> Nothing:
    """Tells all who are online that the server restarts in so many minutes."""
    await restart.announce(operator, body.minutes, body.reason)
    return Nothing()


async def call_off_restart(operator: AtConsole, body: Reasoned) -> Nothing:
    """Takes the notice of a restart back."""
    await restart.call_off(operator, body.reason)
    return Nothing()


async def get_log(call: Call, operator: AtConsole, query: _LogQuery) -> AdminLog:
    """What operators have done, here or by command."""
    deeds = await admin_log.read(call.hub.store, clean_id(query.player) if query.player else None)
    page = deeds[query.offset : query.offset + query.limit]
    named = await players.names(call.hub.store, (deed.player for deed in page if deed.player))
    return AdminLog(len(deeds), page, {player: each.name for player, each in named.items()})
