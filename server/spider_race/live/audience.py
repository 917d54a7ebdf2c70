"""The spectators of one room on this process."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from ..race.view import Progress, RoomView
from .peer import Visit, broadcast

if TYPE_CHECKING:
    from .mirror import Mirror


class Caster(Struct, tag="caster"):
    code: str
    key: str


class Audience:
    def __init__(self, mirror: "Mirror") -> None:
        self._mirror = mirror
        self._visits: set[Visit] = set()

    def __len__(self) -> int:
        return len(self._visits)

    def __iter__(self) -> Iterator[Visit]:
        return iter(self._visits)

    def add(self, visit: Visit) -> None:
        """The visitor has just been sent the room."""
        self._visits.add(visit)
        room = self._mirror.room
        if room and room.organiser and room.organiser.player == visit.player:
            visit.peer.send(Caster(room.code, room.organiser.caster_key))

    def remove(self, visit: Visit) -> None:
        self._visits.discard(visit)

    def room_changed(self, view: RoomView, anew: bool) -> None:
        """Also called when the deal becomes public. With `anew`, the logs may have become shorter."""
        broadcast(self._visits, view)

    def progressed(self, news: Progress) -> None:
        broadcast(self._visits, news)
