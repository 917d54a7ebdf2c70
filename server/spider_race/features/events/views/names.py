"""Entrants' names, and the host's own words."""

from collections.abc import Iterable

from msgspec import Struct

from ....race.names import told_apart
from ....store.store import Store
from ...rounds import Names
from ..rules.table import Table
from ..store.seasons import Seasons

_MOST_COMPARED = 200


class EntrantNames(Names):
    """Numbers the later of two entrants with one name. In a large event, it compares only those in one answer."""

    def __init__(self, store: Store, table: Table) -> None:
        super().__init__(store)
        self._table, self._shown = table, dict[str, str]()

    async def learn(self, ids: Iterable[str]) -> None:
        asked, table = set(ids), self._table
        await super().learn(asked)
        if (entrants := set(filter(table.row, asked))) <= self._shown.keys():
            return
        if len(table.rows) <= _MOST_COMPARED:
            entrants = {row.player for row in table.rows}
            await super().learn(entrants)
        in_order = sorted(entrants, key=table.numbers.__getitem__)
        self._shown = dict(zip(in_order, told_apart(map(super().name, in_order)), strict=True))

    def name(self, player: str) -> str:
        return self._shown.get(player) or super().name(player)


class HostsWords(Struct, frozen=True):
    """What a report of an event is about."""

    code: str
    title: str
    note: str
    host: str | None


async def hosts_words(store: Store, code: str) -> HostsWords | None:
    season = await Seasons(store).find(code)
    return HostsWords(code, season.event.title, season.event.note, season.event.host) if season else None
