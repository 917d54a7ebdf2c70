"""Finds winning lines. The search has its own model of the rules, so a line counts only once `Board` has played it."""

from collections.abc import Iterable
from copy import deepcopy
from itertools import cycle
from typing import NamedTuple

from ..actions import Action
from ..board import Board
from ..layout import Layout
from ..refusal import Refusal
from .beam import Beam
from .columns import Prices

POSITIONS = 2_000_000


class Attempt(NamedTuple):
    width: int
    prices: Prices
    dogged: bool = False


def _widening(*widths: int) -> list[Attempt]:
    """A deal that misleads one set of prices often yields to another, so they take turns."""
    prices = (Prices(), Prices(off_suit=135, move=12, hidden=80), Prices(off_suit=125, move=8))
    return list(map(Attempt, widths, cycle(prices)))


# A deal with few moves is opened only by building across suits, which the usual prices avoid.
_CRAMPED = [
    Attempt(1500, Prices(off_suit=85, move=0, hidden=0), dogged=True),
    Attempt(1500, Prices(off_suit=50, move=0, hidden=30, digging=300), dogged=True),
    Attempt(3000, Prices(off_suit=125, move=8)),
    Attempt(4000, Prices(off_suit=70, move=0, hidden=10, digging=100), dogged=True),
    Attempt(5000, Prices()),
]
# By suit count. Most deals fall to a narrow beam; the rest of the list keeps the hard deals in the pool.
ATTEMPTS = {
    1: _widening(5, 15, 45, 135, 400, 1200) + _CRAMPED,
    2: _widening(10, 30, 90, 270, 800) + _CRAMPED,
    4: _widening(25, 70, 200, 500, 1200) + _CRAMPED,
}


class Proof(NamedTuple):
    line: list[Action]
    face_up_line: list[Action]


def wins(layout: Layout, line: Iterable[Action], *, face_up: bool = False) -> bool:
    """Whether `line` wins under the strictest rules: no undo, and no deal over a gap."""
    return _wins(Board(layout, undo="off", face_up=face_up), line)


def _wins(board: Board, line: Iterable[Action]) -> bool:
    try:
        for action in line:
            board.play(action)
    except Refusal:
        return False
    return board.won


def solve(layout: Layout, *, face_up: bool = False, positions: int = POSITIONS) -> list[Action] | None:
    """A winning line of moves and deals, or None if `positions` were not enough, which does not prove a loss."""
    return solve_from(Board(layout, undo="off", face_up=face_up), positions)


def solve_from(board: Board, positions: int, first: int = 0, last: int | None = None) -> list[Action] | None:
    """As `solve`, from a game under way and by its rules, with a slice of the attempts. The board is left as it is."""
    for width, prices, dogged in ATTEMPTS[board.layout.suits][first:last]:
        beam = Beam(board.layout, board.face_up, width, prices, positions, dogged)
        line = beam.search_from(board)
        if line and _wins(deepcopy(board), line):
            return line
        positions -= beam.built
        if positions <= 0:
            break
    return None


def prove(layout: Layout) -> Proof | None:
    """Winning lines for every set of rules that a room can have."""
    line = solve(layout)
    if line is None:
        return None
    # With all cards face up a run can leave the table earlier, and the rest of the line may then not fit.
    face_up_line = line if wins(layout, line, face_up=True) else solve(layout, face_up=True)
    return Proof(line, face_up_line) if face_up_line else None
