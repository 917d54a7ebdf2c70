"""Members' names. None is stored with a club, so a new one needs nothing here."""

from collections.abc import Iterable

from ...race.names import told_apart
from ...store.store import Store
from ..rounds import Names
from .rules.club import Club


class MemberNames(Names):
    """Numbers the later of two members with one name. Those who have left come after all who are there."""

    def __init__(self, store: Store, club: Club) -> None:
        super().__init__(store)
        self._members, self._shown = club.members, dict[str, str]()

    async def learn(self, ids: Iterable[str]) -> None:
        in_order = dict.fromkeys([*self._members, *sorted(ids)])
        await super().learn(in_order)
        welcome = list(filter(self.is_welcome, in_order))
        self._shown = dict(zip(welcome, told_apart(map(super().name, welcome)), strict=True))

    def name(self, player: str) -> str:
        return self._shown.get(player, "")
