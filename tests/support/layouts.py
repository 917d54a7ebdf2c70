"""A layout that is quick to win, with its lines as the wire has them."""

import functools
from itertools import accumulate, pairwise

import msgspec

from spider_race.game.actions import pack_line
from spider_race.game.cards import FULL_RUNS
from spider_race.game.layout import Layout
from spider_race.game.shuffle import shuffled
from spider_race.game.solver import prove, solve
from spider_race.race.room import RoomDeal

# Eight runs laid end to end and cut into ten, so that each deal continues its column.
_cards = FULL_RUNS[0] * 8
_cuts = [_cards[start:end] for start, end in pairwise(accumulate([11] * 4 + [10] * 6, initial=0))]
EASY_LAYOUT = Layout(tuple(cut[:-5] for cut in _cuts), bytes(cut[row - 5] for row in range(5) for cut in _cuts))

EASY = EASY_LAYOUT.written()
EASY_LINE = msgspec.to_builtins(solve(EASY_LAYOUT))
EASY_FACE_UP_LINE = msgspec.to_builtins(solve(EASY_LAYOUT, face_up=True))


@functools.cache
def proven(seed, suits=1):
    """A deal such as the pool holds."""
    proof = prove(shuffled(seed, suits))
    return RoomDeal(seed, line=pack_line(proof.line), face_up_line=pack_line(proof.face_up_line))
