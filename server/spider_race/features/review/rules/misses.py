"""What the player could see and did not play. The search is given a `Seen`, which has no hidden card."""

from collections.abc import Iterator
from itertools import islice, permutations
from typing import Literal, NamedTuple

from msgspec import Struct

from ....game.actions import Deal, Move
from ....game.cards import DESCENDING, RANK
from ....game.honest import Line, Seen, describe, improves, next_line
from ....race import log
from .game import Game, Path, paths
from .hinted import followed_for, was_hinted

MOST_MISSES = 5
_MOST_TRIES = 5  # A game of many restarts is judged on its last try and its longest ones.
# A gain at the end of many moves was there, but nobody would call it an oversight.
_LONGEST_LINE = 12
_MOVES_FOR_EACH_GAIN = 2

Before = Literal["deal", "restart", "end"]


class Miss(Struct, frozen=True):
    seq: int
    actions: list[Move]
    before: Before  # what came in their place
    turned: int
    opened: int
    joined: int
    removed: int


class _Point(NamedTuple):
    """Where a chance was given up for good."""

    seq: int
    before: Before
    path: Path
    along: int  # how many of the path's actions lead to it


def misses(game: Game) -> list[Miss]:
    """The largest first. Only a deal, a restart or the end is judged: until then, a move may merely be put off."""
    board, judged, found = game.board(), set(), []
    for point in sorted(_points(game), key=lambda point: point.seq):
        seen = Seen.at(log.catch_up(board, game.played[: point.seq * log.SIZE]))
        if board.won or seen in judged:
            continue
        judged.add(seen)
        if line := _missed(seen, dealing=point.before == "deal"):
            found.append((line, point))
    found.sort(key=lambda each: (-each[0].size, len(each[0].actions)))
    blamed = (
        Miss(point.seq, line.actions, point.before, line.turned, line.opened, line.joined, line.removed)
        for line, point in found
        if not (point.before == "deal" and game.had_hints and was_hinted(game, point.path, point.along))
    )
    return list(islice(blamed, MOST_MISSES))


def _points(game: Game) -> Iterator[_Point]:
    last = log.length(game.played)
    tries = sorted(paths(game.played), key=lambda path: (path.seqs[-1] != last, -len(path.actions)))
    for path in tries[:_MOST_TRIES]:
        length, ends = len(path.actions), path.seqs[-1] == last
        followed = followed_for(game, path)
        for along in range(followed, length):
            if isinstance(path.actions[along], Deal):
                yield _Point(path.seqs[along], "deal", path, along)
        if followed < length and not (ends and game.cut_off):
            yield _Point(path.seqs[-1], "end" if ends else "restart", path, length)


def _missed(seen: Seen, dealing: bool) -> Line | None:
    """The beginning of the hint that gains most for its length, or else a single move. It must improve the table."""
    plan = describe(seen, next_line(seen)).actions[:_LONGEST_LINE]
    if not plan:
        return None
    # A plan may gain too late to count, and must not hide a gain that is one move away.
    choices = [plan[:length] for length in range(1, len(plan) + 1)] + [[move] for move in _onto_cards(seen)]
    lines = (describe(seen, moves) for moves in choices if improves(seen, moves, dealing=dealing))
    if dealing and not seen.relaxed:  # a gap would only have had to be filled again
        lines = (line._replace(opened=0) for line in lines)

    def worth(line: Line) -> int:
        return _MOVES_FOR_EACH_GAIN * line.size - len(line.actions)

    best = max(lines, key=worth, default=None)
    return best if best and worth(best) >= 0 else None


def _onto_cards(seen: Seen) -> Iterator[Move]:
    for (source, giver), (target, taker) in permutations(enumerate(seen.up), 2):
        count = (taker[-1] & RANK) - (giver[-1] & RANK) if giver and taker else 0
        if 0 < count <= len(giver) and giver[-count:] in DESCENDING:
            yield Move(source, target, count)
