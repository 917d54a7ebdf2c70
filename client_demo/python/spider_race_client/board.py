"""A board as its player sees it. A card is its rank, then its suit: "TH"."""

from msgspec import Struct

_RUNS_TO_WIN = 8


def rank(card: str) -> int:
    """1 for an ace, up to 13 for a king."""
    return "A23456789TJQK".index(card[0]) + 1


class Move(Struct, frozen=True):
    source: int
    target: int
    count: int


class Column(Struct, frozen=True):
    index: int
    down: int  # how many cards lie face down
    up: tuple[str, ...]  # the rest, deepest first

    @property
    def height(self) -> int:
        return self.down + len(self.up)

    @property
    def run(self) -> int:
        """How many cards at the free end move together."""
        for count in range(1, len(self.up)):
            under, card = self.up[-count - 1], self.up[-count]
            if under[1] != card[1] or rank(under) != rank(card) + 1:
                return count
        return len(self.up)


class Board(Struct, frozen=True):
    player: str
    seq: int
    columns: tuple[Column, ...]
    stock: int  # deals left
    runs: int
    headway: int
    collected: str = ""
    can_undo: bool = False
    credit: int = 0  # the ms given back so far for waits; only on your own board

    @property
    def won(self) -> bool:
        return self.runs == _RUNS_TO_WIN

    def moves(self) -> list[Move]:
        """Every legal move."""
        return [
            Move(source.index, target.index, count)
            for source in self.columns
            for count in range(1, source.run + 1)
            for target in self.columns
            if target is not source and (not target.up or rank(target.up[-1]) == rank(source.up[-count]) + 1)
        ]
