"""The kinds of player in a storm. To add one, write a module that fits `Kind`, and list it here.

`audit.py` checks every room, log, board and history whatever its kind, so a kind audits only what is its own.
"""

import random
from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from bench.storm.kinds import dailies, entrants, friends, matches, members, recordings
from bench.storm.stage import Stage
from spider_race.race.room import Room
from spider_race.store.store import Store


class Kind(Protocol):
    AT_A_TABLE: int  # how many run `play` side by side

    async def play(self, stage: Stage, chance: random.Random) -> None:
        """Plays game after game, until `stage.calm`."""

    async def read(self, store: Store, rooms: Sequence[Room]) -> Any:
        """What `problems` needs from the store. Both are repeated for a while, as results settle by due work."""

    def problems(self, rooms: Sequence[Room], found: Any) -> Iterator[str]: ...


KINDS: dict[str, Kind] = {
    "friends": friends,
    "matches": matches,
    "dailies": dailies,
    "entrants": entrants,
    "recordings": recordings,
    "members": members,
}
