"""Lines for hints and reviews, with what they gain in a player's words."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from ..actions import Action, Move
from .search import Aim, Search
from .seen import Seen
from .tuned import TUNED


class Line(NamedTuple):
    """Moves and their net gains. A line that fills a gap or splits a run can have gains below zero."""

    actions: list[Move]
    turned: int  # cards
    opened: int  # columns
    joined: int  # cards newly on the next rank of their own suit
    removed: int  # runs

    @property
    def size(self) -> int:
        """For comparing lines, also of different positions. Above 0, the line is worth showing."""
        return self.joined + 3 * self.turned + 2 * self.opened + 8 * self.removed


def improves(seen: Seen, moves: list[Move], *, dealing: bool) -> bool:
    """Whether the honest player, who gives the hints, thinks the table better after these moves than as it stands.

    `dealing` is for the moment before a deal. Moves that turn no card must then leave a table that can be dealt on.
    """
    after = seen.after(moves)
    dealing = dealing and not _turned(after)
    prices = TUNED.at(seen.stock, dealing)
    search = Search(seen, prices, Aim.DEAL if dealing else Aim.IMPROVE)
    return not after.too_few_cards and search.price(after) + len(moves) * prices.move < search.price(seen)


def describe(seen: Seen, actions: Iterable[Action]) -> Line:
    """What legal actions gain, up to the first turned card and short of anything that is not a move."""
    moves, after = [], seen
    for action in actions:
        if not isinstance(action, Move) or _turned(after):
            break
        moves.append(action)
        after = after.after([action])
    removed = len(after.collected) - len(seen.collected)
    joined = _links(after) + 12 * removed - _links(seen)
    return Line(moves, _turned(after), _gaps(after) - _gaps(seen), joined, removed)


def _turned(seen: Seen) -> int:
    return sum(down > 0 and not up for down, up in zip(seen.down, seen.up, strict=True))


def _gaps(seen: Seen) -> int:
    return sum(not down and not up for down, up in zip(seen.down, seen.up, strict=True))


def _links(seen: Seen) -> int:
    return sum(under - card == 1 for up in seen.up for under, card in pairwise(up))
