"""Lobbies that members have opened to their club: one each, for as long as it has a seat free."""

import asyncio

from ...game.refusal import Refusal
from ...net.limits import hourly
from ...race.notice import Facts, Notice
from ...race.room import Room
from ...store import players
from ...store.store import DAY_MS
from ..notices import Notices
from ..rivals import kept_apart, who_is_online
from .messages import OpenLobby
from .names import MemberNames
from .rules.club import Club
from .service import Clubs
from .store import clubs

_MOST_AN_HOUR = 20
_TOLD_FOR_MS = 600_000


def _is_open(room: Room, by: str) -> bool:
    is_there = room.host == by or room.seat(by) is not None
    return is_there and room.policy.hosted and room.phase == "lobby" and len(room.players) < room.seats


class Lobbies:
    def __init__(self, service: Clubs) -> None:
        self._clubs, self._hub, self._store = service, service.hub, service.hub.store
        complaint = f"A player may open {_MOST_AN_HOUR} lobbies an hour to their clubs."
        self._opened = hourly(self._hub.settings, _MOST_AN_HOUR, complaint)

    def _key(self, code: str) -> str:
        return self._store.keys.club(code, "lobbies")

    async def open(self, club: Club, player: str, room: Room) -> None:
        if not _is_open(room, player):
            raise Refusal("not_allowed", "`room` must be a lobby that you are in, with a seat free.", field="room")
        self._opened.spend(player)
        change = clubs.change(self._store, club.code).do("HSET", self._key(club.code), player, room.code)
        await change.do("PEXPIRE", self._key(club.code), DAY_MS).commit()
        now, topic = self._hub.clock.now(), f"lobby:{club.code}:{player}"
        notice = Notice("invitation", topic, f"r/{room.code}", "clubs.lobbyOpened", now, now + _TOLD_FOR_MS, {}, player)
        await Notices(self._hub).tell(list(await who_is_online(self._store, club.members) - {player}), notice)

    async def look_up(self, player: str, notice: Notice) -> Facts | None:
        """It holds while there is a seat for them, unless a block lies between the two."""
        _, code, opener = notice.topic.split(":")
        club = await self._clubs.find(code)
        if club is None or player not in club.members or await kept_apart(self._store, player, [opener]):
            return None
        room = await self._room(club, opener, notice.path.removeprefix("r/"))
        if room is None or room.seat(player) or not await players.is_welcome(self._store, opener):
            return None
        return {"club": club.name}

    async def _room(self, club: Club, player: str, code: str) -> Room | None:
        """None unless it is still open. One that has begun or gone is taken off the list."""
        room = await self._hub.rooms.records.record(code, archived=False)
        if room is None or room.phase != "lobby":
            change = clubs.change(self._store, club.code).expect(code, "HGET", self._key(club.code), player)
            await change.do("HDEL", self._key(club.code), player).run()
        return room if room and player in club.members and _is_open(room, player) else None

    async def listed(self, club: Club, names: MemberNames, asker: str) -> list[OpenLobby]:
        found = await self._store.redis.call("HGETALL", self._key(club.code))
        opened = {player.decode(): code.decode() for player, code in sorted(found.items())}
        rooms = await asyncio.gather(*(self._room(club, *each) for each in opened.items()))
        blocked = await kept_apart(self._store, asker, list(opened)) if opened else set()
        lobbies = {
            room.code: OpenLobby(
                room.code, player, names.name(player), room.rules.suits, room.seats - len(room.players)
            )
            for player, room in zip(opened, rooms, strict=True)
            if room and names.is_welcome(player) and player not in blocked
        }
        return list(lobbies.values())
