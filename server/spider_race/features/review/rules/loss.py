"""Why a game was lost: by a move that threw the win away in plain sight, or by bad luck. Each needs evidence."""

from typing import Literal

from msgspec import Struct

from ....game.actions import Action, Move
from ....game.honest import Seen, describe, next_line, play_out
from .game import Game, Path
from .hinted import was_hinted
from .winnable import Winnable


class Blunder(Struct, frozen=True):
    """It is the action after `seq`."""

    seq: int
    actions: list[Action]  # what could have been played in its place
    why: Literal["too_few_cards", "win_in_sight"]


def left_too_few(game: Game, path: Path) -> Blunder | None:
    """The move that completed a run and left too few cards for the next deal. That loses, whatever is hidden."""
    board = game.board()
    for seq, action in zip(path.seqs, path.actions, strict=False):
        runs = board.runs
        board.play(action)
        if board.runs > runs and isinstance(action, Move) and Seen.at(board).too_few_cards:
            return Blunder(seq, next_line(Seen.at(game.board(seq))), "too_few_cards")
    return None


def threw_win_away(game: Game, path: Path, last_win: Winnable) -> Blunder | None:
    """The move after the last win, if the win needed no knowledge of hidden cards and the move was no gamble on one."""
    point, seen = path.seqs.index(last_win.seq), Seen.at(game.board(last_win.seq))
    move = path.actions[point]
    if not isinstance(move, Move) or describe(seen, [move]).turned or was_hinted(game, path, point):
        return None
    win = _honest_win(game, last_win.seq) if seen.hides_cards else last_win.actions
    # The solver can overlook a win, and the honest player may find that one.
    return Blunder(last_win.seq, win, "win_in_sight") if win and not _honest_win(game, last_win.seq + 1) else None


def was_unlucky(game: Game, path: Path, last_win: Winnable | None) -> bool:
    """Whether the game was played out, and the strongest honest player loses too: from the opening and the last win."""
    end, seq = Seen.at(game.board(path.seqs[-1])), last_win.seq if last_win else path.seqs[0]
    unfinished = (game.cut_off or end.stock) and next_line(end)
    if unfinished or not Seen.at(game.board(seq)).hides_cards:
        return False
    by_hints = play_out(board := game.board())
    return not board.won and (path.actions == by_hints or not _honest_win(game, seq))


def _honest_win(game: Game, seq: int) -> list[Action] | None:
    actions = play_out(board := game.board(seq))
    return actions if board.won else None
