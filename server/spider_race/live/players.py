"""Carries a player's rename, ban or deletion to their connections, the open rooms and the features.

Each follow-up reads the player as they now are, so it is safe to repeat, in any order.
"""

from collections.abc import Sequence

from ..store import players, processes
from .hooks import Hooks
from .rooms import Rooms

SLOW_RENAME_MS = 600_000


class PlayerChanges:
    def __init__(self, rooms: Rooms, features: Sequence[Hooks]) -> None:
        self._rooms, self._store, self._features = rooms, rooms.store, features

    async def rename(self, player: str, name: str, lock: bool = True) -> None:
        """The operator's way. With `lock`, the player cannot change it again."""
        await players.update(self._store, player, name=name, name_locked=int(lock))
        await self.announce(player)

    async def choose_name(self, player: str, name: str, at_once: bool, by_site: bool = False) -> None:
        """The player's way, or their account's. Unless `at_once`, a span of time's renames share one announcement."""
        now = self._rooms.clock.now()
        announce_at = 0 if at_once else now - now % SLOW_RENAME_MS + SLOW_RENAME_MS
        await players.rename(self._store, player, name, announce_at, by_site)

    async def announce(self, player: str) -> None:
        """Has every process read the player again, for their connections and for the rooms that show their name."""
        await processes.announce(self._store, players.TOPIC, player)

    async def ban(self, player: str, banned: bool = True) -> None:
        await players.ban(self._store, player, banned)
        await self.announce(player)
        await self.follow_standing(player)

    async def follow_standing(self, player: str) -> None:
        for hook in filter(None, (feature.on_standing for feature in self._features)):
            await hook(player)

    async def follow_deletion(self, player: str) -> None:
        await self.announce(player)
        for hook in filter(None, (feature.on_delete for feature in self._features)):
            await hook(player)
