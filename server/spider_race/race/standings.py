"""Who is ahead of whom."""

from collections.abc import Iterable, Mapping

from . import log
from .room import Logs, Result, Tallied

_LONGEST_TALLY = 128

Best = tuple[int, int, int]


def best(played: log.Log, opening_headway: int) -> Best:
    """The best (runs, headway) of a game, and the ms at which it was first reached."""
    if played and (peak := log.peak(played)) and (peak.runs, peak.headway) > (0, opening_headway):
        return peak.runs, peak.headway, peak.ms
    return 0, opening_headway, 0


def rank(players: Iterable[str], played: Logs, opening_headway: int) -> dict[str, Result]:
    """A win is simply the best that can be reached, so one order serves all. Exact ties share a place."""
    reached = {player: best(played.get(player, b""), opening_headway) for player in players}
    order = sorted((-runs, -headway, ms) for runs, headway, ms in reached.values())
    return {
        player: Result(order.index((-runs, -headway, ms)) + 1, ms, runs, headway, log.length(played.get(player, b"")))
        for player, (runs, headway, ms) in reached.items()
    }


def add_to_tally(tally: Iterable[Tallied], results: Mapping[str, Result]) -> tuple[Tallied, ...]:
    """A racer gets a point for each who is placed below them. A long tally loses those with the fewest."""
    points = {line.player: line.points for line in tally}
    for player, result in results.items():
        points[player] = points.get(player, 0) + sum(other.place > result.place for other in results.values())
    kept = set(sorted(points, key=lambda player: -points[player])[:_LONGEST_TALLY])
    return tuple(Tallied(player, total) for player, total in points.items() if player in kept)
