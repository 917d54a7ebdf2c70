"""How a feature that keeps data of its own about players adds it to their profile, download and deletion."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

Fields = Callable[[str], Awaitable[dict[str, Any]]]  # takes a player's id


@dataclass
class PlayerHooks:
    profile: list[Fields] = field(default_factory=list)  # anyone may read these
    export: list[Fields] = field(default_factory=list)
    # Run once the player is gone from `store.players`: at least once, so a second run must change nothing.
    erase: list[Callable[[str], Awaitable[object]]] = field(default_factory=list)
