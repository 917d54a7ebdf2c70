"""Shows where a game slipped: the last point with a win, and what the player could have seen."""

from ...live.hub import Hub
from ...net.feature import Feature
from ...net.heads import Head
from .api import get_review
from .service import Reviewer
from .store import DUE, winning_line

__all__ = ["feature", "winning_line"]


def feature(hub: Hub) -> Feature:
    return Feature(
        routes={"GET /api/rooms/{code}/review/{player}": get_review},
        due={DUE: Reviewer(hub).work_out},
        pages=["review"],
        heads={"review": Head("review.review")},
    )
