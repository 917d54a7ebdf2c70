"""A post, how one try of it went, and when it is tried again. Pure."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple

from .guard import Target

WAITS_SECONDS = (5, 30, 120, 600, 1800, 3600, 7200, 14400)  # after each try but the last
STALE_MS = 86_400_000  # from what a message tells of

Failure = Literal["refused", "silent", "unreachable", "not_public"]

_CAUSES = {
    "silent": "it did not answer in time",
    "unreachable": "it could not be reached",
    "not_public": "its name leads to a private address",
}


class Post(NamedTuple):
    target: Target
    content: bytes
    headers: Mapping[str, str] = {"content-type": "application/json"}


class Outcome(NamedTuple):
    failure: Failure | None
    status: int | None = None
    retry_after: str = ""

    @property
    def cause(self) -> str:
        return _CAUSES.get(self.failure or "", f"it answered {self.status}")

    @property
    def gone(self) -> bool:
        """Chats and push services say so of an address that must not be used again."""
        return self.status in (404, 410)

    def next_try(self, tries: int, now: int) -> int | None:
        """After so many, with this one. The receiver may ask for a longer wait, up to our longest."""
        if self.failure is None or tries > len(WAITS_SECONDS):
            return None
        asked = float(self.retry_after) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", self.retry_after) else 0
        return now + round(1000 * max(WAITS_SECONDS[tries - 1], min(asked, WAITS_SECONDS[-1])))
