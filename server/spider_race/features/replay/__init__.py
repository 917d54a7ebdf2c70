"""Hands out finished races. Their format, and how one is checked, are in `race/replay`."""

from functools import partial

from ...live.hub import Hub
from ...net.feature import Feature
from ...net.heads import Head
from .api import ReplayEncoder, get_replay
from .rules import replay_file

__all__ = ["feature", "replay_file"]


def feature(hub: Hub) -> Feature:
    return Feature(
        routes={"GET /api/rooms/{code}/replay": partial(get_replay, ReplayEncoder(hub.compute.quick))},
        pages=["replay"],
        heads={"replay": Head("replay.replay")},
    )
