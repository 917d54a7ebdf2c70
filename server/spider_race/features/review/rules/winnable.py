"""The last point from which the solver, knowing every card, finds a win.

Only the path to the end is searched, as whatever was undone either came before a later point of it or branched off
beyond. A win from one point is a win from all before it, and most wins are lost by a deal. So a round tries the end and
the points before the deals, from the latest back, and then goes outward from the last win. A search that fails proves
nothing, so each round searches harder than the one before. The last round is dear, and only goes outward.
"""

from typing import NamedTuple

from msgspec import Struct

from ....game.actions import Action, Deal, unpack_line
from ....game.solver import solve_from
from ....race import log
from .game import Game, Path, last_path


class Effort(NamedTuple):
    """How many positions one search may build, and which of the solver's ever wider attempts it makes."""

    positions: int
    first: int = 0
    last: int | None = None


# By suit count, for each round. At four suits, a wide attempt takes too long to make it twice or to break it off.
EFFORTS = {
    1: [Effort(5_000), Effort(40_000)],
    2: [Effort(10_000), Effort(50_000)],
    4: [Effort(100_000, attempt, attempt + 1) for attempt in range(4)],
}


class Winnable(Struct, frozen=True):
    seq: int
    actions: list[Action]


class Search(NamedTuple):
    """Points are counted in actions along the path."""

    found: Winnable | None
    won: int  # the last point with a win, or -1
    failed: int  # the first point beyond it at which this round found none
    stride: int  # how far beyond `won` to try at most
    round: int = 0


def begin(game: Game) -> Search:
    path = last_path(game.played)
    end = len(path.actions)
    if log.is_won(game.played):
        return Search(Winnable(path.seqs[end], []), end, end + 1, 1, len(EFFORTS[game.rules.suits]))
    search = Search(None, -1, end + 1, 1)
    if line := game.deal.solution(game.rules.face_up):  # the rules passed it when the deal was proven
        search = _with_win(search, path, 0, unpack_line(line))
    return _settled(search, game, path)


def is_done(game: Game, search: Search) -> bool:
    return search.round == len(EFFORTS[game.rules.suits])


def narrowed(game: Game, search: Search) -> Search:
    """After one more run of the solver."""
    path = last_path(game.played)
    efforts = EFFORTS[game.rules.suits]
    landmark = _landmark(search, path) if search.round < len(efforts) - 1 else None
    point = landmark or search.won + min(search.stride, (search.failed - search.won) // 2)
    if line := solve_from(game.board(path.seqs[point]), *efforts[search.round]):
        search = _with_win(search, path, point, line)._replace(stride=1 if landmark else 4 * search.stride)
    else:
        search = search._replace(failed=point)
    return _settled(search, game, path)


def _landmark(search: Search, path: Path) -> int | None:
    """The latest point still in question that is the end, or comes right before a deal."""
    between = range(search.failed - 1, search.won, -1)
    return next((point for point in between if path.actions[point : point + 1] in ([], [Deal()])), None)


def _with_win(search: Search, path: Path, point: int, line: list[Action]) -> Search:
    """As far as the player followed the line, the win was still there."""
    while line and path.actions[point : point + 1] == line[:1]:
        point, line = point + 1, line[1:]
    return search._replace(found=Winnable(path.seqs[point], line), won=point)


def _settled(search: Search, game: Game, path: Path) -> Search:
    """A round ends when no point is left between the two. The next begins right after the last win."""
    while search.failed <= search.won + 1 and not is_done(game, search):
        search = search._replace(failed=len(path.seqs), stride=1, round=search.round + 1)
    return search
