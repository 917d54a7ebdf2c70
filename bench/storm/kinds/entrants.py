"""A few friends play one short event after another, so that rounds open, close and are scored all the time."""

import asyncio
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bench.storm.racers import Racer
from bench.storm.stage import Stage
from spider_race.features.events.rules.event import Event, EventRound
from spider_race.features.events.store.rounds import RoundStore
from spider_race.features.events.store.seasons import Seasons
from spider_race.features.notices import store as notices
from spider_race.race.room import Room
from spider_race.store.store import Store

AT_A_TABLE = 1

_FRIENDS = 4
_EVENTS = (
    {"start": "together", "pause": 1},
    {"start": "together", "pause": 1, "cut": True},
    {"start": "own", "period": 4},
)


@dataclass
class Found:
    event: Event
    entered: dict[int, list[str]]  # the rooms that each round's leaderboard names
    points: dict[str, float]
    told: set[str]  # those who have a notice that it is over


async def play(stage: Stage, chance: random.Random) -> None:
    while not stage.calm:
        friends = [stage.racer(chance) for _ in range(_FRIENDS)]
        with stage.waiting(friends[0]):
            code = await _make(stage, await friends[0].token(), chance)
        async with asyncio.TaskGroup() as group:
            for friend in friends:
                group.create_task(_take_part(stage, friend, code, random.Random(chance.random())))


async def _make(stage: Stage, token: str, chance: random.Random) -> str:
    wishes = {"title": "Storm", "rounds": 3, "rules": {"countdown": 1, "time_limit": 6}, **chance.choice(_EVENTS)}
    return str((await stage.post("events", token, wishes))["code"])


async def _take_part(stage: Stage, racer: Racer, code: str, chance: random.Random) -> None:
    played: set[int] = set()
    while not stage.calm:
        with stage.waiting(racer):
            if not await racer.next_round(code, played):
                break
        await racer.race(chance.randint(3, 25), chance.random() < 0.1)
    racer.hang_up()


async def read(store: Store, rooms: Sequence[Room]) -> dict[str, Found]:
    found, seasons = {}, Seasons(store)
    for code in {room.owner.event for room in rooms if room.owner}:
        season, entered = await seasons.read(code), {}
        for each in season.event.rounds:
            page = await RoundStore(store, code, 1, each.number).board.ranking().page(0, 100)
            entered[each.number] = [row.entry.code for row in page.rows]
        points = {row.player: row.line.halves / 2 for row in season.table.rows}
        results = {player: (await notices.read(store, player)).get(f"event:{code}:1:result") for player in points}
        told = {player for player, kept in results.items() if kept and kept.notice.at == season.event.ended_at}
        found[code] = Found(season.event, entered, points, told)
    return found


def problems(rooms: Sequence[Room], found: dict[str, Found]) -> Iterator[str]:
    attempts: dict[tuple[str, int], list[Room]] = defaultdict(list)
    for room in rooms:
        if room.owner:
            attempts[room.owner.event, room.owner.round].append(room)
    for code, stored in found.items():
        earned: dict[str, float] = defaultdict(float)
        for each in stored.event.rounds:
            its_rooms = attempts.pop((code, each.number), [])
            played = [room for room in its_rooms if room.players[0].result and _counts(room, each)]
            yield from (f"{code} round {each.number}: {problem}" for problem in _round(each, its_rooms))
            if sorted(room.code for room in played) != sorted(stored.entered[each.number]):
                yield f"{code} round {each.number}: the leaderboard does not hold each attempt once"
            for room in played:
                earned[room.players[0].player] += round_points(room, played)
        if earned != {player: points for player, points in stored.points.items() if points}:
            yield f"{code}: the table has the points {stored.points}, and the attempts give {dict(earned)}"
        if stored.event.phase == "finished" and stored.told != set(earned):
            yield f"{code}: {set(earned)} played it, and {stored.told} were told that it is over"
    yield from (f"{code} has attempts at a round {number} that never opened" for code, number in attempts)


def _counts(room: Room, at: EventRound) -> bool:
    return at.starts_at is None or room.players[0].arrived


def _round(at: EventRound, rooms: list[Room]) -> Iterator[str]:
    if any(room.deal.seed != at.deal.seed for room in rooms):
        yield "it had more than one deal"
    if any(count > 1 for count in Counter(room.players[0].player for room in rooms).values()):
        yield "someone had more than one attempt"
    if rooms and not at.over:
        yield "it is not over"
    if any(room.public_at != at.public_at for room in rooms if room.phase == "finished"):
        yield "its deal became public at more than one instant"


def round_points(room: Room, played: list[Room]) -> float:
    """By the rule's words, and not by the server's code."""

    def reached(of: Room) -> tuple[int, int, int]:
        result = of.players[0].result
        assert result
        return result.runs, result.headway, -result.ms

    others = [reached(other) for other in played if other is not room]
    return 1 + sum(other < reached(room) for other in others) + others.count(reached(room)) / 2
