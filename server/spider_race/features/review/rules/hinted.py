"""Tells when a player did what the hints say. A review never blames them for that."""

from ....game.actions import Action, Deal, Move
from ....game.honest import Seen, next_line
from .game import Game, Path

_RECENT_MOVES = 6  # each costs a search


def followed_for(game: Game, path: Path) -> int:
    """For how many actions from the opening the player did just as the hints say."""
    board = game.board()
    while line := next_line(Seen.at(board)):
        for action in line:
            if path.actions[board.seq : board.seq + 1] != [action]:
                return board.seq
            board.play(action)
    return board.seq


def was_hinted(game: Game, path: Path, point: int) -> bool:
    """Whether the action at `point` ends a stretch that a hint gives.

    A hint is a plan, and a new search from the middle of one may find another. So the hints are asked for again
    where a player would have asked: when a card last showed, and in the last few positions.
    """
    board, tables = game.board(), []
    for action in path.actions[:point]:
        before = Seen.at(board)
        board.play(action)
        tables.append(before)
        if (board.stock, sum(board.down)) != (before.stock, sum(before.down)):
            tables.clear()
    tables.append(Seen.at(board))
    for length in {len(tables), *range(1, min(len(tables), _RECENT_MOVES) + 1)}:
        seen, played = tables[-length], path.actions[point + 1 - length : point + 1]
        if _outcome(seen, next_line(seen)[:length]) == _outcome(seen, played):
            return True
    return False


def _outcome(seen: Seen, actions: list[Action]) -> tuple[object, bool]:
    """The order of the columns is left out, since one gap is as good as another."""
    after = seen.after(action for action in actions if isinstance(action, Move))
    return sorted(zip(after.down, after.up, strict=True)), Deal() in actions
