"""Columns as the search sees them: immutable, shared between positions, and priced once."""

from functools import lru_cache
from typing import NamedTuple

from ..cards import KING, RANK


class Prices(NamedTuple):
    """What disorder costs, for each card on the table. Only a won game costs nothing."""

    move: int = 20
    off_suit: int = 155  # on the next rank up, in another suit: dearer than a break, as it uses up a place
    on_higher: int = 100
    on_lower: int = 112  # or on its own rank
    king_on_card: int = 115
    on_hidden_parent: int = 58  # on a face-down card of the next rank up
    hidden: int = 60
    deepest: int = 95
    deepest_king: int = 75
    digging: int = 0  # for a column's first piece, and a third less for each next: draws the search to open a gap

    def lying(self, card: int, under: int) -> int:
        """The cost of `card` on the face-up card `under`, which is 0 for the bare table."""
        rank, step = card & RANK, (under & RANK) - (card & RANK)
        if not under:
            return self.deepest_king if rank == KING else self.deepest
        if step == 1:
            return 0 if under - card == 1 else self.off_suit
        if rank == KING:
            return self.king_on_card
        return self.on_higher if step > 0 else self.on_lower


class Column:
    """A run of `length` cards from `head` down to `top`, lying on `base`. Equal columns are the same object."""

    __slots__ = ("base", "cost", "head", "length", "lift", "pieces", "rest", "serial", "shown", "toll", "top", "wants")

    base: "Column"
    rest: "Column"  # what lifting the run leaves: `base`, with its last card turned
    shown: "Column | None"  # for a face-down column, the same with its last card turned
    serial: int
    head: int
    top: int
    length: int
    wants: int  # the rank on which the run can go
    pieces: int  # runs, counting each face-down card as one
    cost: int
    toll: int  # what one more piece adds to the cost, whatever its cards
    lift: int  # the change in cost when the run is lifted


class Columns:
    """Makes each column once."""

    def __init__(self, prices: Prices) -> None:
        self.prices = prices
        self.lying = _lying(prices)
        self.empty = empty = Column()
        empty.base = empty.rest = empty
        empty.shown = None
        empty.toll = prices.digging
        empty.serial = empty.head = empty.top = empty.length = empty.wants = empty.pieces = empty.cost = empty.lift = 0
        self._known: dict[int, Column] = {}
        self._made = 0

    def lay(self, cards: bytes, down: int) -> Column:
        column = self.empty
        for card in cards[:down]:
            shown = self.put(column, card, 1)
            column = self._make(column, card, 1)
            column.cost += self.prices.hidden
            column.shown = shown
        for card in cards[down:]:
            column = self.put(column, card, 1)
        return column

    def put(self, column: Column, head: int, length: int) -> Column:
        """`column` with a run laid on it, and without the full run that this may complete."""
        key = column.serial | head << 4 | length
        found = self._known.get(key)
        if found is None:
            if column.top - head == 1 and not column.shown:
                found = self.put(column.base, column.head, column.length + length)
            elif length == KING:
                found = column.shown or column
            else:
                found = self._make(column, head, length)
            self._known[key] = found
        return found

    def take(self, column: Column, count: int) -> Column:
        return column.rest if count == column.length else self.put(column.base, column.head, column.length - count)

    def _make(self, base: Column, head: int, length: int) -> Column:
        self._made += 1
        column = Column()
        column.serial = self._made << 10  # leaves room for a head and a length
        column.base = base
        column.rest = rest = base.shown or base
        column.shown = None
        column.head = head
        column.top = head - length + 1
        column.length = length
        column.wants = wants = (head & RANK) + 1
        column.pieces = base.pieces + 1
        column.toll = base.toll * 2 // 3
        if base.shown and base.top & RANK == wants:
            column.cost = cost = base.cost + base.toll + self.prices.on_hidden_parent
        else:
            column.cost = cost = base.cost + base.toll + self.lying[head][base.top]
        column.lift = rest.cost - cost
        return column


@lru_cache(maxsize=8)
def _lying(prices: Prices) -> list[list[int]]:
    return [[prices.lying(card, under) for under in range(64)] for card in range(64)]
