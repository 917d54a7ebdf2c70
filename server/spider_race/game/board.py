"""One player's game. It holds the hidden cards, so it leaves the server only through `view`."""

import struct
from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from .actions import Action, Deal, Move, Undo
from .cards import ACE, DESCENDING, FULL_RUNS, NAMES, RANK, SETS, SUITS
from .layout import COLUMNS, DEALS, Layout
from .refusal import Refusal

UndoRule = Literal["free", "safe", "off"]

ALL_COLUMNS = tuple(range(COLUMNS))
RUNS_TO_WIN = SETS
FULL_HEADWAY = 140
FACE_DOWN_AT_START = 44
_three_bytes, _four_bytes = struct.Struct("3B").pack, struct.Struct("4B").pack


def score(seq: int, runs: int) -> int:
    return 500 - seq + 100 * runs


class Board:
    """Changes in place, for speed, and does no I/O. A refused action leaves it as it was."""

    __slots__ = (
        "_history",
        "_seen",
        "collected",
        "columns",
        "down",
        "face_up",
        "headway",
        "layout",
        "relaxed",
        "revealed_at",
        "seq",
        "stock",
        "undo_rule",
    )

    def __init__(self, layout: Layout, undo: UndoRule = "free", relaxed: bool = False, face_up: bool = False) -> None:
        self.layout = layout
        self.undo_rule = undo
        self.relaxed = relaxed
        self.face_up = face_up
        self.seq = 0
        self.revealed_at = 0  # the `seq` of the last action that showed a card for the first time
        self._seen = 0  # a bit for each hidden card and each deal that has been shown; no undo clears it
        self._open()

    def _open(self) -> None:
        self.columns = list(self.layout.columns)
        self.down = bytearray(0 if self.face_up else len(column) - 1 for column in self.columns)
        self.stock = DEALS
        self.collected = ""  # the suit of each removed run, in order
        links = sum(a - b == 1 for column in self.columns for a, b in pairwise(column)) if self.face_up else 0
        self.headway = FACE_DOWN_AT_START - sum(self.down) + links
        # A stack of what each step overwrote: some thirty bytes a move, where objects would take ten times that.
        self._history = bytearray()

    @property
    def runs(self) -> int:
        return len(self.collected)

    @property
    def won(self) -> bool:
        return len(self.collected) == RUNS_TO_WIN

    @property
    def can_undo(self) -> bool:
        return len(self._history) > 0 and len(self.collected) < RUNS_TO_WIN

    def play(self, action: Action) -> Sequence[int]:
        """Returns the columns that changed, or raises a `Refusal`."""
        if len(self.collected) == RUNS_TO_WIN:
            raise Refusal("not_racing", "This game is already won.")
        if isinstance(action, Move):
            changed = self._move(action.source, action.target, action.count)
        elif isinstance(action, Deal):
            changed = self._deal()
        elif isinstance(action, Undo):
            changed = self._undo()
        else:
            changed = self._restart()
        self.seq += 1
        return changed

    def _move(self, source: int, target: int, count: int) -> Sequence[int]:
        columns, down = self.columns, self.down
        giver, taker = columns[source], columns[target]
        cut = len(giver) - count
        if source == target:
            raise Refusal("illegal_move", "The cards are already in that column.")
        # Asked before anything looks at the cards, so that no refusal tells of a hidden one.
        if cut < down[source]:
            raise Refusal("illegal_move", f"That column has {len(giver) - down[source]} face-up cards, not {count}.")
        run = giver[cut:]
        if DESCENDING.find(run) < 0:  # `in` first tries it as a number, at the cost of an exception
            raise Refusal("illegal_move", "Only a descending run of one suit moves together.")
        head = run[0]
        if taker and (taker[-1] & RANK) - (head & RANK) != 1:
            raise Refusal(
                "illegal_move", f"{NAMES[head]} cannot go on {NAMES[taker[-1]]}, which is not one rank higher."
            )

        changed = (source, target)
        self._remember(changed)
        columns[source], columns[target] = giver[:cut], taker + run
        if taker and taker[-1] - head == 1:
            self.headway += 1
        if cut > down[source]:
            if giver[cut - 1] - head == 1:
                self.headway -= 1
        else:
            self._turn(source)
        if run[-1] & RANK == ACE:
            self._collect(target)
        return changed

    def _deal(self) -> Sequence[int]:
        columns = self.columns
        if not self.stock:
            raise Refusal("stock_empty", "The stock is empty.")
        if not self.relaxed and not all(columns):
            if sum(map(len, columns)) < COLUMNS:
                raise Refusal("empty_column", "A column is empty, and fewer than ten cards cannot fill every gap.")
            raise Refusal("empty_column", "A column is empty: fill every gap before you deal.")

        self._remember(ALL_COLUMNS)
        first = (DEALS - self.stock) * COLUMNS
        self.stock -= 1
        for index, column in enumerate(columns):
            card = self.layout.stock[first + index : first + index + 1]
            if column and column[-1] - card[0] == 1:
                self.headway += 1
            columns[index] = column + card
            self._collect(index)
        self._shown(self.stock)
        return ALL_COLUMNS

    def _turn(self, index: int) -> None:
        down = self.down[index]
        if down and down == len(self.columns[index]):
            self.down[index] = down - 1
            self.headway += 1
            self._shown(COLUMNS * down + index)

    def _collect(self, index: int) -> None:
        """A removed run is worth the twelve links that leave with it, so only a turned card adds headway."""
        column = self.columns[index]
        if len(column) - self.down[index] >= 13 and column.endswith(FULL_RUNS):
            self.collected += SUITS[column[-1] >> 4]
            self.columns[index] = column[:-13]
            self._turn(index)

    def _shown(self, bit: int) -> None:
        if not self._seen >> bit & 1:
            self._seen |= 1 << bit
            self.revealed_at = self.seq + 1
        if self.undo_rule == "safe":
            self._history.clear()

    def _remember(self, changed: Sequence[int]) -> None:
        if self.undo_rule != "off":
            history = self._history
            for index in changed:
                column = self.columns[index]
                history += column + _three_bytes(len(column), self.down[index], index)
            history += _four_bytes(len(changed), self.stock, len(self.collected), self.headway)

    def _undo(self) -> Sequence[int]:
        history = self._history
        if self.undo_rule == "off":
            raise Refusal("undo_refused", "Undo is off in this room.")
        if not history:
            safe = " In this room a deal, or a move that turned a card, stays." if self.undo_rule == "safe" else ""
            raise Refusal("undo_refused", "There is nothing to undo." + safe)
        end = len(history) - 4
        count, self.stock, runs, self.headway = history[end:]
        self.collected = self.collected[:runs]
        changed = []
        for _ in range(count):
            height, down, index = history[end - 3 : end]
            end -= 3 + height
            self.columns[index], self.down[index] = bytes(history[end : end + height]), down
            changed.append(index)
        del history[end:]
        return changed[::-1]

    def _restart(self) -> Sequence[int]:
        if self.undo_rule != "free":
            raise Refusal("undo_refused", "A restart needs a room in which undo is free.")
        self._open()
        return ALL_COLUMNS
