"""Puts a player's entries on leaderboards, and keeps them in step with the player. Each is safe to repeat."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from ...store import players
from ...store.standing import copy_standing
from ...store.store import Store
from .leaderboard import Leaderboard
from .rules import Entry


class Entries:
    def __init__(self, store: Store, player: str) -> None:
        self._store, self._player = store, player

    async def add(self, board: Leaderboard, entry: Entry) -> None:
        """Also safe against a ban or a deletion at the same moment."""
        if named := await players.named(self._store, self._player):
            await players.keep(self._store, self._player)
            await board.enter(self._player, replace(entry, bot=entry.bot or named.bot, banned=named.banned))
        # A ban or a deletion changes the player first and the boards second, so it sees the entry or this sees it.
        await self.follow_ban([board])

    async def follow_ban(self, boards: Sequence[Leaderboard]) -> None:
        """Takes the entries off the boards if the player is banned, and else puts them back."""

        async def write(named: players.Named | None) -> None:
            for board in boards:
                await board.amend(self._player, lambda entry: replace(entry, banned=named.banned) if named else None)

        await copy_standing(self._store, self._player, write)

    async def forget(self, boards: Iterable[Leaderboard]) -> None:
        for board in boards:
            await board.amend(self._player, lambda _: None)

    async def exported(self, board: Leaderboard) -> dict[str, Any] | None:
        entry = await board.entry(self._player)
        return {"status": entry.status, "standing": board.standing(entry), **asdict(entry)} if entry else None
