"""The names that a mirror shows. Each is looked up once, and again when its player is announced as changed."""

from ..race.room import Names, Room
from ..store import names
from ..store.store import Store


class HeldNames:
    __slots__ = ("_current", "_of_people", "_shown", "_unseen")

    def __init__(self) -> None:
        self._of_people: dict[str, str] = {}
        self._current: set[str] = set()  # the players who have not changed since their look-up began
        self._shown: Names | None = None
        self._unseen = False  # a look-up has found a new name, which the room's connections have yet to see

    async def look_up(self, store: Store, room: Room) -> None:
        """Asks Redis only for those that are missing or out of date."""
        if not (wanted := room.people - self._current):
            return
        self._current |= wanted  # before the read, so that a rename during it is not missed
        try:
            found = await names.shown(store, wanted, room.over_at)
        except BaseException:
            self._current -= wanted
            raise
        self._unseen |= any(self._of_people.get(player, name) != name for player, name in found.items())
        self._of_people |= found

    def outdate(self, player: str) -> bool:
        """False if no name of theirs is held."""
        held = player in self._current
        self._current.discard(player)
        return held

    def outdate_all(self) -> None:
        self._current.clear()

    def adopt(self, room: Room) -> bool:
        """Forgets those who have left the room, and says whether anyone in it has a new name."""
        for player in self._of_people.keys() - room.people:
            del self._of_people[player]
            self._current.discard(player)
        renamed, self._unseen, self._shown = self._unseen, False, None
        return renamed

    def shown(self, room: Room) -> Names:
        """For the room that was last adopted."""
        if self._shown is None:
            self._shown = room.names(self._of_people)
        return self._shown
