"""A review is worked out in short steps, so that it can show its progress and take turns with others."""

import math
from typing import NamedTuple

from msgspec import Struct

from . import winnable
from .game import Game, last_path
from .loss import Blunder, left_too_few, threw_win_away, was_unlucky
from .misses import Miss, misses
from .winnable import Search, Winnable

_USUAL_STEPS = 15


class Review(Struct, frozen=True):
    """For programs:

    - `winnable` is the last point from which a win was found. For a won game it has the last `seq` and no actions.
    - `blunder` is the action after its `seq` that left `too_few_cards` for a deal, or gave up a `win_in_sight`, which
      needed no hidden card.
    - `unlucky`: the game was played out with no miss, and the strongest honest player loses too, from the opening and
      from `winnable`.
    - `cut_short`: the search for a later win was stopped after 28 seconds. Such a review is kept for only ten minutes.
    """

    player: str
    winnable: Winnable | None
    misses: list[Miss]
    cut_short: bool
    blunder: Blunder | None
    unlucky: bool


class Work(NamedTuple):
    misses: list[Miss]
    search: Search
    blunder: Blunder | None
    unlucky: bool = False
    steps: int = 1

    @property
    def progress(self) -> float:
        """Nobody knows how many steps it will take, so this nears 1 ever more slowly."""
        return round(1 - math.pow(0.2, self.steps / _USUAL_STEPS), 2)

    def review(self, game: Game, player: str) -> Review:
        """True after any step, though a later one may find a later win."""
        return Review(player, self.search.found, self.misses, not is_done(game, self), self.blunder, self.unlucky)


def step(game: Game, work: Work | None) -> Work:
    path = last_path(game.played)
    if work is None:
        work = Work(misses(game), winnable.begin(game), left_too_few(game, path))
    else:
        work = work._replace(search=winnable.narrowed(game, work.search), steps=work.steps + 1)
    last_win = work.search.found
    if not is_done(game, work) or work.blunder or (last_win and last_win.seq == path.seqs[-1]):
        return work
    blunder = threw_win_away(game, path, last_win) if last_win else None
    return work._replace(blunder=blunder, unlucky=not blunder and not work.misses and was_unlucky(game, path, last_win))


def is_done(game: Game, work: Work) -> bool:
    return winnable.is_done(game, work.search)
