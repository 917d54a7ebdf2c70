"""Looks for a shorter win than a known one."""

from collections.abc import Sequence

from ..actions import Action
from ..layout import Layout
from .beam import Beam
from .columns import Prices
from .proof import POSITIONS, wins


def shorten(layout: Layout, line: Sequence[Action], *, face_up: bool = False) -> list[Action]:
    """A winning line no longer than `line`, which must win."""
    found = Beam(layout, face_up, 300, Prices(move=55), POSITIONS).search()
    return found if found and len(found) < len(line) and wins(layout, found, face_up=face_up) else list(line)
