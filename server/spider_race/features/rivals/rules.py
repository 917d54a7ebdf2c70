"""The score between two players, and which races count in it. Pure."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from ...race.course import called_off
from ...race.room import Room

LAST_RESULTS = 10

Outcome = Literal["won", "lost", "drawn"]
Pair = tuple[str, str]  # two players' ids, in order

_TURNED: dict[Outcome, Outcome] = {"won": "lost", "lost": "won", "drawn": "drawn"}


class Result(Struct, frozen=True, gc=False, array_like=True):
    at: int
    race: str
    outcome: Outcome


class Score(Struct, frozen=True, gc=False, array_like=True):
    """A stored format, which is as the first of the pair sees it."""

    won: int = 0
    lost: int = 0
    drawn: int = 0
    last: tuple[Result, ...] = ()  # newest first

    def turned(self) -> "Score":
        """As the other sees it."""
        last = tuple(Result(each.at, each.race, _TURNED[each.outcome]) for each in self.last)
        return Score(self.lost, self.won, self.drawn, last)


class Meeting(NamedTuple):
    """A race of two that is over."""

    pair: Pair
    race: str  # a name that no other race of theirs has
    at: int
    outcome: Outcome | None  # for the first of the pair; None if the race is void


def pair_of(one: str, other: str) -> Pair:
    return min(one, other), max(one, other)


def meeting(race: str, at: int, places: Mapping[str, int | None]) -> Meeting:
    """It is void unless both have a place."""
    pair = pair_of(*places)
    own, theirs = (places[player] for player in pair)
    if own is None or theirs is None:
        return Meeting(pair, race, at, None)
    return Meeting(pair, race, at, "won" if own < theirs else "lost" if own > theirs else "drawn")


def meeting_in(room: Room) -> Meeting | None:
    """None unless it is a finished race of two players. Practice against someone's ghost is no meeting."""
    places = {
        seat.person: seat.result.place
        for seat in room.players
        if seat.person and seat.result and (room.policy.whole_games or not seat.scripted)
    }
    if len(room.players) != 2 or len(places) != 2 or room.over_at is None or called_off(room):
        return None
    # A recorded match has two rooms, which both come to hold both games. They become public at the same instant.
    race = f"{min(places)}@{room.public_at}" if room.policy.whole_games else room.code
    return meeting(race, room.over_at, places)


def recounted(score: Score, met: Meeting, was: Outcome | None) -> Score:
    """`was` is what this race has counted as until now."""
    counts = {"won": score.won, "lost": score.lost, "drawn": score.drawn}
    last = [each for each in score.last if each.race != met.race]
    if was:
        counts[was] -= 1
    if met.outcome:
        counts[met.outcome] += 1
        last.append(Result(met.at, met.race, met.outcome))
    last.sort(key=lambda each: (each.at, each.race), reverse=True)
    return Score(**counts, last=tuple(last[:LAST_RESULTS]))
