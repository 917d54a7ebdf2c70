"""A player's strength at one suit count, and what a match does to it."""

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from msgspec import Struct

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

# Why a match changed no rating.
Void = Literal["no_show", "too_fast", "program", "banned", "repeat", "unmet", "withdrawn", "restored", "operator"]

START = 1500
PROVISIONAL_MATCHES = 10
ESTABLISHING_OPPONENTS = 5  # with as many, a rating that is no longer provisional is established
_MU = 25.0  # openskill's own scale
_POINTS_PER_MU = 30


class Rating(Struct, frozen=True, gc=False, array_like=True):
    """A stored format: add fields at the end."""

    mu: float = _MU
    sigma: float = _MU / 3
    matches: int = 0
    wins: int = 0

    @property
    def points(self) -> int:
        """What players see. It leaves sigma out, so that a loss never raises it."""
        return round(START + _POINTS_PER_MU * (self.mu - _MU))

    @property
    def provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES

    def shown(self) -> tuple[int, bool, int, int]:
        """What anyone may see of it."""
        return self.points, self.provisional, self.matches, self.wins


class Change(Struct, frozen=True, gc=False):
    player: str
    before: int
    after: int


class Settlement(Struct, frozen=True):
    """How a match was settled."""

    void: Void | None = None
    changes: tuple[Change, ...] = ()
    narrowed: dict[str, float] = {}  # by player: sigma before, over sigma after, where that is known


class Contender(NamedTuple):
    player: str
    place: int
    fault: Void | None = None  # why they must not gain by the match


def judge(contenders: Sequence[Contender], before: list[Rating]) -> tuple[Settlement, list[Rating]]:
    """A fault voids the match only if its owner would gain. Otherwise it would be a way out of a loss."""
    after = after_match(before, [each.place for each in contenders])
    rows = list(zip(contenders, before, after, strict=True))
    for contender, old, new in rows:
        if contender.fault and new.mu > old.mu:
            return Settlement(contender.fault), before
    changes = tuple(Change(each.player, old.points, new.points) for each, old, new in rows)
    return Settlement(None, changes, {each.player: old.sigma / new.sigma for each, old, new in rows}), after


def taken_back(rating: Rating, change: Change, narrowed: float, won: bool) -> Rating:
    """The points and the counts go back, and so does the certainty that the match gave."""
    mu = rating.mu - (change.after - change.before) / _POINTS_PER_MU
    return Rating(mu, rating.sigma * narrowed, rating.matches - 1, rating.wins - won)


def after_match(ratings: list[Rating], places: list[int]) -> list[Rating]:
    """Equal places are a draw."""
    model = _model()
    teams = model.rate([[model.rating(old.mu, old.sigma)] for old in ratings], ranks=list(map(float, places)))
    return [
        Rating(new.mu, new.sigma, old.matches + 1, old.wins + (place < max(places)))
        for old, (new,), place in zip(ratings, teams, places, strict=True)
    ]


@functools.cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce  # slow to import, and most commands never rate

    return PlackettLuce()
