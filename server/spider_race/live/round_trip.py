"""A connection's round trip, which the server measures with WebSocket pings. No client states it."""

from .clock import Clock

_PING = b"\x89\x00"
_KEPT = 4
_EVERY_MS = 10_000  # and only with a new card, as each pong costs the server a read


class RoundTrip:
    """Its `ms` is the least of the last few, so that a busy moment at either end is not taken for distance."""

    __slots__ = ("_awaited", "_clock", "_pinged_at", "_recent", "ms")

    def __init__(self, clock: Clock) -> None:
        self.ms = 0
        self._recent: tuple[int, ...] = ()
        self._clock, self._pinged_at, self._awaited = clock, 0, False

    def ping(self) -> bytes:
        """The frame to write now, or nothing if no ping is due. The first few follow each other at once."""
        now = self._clock.now()
        if self._awaited or (len(self._recent) == _KEPT and now < self._pinged_at + _EVERY_MS):
            return b""
        self._pinged_at, self._awaited = now, True
        return _PING

    def ponged(self) -> bool:
        """Whether the pong was asked for."""
        if not self._awaited:
            return False
        self._awaited = False
        self._recent = (*self._recent, self._clock.now() - self._pinged_at)[-_KEPT:]
        self.ms = min(self._recent)
        return True
