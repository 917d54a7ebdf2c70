"""Three friends start a club, and then each plays the daily."""

import asyncio
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bench.storm.kinds.entrants import round_points
from bench.storm.stage import Stage, length
from spider_race.features.clubs import Clubs
from spider_race.features.clubs.store import clubs, months
from spider_race.features.clubs.views import Views
from spider_race.features.daily.store.leaderboard import Leaderboard
from spider_race.live.hub import Hub
from spider_race.race.room import Room
from spider_race.settings import Settings
from spider_race.store.store import Store

AT_A_TABLE = 1

_FRIENDS = 3


@dataclass
class Found:
    name: str  # the ids of those who were to join
    members: tuple[str, ...]
    ranked: set[str]  # a win may be too fast for the leaderboard
    table: dict[str, tuple[float, int]]  # points and days
    marked: dict[str, int]  # days on each one's card


async def play(stage: Stage, chance: random.Random) -> None:
    while not stage.calm:
        friends = [stage.racer(chance) for _ in range(_FRIENDS)]
        with stage.entering():
            tokens = [await friend.token() for friend in friends]
            club = await stage.post("clubs", tokens[0], {"name": " ".join(friend.player for friend in friends)})
            await asyncio.gather(*(stage.post("clubs/join", it, {"invite": club["invite"]}) for it in tokens[1:]))
            for friend in friends:
                await friend.enter({"type": "daily", "suits": 1})
        await asyncio.gather(*(friend.race(length(chance), chance.random() < 0.1) for friend in friends))


async def read(store: Store, rooms: Sequence[Room]) -> dict[str, Found]:
    hub, found = Hub(store, Settings()), {}
    await hub.clock.sync()
    service, days = Clubs(hub), {room.day for room in rooms if room.day}
    for code in [code async for names in clubs.every_name(store) for code in names]:
        club = await service.read(code)
        found[code] = each = Found(club.name, club.members, set(), {}, {})
        for day in days:
            ranking = Leaderboard(store, day, 1).ranking()
            each.ranked |= {player for player in club.members if await ranking.row(player)}
        for month in await months.played(store, code):
            table = (await Views(service).month(club, month.month, 1)).table
            each.table |= {row.player: (row.points, row.played) for row in table}
            each.marked |= {player: card.count("x") for player, card in (await month.cards()).items()}
    return found


def problems(rooms: Sequence[Room], found: dict[str, Found]) -> Iterator[str]:
    for code, club in found.items():
        # A founder who got no answer has started a second club of the same name.
        if not any(sorted(other.members) == sorted(club.name.split()) for other in found.values()):
            yield f"{code}: not all who joined are members, once each"
        attempts = [room for room in rooms if room.day and room.players[0].player in club.members]
        if club.marked != {room.players[0].player: 1 for room in attempts if room.players[0].result}:
            yield f"{code}: a day is not marked once for each who played: {club.marked}"
        # The rooms were read first, so one that has ended since may be ranked with no result. The next look has it.
        ranked = [room for room in attempts if room.players[0].result and room.players[0].player in club.ranked]
        earned = {
            room.players[0].player: (round_points(room, [it for it in ranked if it.day == room.day]), 1)
            for room in ranked
        }
        if club.table != earned:
            yield f"{code}: the month has {club.table}, and the attempts give {earned}"
