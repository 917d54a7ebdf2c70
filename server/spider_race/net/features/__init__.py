"""Each feature's messages and routes."""

from ..site import Site
from . import daily, health, hello, match, opponents, pages, players, racing, replays, rooms, schema, watching


def install(site: Site) -> None:
    # Pages come last, as they take every path that is left.
    for feature in (hello, rooms, racing, watching, opponents, replays, daily, match, players, health, schema, pages):
        feature.install(site)
