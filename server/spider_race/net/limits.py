"""Rates and quotas for each address. They are counted in each process, which needs no round trip to Redis."""

import math
import time
from collections import Counter

from cachetools import LRUCache

from ..game.refusal import Refusal
from ..settings import Settings

_MOST_ADDRESSES = 50_000
BURST_SECONDS = 10
QR_WORK = 1000


class Quota:
    """A bucket for each address that holds `most` and fills in `seconds`."""

    def __init__(self, most: int | None, seconds: float, complaint: str) -> None:
        self._most, self._seconds, self._complaint = most, seconds, complaint
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(_MOST_ADDRESSES)

    def left(self, address: str) -> float:
        if self._most is None:
            return math.inf
        left, then = self._buckets.get(address, (self._most, 0))
        return min(self._most, left + (time.monotonic() - then) * self._most / self._seconds)

    def check(self, address: str) -> float:
        if (left := self.left(address)) < 1:
            raise Refusal("rate_limited", self._complaint)
        return left

    def spend(self, address: str, amount: float = 1) -> None:
        """Anything goes while something is left, so no request is too large ever to be served."""
        self.check(address)
        self.owe(address, amount)

    def owe(self, address: str, amount: float) -> None:
        """For what cannot be refused. The debt is paid before anything more can be spent."""
        if self._most is not None:
            self._buckets[address] = (self.left(address) - amount, time.monotonic())


def hourly(settings: Settings, most: int, complaint: str) -> Quota:
    """It refuses nothing on a site whose rate limits are off."""
    return Quota(most if settings.rate_limits == "on" else None, 3600, complaint)


class Limits:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.on = settings.rate_limits == "on"
        self.guests = self._hourly(settings.guests_per_hour, "new players")
        self.rooms = self._hourly(settings.rooms_per_hour, "new rooms and deals")
        self.reviews = self._hourly(settings.reviews_per_hour, "new reviews")
        self.wrong_codes = self._hourly(settings.wrong_codes_per_hour, "wrong codes")
        self.stored = self._hourly(settings.stored_kb_per_hour, "KB of stored games")
        # Counted in actions played again. Other work is charged as the actions that take as long, at 10 µs each.
        self.work = Quota(
            settings.work_per_minute if self.on else None,
            60,
            "This address has asked for much heavy work. Wait a minute.",
        )
        self._renames = self._hourly(300, "renames")
        self._own_renames = self._hourly(10, "renames")  # by player
        rate = settings.requests_per_second
        self.requests = Quota(
            rate * BURST_SECONDS if self.on else None, BURST_SECONDS, f"An address may make {rate} requests a second."
        )
        self._connections: Counter[str] = Counter()
        self.connections = 0

    def _hourly(self, most: int, what: str) -> Quota:
        return hourly(self._settings, most, f"An address may have {most} {what} an hour. Wait a little.")

    def may_spread_name(self, address: str, player: str) -> bool:
        """Whether a new name may be announced to the player's open rooms and devices at once. If so, it is paid for."""
        if self._renames.left(address) < 1 or self._own_renames.left(player) < 1:
            return False
        self._renames.spend(address)
        self._own_renames.spend(player)
        return True

    def connect(self, address: str) -> None:
        if self.connections >= self._settings.max_connections:
            raise Refusal("server_full", f"This server has its {self._settings.max_connections} connections.")
        if self.on and self._connections[address] >= self._settings.connections_per_address:
            raise Refusal("rate_limited", f"An address may have {self._settings.connections_per_address} connections.")
        self._connections[address] += 1
        self.connections += 1

    def disconnect(self, address: str) -> None:
        self.connections -= 1
        self._connections[address] -= 1
        if not self._connections[address]:
            del self._connections[address]
