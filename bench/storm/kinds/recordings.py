"""Racers who play at any hour: each leaves a recording, or races one."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bench.storm.stage import Stage
from spider_race.features.match.rules.rating import Settlement
from spider_race.features.match.store.ratings import Ratings
from spider_race.features.match.store.recordings import Recordings
from spider_race.features.notices import store as notices
from spider_race.race.room import Room
from spider_race.store.store import Store

AT_A_TABLE = 2


class Kept(NamedTuple):
    waiting: set[str]  # the codes of the recordings that can be handed out
    verdicts: dict[str, Settlement | None]  # by room
    told: set[str]  # the topics of their players' notices


async def play(stage: Stage, chance: random.Random) -> None:
    while True:
        racer = stage.racer(chance)
        for _ in range(4):
            if stage.calm:
                return
            with stage.entering():
                await racer.enter({"type": "match", "suits": 1, "now": True})
            if chance.random() < 0.15:
                racer.hang_up()  # in the countdown; asking again gives the same room, unless it has lapsed
            else:
                await racer.race(chance.randint(5, 40))


async def read(store: Store, rooms: Sequence[Room]) -> Kept:
    waiting = {held.recording.code for held in await Recordings(store).oldest(1, programs=False)}
    codes = (room.code for room in rooms if room.kind == "recorded")
    owners = {room.players[0].player for room in rooms if room.kind == "recorded"}
    told = {topic for player in owners for topic in await notices.read(store, player)}
    return Kept(waiting, {code: await Ratings(store, 1).settlement(code) for code in codes}, told)


def problems(rooms: Sequence[Room], found: Kept) -> Iterator[str]:
    """The audit of matches sees to it that each verdict moves a rating once."""
    recorded = [room for room in rooms if room.kind == "recorded"]
    sources = [(room.code, seat.source.code) for room in recorded for seat in room.players if seat.source]
    others = dict(sources)
    for code, count in Counter(source for _, source in sources).items():
        if count > 1:
            yield f"{code}: its deal was played by more than two"
    for room in recorded:
        if other := others.get(room.code):
            if others.get(other) != room.code or room.code in found.waiting:
                yield f"{room.code}: it and {other} are not each other's only opponent"
            if not found.verdicts.get(room.code) or found.verdicts[room.code] != found.verdicts.get(other):
                yield f"{room.code}: it and {other} do not have one verdict"
            if len({f"recording:{room.code}", f"recording:{other}"} & found.told) != 1:
                yield f"{room.code}: there is not just one notice of it and {other}"
        elif room.code not in found.waiting:
            yield f"{room.code}: the recording is lost"
        elif room.deal_is_public(room.changed_at):
            yield f"{room.code}: a waiting deal is public"
