"""The only way by which cards leave a board. These types have no place for a hidden one."""

from collections.abc import Sequence

from msgspec import Struct

from .actions import Action
from .board import ALL_COLUMNS, Board
from .cards import NAMES

_name = NAMES.__getitem__


class ColumnView(Struct, gc=False):
    index: int
    down: int
    up: list[str]


class BoardView(Struct, gc=False, omit_defaults=True, tag="board"):
    """A board as its player sees it: all ten columns, or those that an action changed.

    For programs:

    - A column has a count of the cards face `down`, and a list of those face `up`.
    - `stock` counts the deals left, and `collected` has a suit letter for each removed run.
    - `action` is the last one. The answer to your own action leaves it out.
    - `credit` is in your own whole board unless it is 0, and in an answer when it has grown.
    """

    player: str
    seq: int
    columns: list[ColumnView]
    stock: int
    runs: int
    headway: int
    collected: str
    can_undo: bool
    action: Action | None = None
    credit: int = 0


def view(board: Board, player: str, changed: Sequence[int] = ALL_COLUMNS, action: Action | None = None) -> BoardView:
    columns = []
    for index in changed:
        down = board.down[index]
        columns.append(ColumnView(index, down, [*map(_name, board.columns[index][down:])]))
    collected = board.collected
    return BoardView(
        player, board.seq, columns, board.stock, len(collected), board.headway, collected, board.can_undo, action
    )
