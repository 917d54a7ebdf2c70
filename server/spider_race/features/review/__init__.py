"""Shows where a game slipped: the last point with a win, and what the player could have seen."""

from functools import partial

from ...live.hub import Hub
from ...net.feature import Feature
from .api import get_review
from .service import Reviewer


def feature(hub: Hub) -> Feature:
    routes = {"GET /api/rooms/{code}/review/{player}": partial(get_review, Reviewer(hub))}
    return Feature(routes=routes, pages=["review"])
