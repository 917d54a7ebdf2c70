"""Looks for a shorter win than a known one."""

from collections.abc import Sequence

from ..actions import Action
from ..layout import Layout
from .beam import Beam
from .columns import Prices
from .proof import POSITIONS, wins

# By suit count: beam widths and the price of a move. A dearer move gives shorter wins, but fewer of them.
TRIES = {
    1: ((80, 105), (160, 80), (320, 55)),
    2: ((100, 95), (200, 80), (400, 55)),
    4: ((250, 65), (450, 55), (800, 45)),
}


def shorten(layout: Layout, line: Sequence[Action], *, face_up: bool = False) -> list[Action]:
    """A winning line no longer than `line`, which must itself win."""
    if not wins(layout, line, face_up=face_up):
        raise ValueError("Only a line that wins this layout can be shortened.")
    for width, move in TRIES[layout.suits]:
        found = Beam(layout, face_up, width, Prices(move=move, hidden=35), POSITIONS).search()
        if found and wins(layout, found, face_up=face_up):
            return min(list(line), found, key=len)
    return list(line)
