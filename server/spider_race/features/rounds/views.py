"""Entries as anyone may see them."""

import asyncio
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from ...store import players
from ...store.store import Store
from .rules import Entry


class EntryView(Struct, frozen=True, gc=False):
    place: int | None
    player: str
    name: str
    kind: Literal["human", "program"]
    status: Literal["won", "stopped"]
    ms: int
    seq: int
    runs: int
    headway: int
    code: str | None


async def with_replay(store: Store, codes: Iterable[str]) -> set[str]:
    """Those of these rooms that are still kept. A result lasts for good, and its replay does not."""
    asked = list(codes)
    found = await asyncio.gather(*(store.redis.call("EXISTS", store.keys.room(code)) for code in asked))
    return {code for code, is_there in zip(asked, found, strict=True) if is_there}


class Names:
    """Entries hold no names. This lives for one answer, or one round of answers, and reads each once in that time."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: dict[str, players.Named | None] = {}

    async def learn(self, ids: Iterable[str]) -> None:
        if unknown := set(ids) - self._known.keys():
            self._known |= dict.fromkeys(unknown) | await players.names(self._store, unknown)

    def named(self, player: str) -> players.Named | None:
        return self._known[player]

    def is_welcome(self, player: str) -> bool:
        """False for one who is banned or deleted, or has not been learnt."""
        return (named := self._known.get(player)) is not None and not named.banned

    def name(self, player: str) -> str:
        return named.name if (named := self._known[player]) else ""

    def kind(self, player: str) -> Literal["human", "program"]:
        return "program" if (named := self._known[player]) and named.bot else "human"

    def view(self, place: int | None, player: str, entry: Entry, *, with_code: bool) -> EntryView:
        return EntryView(
            place=place,
            player=player,
            name=self.name(player),
            kind="program" if entry.bot else "human",
            status=entry.status,
            ms=entry.ms,
            seq=entry.seq,
            runs=entry.runs,
            headway=entry.headway,
            code=entry.code if with_code else None,
        )
