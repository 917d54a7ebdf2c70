"""The scores between rivals, which every kind of race of two moves."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from spider_race.features.match.rules.recordings import is_second
from spider_race.features.rivals.store.scores import Scores
from spider_race.race.course import called_off
from spider_race.race.room import Room
from spider_race.store.store import Store

Counts = dict[tuple[str, str], Counter[str]]  # by a player and a rival of theirs


async def read(store: Store, rooms: Sequence[Room]) -> Counts:
    scores, found = Scores(store), Counts()
    for player in {player for room in rooms for player in room.people}:
        for other in (await scores.rivals(player, 0, 10_000))[1]:
            if score := await scores.between(player, other):
                found[player, other] = Counter(won=score.won, lost=score.lost, drawn=score.drawn)
    return found


def problems(rooms: Sequence[Room], found: Counts) -> Iterator[str]:
    due: Counts = defaultdict(Counter)
    for room in rooms:
        counts = room.kind in ("friendly", "match") or is_second(room)
        if counts and room.phase == "finished" and len(room.players) == 2 and not called_off(room):
            places = [(seat.person or "", seat.result.place) for seat in room.players if seat.result]
            for (player, own), (other, theirs) in (places, places[::-1]):
                due[player, other]["won" if own < theirs else "lost" if own > theirs else "drawn"] += 1
    for pair in {*due, *found}:
        if due[pair] != found.get(pair):
            yield f"{pair[0]}: their score against {pair[1]} is {found.get(pair)}, and their races give {due[pair]}"
