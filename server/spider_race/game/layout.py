"""Where all 104 cards lie before the first move. A layout is a secret until its deal is public."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from .cards import NAMES, names, pack, parse_card
from .refusal import Refusal

COLUMNS = 10
DEALS = 5
ON_TABLE = 54


class Layout(NamedTuple):
    columns: tuple[bytes, ...]  # deepest card first
    stock: bytes  # deal r puts stock[10 * r + c] on column c

    @property
    def suits(self) -> int:
        return {0: 1, 1: 2}.get(max(self.stock + b"".join(self.columns)) // 16, 4)

    def written(self) -> dict[str, list[list[str]]]:
        """The form that `parse_layout` reads."""
        deals = [self.stock[start : start + COLUMNS] for start in range(0, DEALS * COLUMNS, COLUMNS)]
        return {"columns": [names(column) for column in self.columns], "stock": [names(deal) for deal in deals]}


def lay_out(cards: bytes) -> Layout:
    """Deals the first 54 cards across the columns, row by row; the rest are the stock."""
    return Layout(tuple(cards[column:ON_TABLE:COLUMNS] for column in range(COLUMNS)), cards[ON_TABLE:])


def parse_layout(columns: Sequence[Sequence[str]], stock: Sequence[Sequence[str]]) -> Layout:
    heights = [len(column) for column in columns]
    if sorted(heights) != [5] * 6 + [6] * 4:
        raise Refusal("bad_message", f"A layout has four columns of six cards and six of five, not {heights[:12]}.")
    sizes = [len(deal) for deal in stock]
    if sizes != [COLUMNS] * DEALS:
        raise Refusal("bad_message", f"A layout's stock has five deals of ten cards, not {sizes[:12]}.")
    layout = Layout(
        tuple(bytes(map(parse_card, column)) for column in columns),
        bytes(parse_card(name) for deal in stock for name in deal),
    )
    found, wanted = Counter(layout.stock + b"".join(layout.columns)), Counter(pack(layout.suits))
    if found != wanted:
        raise Refusal(
            "bad_message",
            f"These are not the cards of a {layout.suits}-suit game: "
            f"too many {_some(found - wanted)}; too few {_some(wanted - found)}.",
        )
    return layout


def _some(cards: Counter[int]) -> str:
    return ", ".join(NAMES[card] for card in sorted(cards)[:6]) + (" and others" if len(cards) > 6 else "")
