"""Points, totals and the cut. Points are counted in halves, so that they are whole numbers."""

from collections.abc import Sequence
from typing import NamedTuple

from ...rounds.rules import Scores


class Line(NamedTuple):
    """What an entrant has earned in a season."""

    halves: int = 0
    played: int = 0
    out: int | None = None  # the round in which they were cut
    latest: int | None = None  # in a knockout, their halves in the last round that they reached

    @property
    def order(self) -> tuple[bool, int, int]:
        """Lower is better. In a knockout, whoever got further is ahead, and then their last round alone decides."""
        return self.out is not None, -(self.out or 0), -(self.halves if self.latest is None else self.latest)


def line(rounds: Sequence[int], best_of: int | None, out: int | None = None, reached: int | None = None) -> Line:
    """From each round's halves, of which a round that was not played has none.

    `reached` is for a knockout: the newest round that anybody has played, which those who are not `out` have reached.
    """
    counted = sorted(rounds)[-best_of:] if best_of else rounds
    latest = rounds[(out or reached) - 1] if reached else None
    return Line(sum(counted), len(rounds) - rounds.count(0), out, latest)


def staying(played: int) -> int:
    """The last place that survives a cut: the better half, an odd one, and at least two."""
    return max(2, (played + 1) // 2)


def survivors(scores: Scores) -> set[str]:
    """A tie at the line stays in."""
    safe = sorted(scores.values())[: staying(len(scores))]
    return {player for player, score in scores.items() if score <= safe[-1]}
