"""A line for long work, in which no player and no address can crowd the others out."""

import asyncio
import contextlib
import math
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..game.refusal import Refusal

_EACH_PLAYER = 2


class Asker(NamedTuple):
    """All who give no token at one address count as one player. With no address, only the player's share holds."""

    player: str | None
    address: int | None  # a hash of it


@dataclass(eq=False)
class _Place:
    asker: Asker
    turn: asyncio.Event = field(default_factory=asyncio.Event)


class Turns:
    """The line has `places`, and `at_once` of those in it work. A player may have two places, and an address half of
    the places and half of the turns. Whoever has fewest places goes first, and among equals whoever came first.
    """

    def __init__(self, what: str, *, at_once: int, places: int) -> None:
        self._what, self._at_once, self._places = what, at_once, places
        self._line: list[_Place] = []

    @contextlib.asynccontextmanager
    async def take(self, asker: Asker) -> AsyncIterator[None]:
        """Waits for the asker's turn. Refuses at once with `server_full` if there is no place for them."""
        own, neighbours = self._held_by(asker)
        if own >= _EACH_PLAYER or neighbours >= self._places // 2:
            raise Refusal("server_full", f"You have your share of {self._what} under way. Try again in a moment.")
        if len(self._line) >= self._places:
            raise Refusal("server_full", f"The server is busy with other {self._what}. Try again in a moment.")
        self._line.append(place := _Place(asker))
        try:
            self._call_next()
            await place.turn.wait()
            yield
        finally:
            self._line.remove(place)
            self._call_next()

    def _held_by(self, asker: Asker) -> tuple[int, int]:
        """The places of the player, and of their address."""
        askers = [place.asker for place in self._line]
        own = sum(other.player == asker.player if asker.player else other == asker for other in askers)
        return own, sum(other.address == asker.address for other in askers if other.address is not None)

    def _call_next(self) -> None:
        """One place has come or gone, so at most one turn can begin."""
        working = Counter(place.asker.address for place in self._line if place.turn.is_set())
        share = math.ceil(self._at_once / 2)
        waiting = [
            place
            for place in self._line
            if not place.turn.is_set() and (place.asker.address is None or working[place.asker.address] < share)
        ]
        if waiting and working.total() < self._at_once:
            min(waiting, key=lambda place: sum(self._held_by(place.asker))).turn.set()
