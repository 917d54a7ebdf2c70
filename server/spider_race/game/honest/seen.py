"""All that the honest player is told."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from ..actions import Move
from ..board import Board
from ..cards import CARDS, FULL_RUNS, SUITS
from ..layout import COLUMNS
from ..view import BoardView, view


class Seen(NamedTuple):
    """What a person at the table knows. It is made from a view, so it has no place for a hidden card.

    Without undo, every card that was ever shown is still face up or in a removed run, so it needs no memory.
    Under the `face_up` rule, `down` is all zeros.
    """

    down: tuple[int, ...]  # how many cards lie face down in each column
    up: tuple[bytes, ...]  # the rest of each column, deepest first
    stock: int  # deals left
    collected: str
    suits: int
    relaxed: bool

    @classmethod
    def of(cls, shown: BoardView, suits: int, relaxed: bool = False) -> Self:
        """From a view of all ten columns."""
        down = tuple(column.down for column in shown.columns)
        up = tuple(bytes(CARDS[name] for name in column.up) for column in shown.columns)
        return cls(down, up, shown.stock, shown.collected, suits, relaxed)

    @classmethod
    def at(cls, board: Board) -> Self:
        return cls.of(view(board, ""), board.layout.suits, board.relaxed)

    @property
    def hides_cards(self) -> bool:
        return bool(self.stock or any(self.down))

    @property
    def too_few_cards(self) -> bool:
        """Whether a deal is still to come and the table has not the cards to fill its gaps. The game is then lost."""
        return bool(self.stock) and not self.relaxed and sum(self.down) + sum(map(len, self.up)) < COLUMNS

    def after(self, moves: Iterable[Move]) -> Self:
        """The table after legal moves. A card that they turn is not known yet, so it stays down."""
        up, collected = list(self.up), self.collected
        for move in moves:
            up[move.target] += up[move.source][-move.count :]
            up[move.source] = up[move.source][: -move.count]
            if up[move.target].endswith(FULL_RUNS):
                collected += SUITS[up[move.target][-1] >> 4]
                up[move.target] = up[move.target][:-13]
        return self._replace(up=tuple(up), collected=collected)
