"""The public practice deals: how they are chosen and graded, and the files in seeds/ that hold them."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Literal

import msgspec

from ..actions import Action, pack_line, unpack_line
from ..layout import Layout
from ..shuffle import shuffled
from .beam import Beam
from .columns import Prices
from .proof import POSITIONS, solve
from .shortening import shorten

Grade = Literal["easy", "medium", "hard"]

# Twelve short-sighted searches for each suit count: two widths, each in six styles of play.
_TRIAL_WIDTHS = {1: (1, 2), 2: (3, 6), 4: (16, 32)}
_STYLES = (
    Prices(),
    Prices(hidden=0),
    Prices(hidden=200),
    Prices(deepest=20, deepest_king=10),
    Prices(deepest=200, deepest_king=150),
    Prices(on_higher=125, on_lower=95, off_suit=135),
)
# The fewest trials won that make a deal easy, and medium.
_GRADES = {1: (12, 9), 2: (9, 5), 4: (7, 3)}


class PracticeDeal(msgspec.Struct, frozen=True):
    seed: str
    grade: Grade
    trials_won: int  # of twelve
    length: int  # actions in the line
    line: str  # `pack_line`, in hex

    @property
    def actions(self) -> list[Action]:
        return unpack_line(bytes.fromhex(self.line))


class _File(msgspec.Struct):
    format: Literal[1]
    suits: int
    deals: list[PracticeDeal]


def file_name(suits: int) -> str:
    return f"{suits}-suit.json"


def parse_deals(text: bytes | str) -> list[PracticeDeal]:
    return msgspec.json.decode(text, type=_File).deals


def format_deals(suits: int, deals: Iterable[PracticeDeal]) -> bytes:
    """One deal a line, so that a change reads well in a diff."""
    rows = b",\n".join(map(msgspec.json.encode, deals))
    return b'{"format":1,"suits":%d,"deals":[\n%s\n]}\n' % (suits, rows)


def practice_deals(suits: int) -> Iterator[PracticeDeal]:
    """`practice-1`, `practice-2` and so on without end, less any that the solver cannot win."""
    for number in count(1):
        seed = f"practice-{number}"
        layout = shuffled(seed, suits)
        if line := solve(layout):
            line, won = shorten(layout, line), trials_won(layout)
            yield PracticeDeal(seed, grade(suits, won), won, len(line), pack_line(line).hex())


def trials_won(layout: Layout) -> int:
    """How forgiving a deal is: many ways to win let even a short-sighted search through."""
    return sum(
        Beam(layout, False, width, style, POSITIONS).search() is not None
        for width in _TRIAL_WIDTHS[layout.suits]
        for style in _STYLES
    )


def grade(suits: int, won: int) -> Grade:
    """Among deals of the same suit count."""
    easy, medium = _GRADES[suits]
    return "easy" if won >= easy else "medium" if won >= medium else "hard"
