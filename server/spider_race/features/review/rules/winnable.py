"""The last point from which the solver, knowing every card, finds a win.

Only the path to the end is searched, as whatever was undone either came before a later point of it or branched off
beyond. A win from one point is a win from all before it, so the last is found by halving. A search that fails proves
nothing, so a harder one then tries to push the point on.
"""

from typing import NamedTuple

from msgspec import Struct

from ....game.actions import Action, unpack_line
from ....game.solver import solve_from
from ....race import log
from .game import Game, Path, last_path

# By suit count: the positions that one search may build in each round.
EFFORTS = {1: (5_000, 40_000), 2: (10_000, 50_000), 4: (30_000, 150_000)}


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
    search = Search(None, -1, end + 1, end + 1)
    if line := game.deal.solution(game.rules.face_up):  # the rules passed it when the deal was proven
        search = _with_win(search, path, 0, unpack_line(line))
    return _settled(search, game, path)


def is_done(game: Game, search: Search) -> bool:
    return search.round == len(EFFORTS[game.rules.suits])


def narrowed(game: Game, search: Search) -> Search:
    """After one more run of the solver."""
    path = last_path(game.played)
    point = search.won + min(search.stride, (search.failed - search.won) // 2)
    if line := solve_from(game.board(path.seqs[point]), EFFORTS[game.rules.suits][search.round]):
        search = _with_win(search, path, point, line)._replace(stride=4 * search.stride)
    else:
        search = search._replace(failed=point)
    return _settled(search, game, path)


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
