"""Hints and reviews. Their actions are in the written form that `Client.play` takes."""

import asyncio
from typing import Any
from urllib.parse import quote

import msgspec
from msgspec import Struct

from .routes import fetch

_POLL_SECONDS = 0.5


class Hint(Struct, frozen=True):
    seq: int
    actions: list[dict[str, Any]]  # up to the next card that shows; none if the honest player is stuck
    why: str
    steps: int


class Line(Struct, frozen=True):
    """Actions that can be played from the position after action `seq`."""

    seq: int
    actions: list[dict[str, Any]]


class Review(Struct, frozen=True):
    player: str
    winnable: Line | None
    misses: list[Line]
    cut_short: bool = False  # the server ran out of time, so a later win may have been overlooked
    blunder: Line | None = None  # the action after its `seq` threw the game away in plain sight
    unlucky: bool = False


async def fetch_review(socket_url: str, code: str, player: str, token: str | None) -> Review:
    path = f"rooms/{quote(code, safe='')}/review/{quote(player, safe='')}"
    while True:
        if review := await fetch(socket_url, path, token=token):
            return msgspec.convert(review, Review)
        await asyncio.sleep(_POLL_SECONDS)
