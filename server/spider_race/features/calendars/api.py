"""Each member has an address of their own for a club, so one who leaves takes nothing with them.

Its secret is a field of the player's hash, `calendar:CLUB` or just `calendar:`, and so goes with the player.
"""

import hmac
from typing import Annotated, Any

from msgspec import Meta, Struct

from ...game.refusal import Refusal
from ...live.hub import Hub
from ...net.call import Call
from ...net.endpoint import Bearer
from ...store import players, tokens
from ..clubs import Clubs
from ..events import Calendar, Feeds

_FIELD = "calendar:"


class _WhichCalendar(Struct):
    club: Annotated[str, Meta(max_length=20)] = ""  # left out, it is of the player's own events
    replace: bool = False  # the address that they had stops working


class CalendarAddress(Struct):
    url: str


def _secrets(fields: dict[str, str]) -> dict[str, str]:
    """By club."""
    return {name.removeprefix(_FIELD): secret for name, secret in fields.items() if name.startswith(_FIELD)}


class CalendarApi:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._store, self._clubs, self._feeds = hub, hub.store, Clubs(hub), Feeds(hub)

    async def subscribe(self, call: Call, player: Bearer, body: _WhichCalendar) -> CalendarAddress:
        """The address of a calendar of the player's events, or of their club's. It is the same until it is replaced."""
        own, club = {"", *(club.code for club in await self._clubs.of_player(player.id))}, body.club.strip().upper()
        if club not in own:
            raise Refusal("no_such_club", "There is no such club, or you are not a member.")
        change, key = players.changing(self._store, player.id)
        for left in _secrets(await players.read(self._store, player.id)).keys() - own:
            change.do("HDEL", key, _FIELD + left)
        change.do("HSET" if body.replace else "HSETNX", key, _FIELD + club, tokens.new(player.id))
        if (answers := await change.expect(1, "EXISTS", key).do("HGET", key, _FIELD + club).run()) is None:
            raise tokens.unknown()
        return CalendarAddress(f"{call.link_base}api/calendars/{answers[-1].decode()}.ics")

    async def get(self, call: Call) -> Calendar:
        """A calendar to subscribe to. Its address is all that it takes to read it."""
        player = tokens.owner(given := call.path["secret"])
        fields = await players.read(self._store, player) if player else {}
        code = next((club for club, secret in _secrets(fields).items() if hmac.compare_digest(secret, given)), None)
        club = await self._clubs.find(code) if code else None
        if not player or code is None or "banned" in fields or (code and not (club and player in club.members)):
            raise Refusal("not_found", "There is no calendar at this address. It may have been replaced.")
        call.name_file("spider-race.ics", "inline")
        return await self._feeds.read(call, club.name if club else self._hub.settings.site_name, player, code)

    async def export(self, player: str, data: dict[str, Any]) -> None:
        data["calendars"] = [{"club": club or None} for club in _secrets(await players.read(self._store, player))]
