"""A club as its members see it."""

from msgspec import Struct

from ...race.room import Suits
from ..daily import days
from ..events import ListedEvent
from ..rounds import EntryView


class MemberView(Struct, frozen=True, gc=False):
    player: str
    name: str
    host: bool
    online: bool


class OpenLobby(Struct, frozen=True):
    code: str
    player: str
    name: str
    suits: Suits
    free: int  # seats


class MonthRow(Struct, frozen=True, gc=False):
    place: int
    player: str
    name: str
    points: float
    played: int


class Winners(Struct, frozen=True):
    month: str
    suits: int
    winners: list[MonthRow]


class ClubView(Struct, frozen=True):
    code: str
    name: str
    note: str
    invite: str
    members: list[MemberView]
    events: list[ListedEvent]
    lobbies: list[OpenLobby]
    streak: days.Streak
    suits: int  # the count that most members have played of late
    past: list[Winners]


class Invitation(Struct, frozen=True):
    """What whoever holds the invite may know before joining."""

    code: str
    name: str
    members: int
    member: bool  # the asker is one


class DayEntry(EntryView, frozen=True):
    points: float
    counts: bool  # in the month: not if it was played before joining


class ClubDay(Struct, frozen=True):
    date: str
    suits: int
    entries: list[DayEntry]


class ClubMonth(Struct, frozen=True):
    month: str
    suits: int
    final: bool
    table: list[MonthRow]


class OwnClub(Struct, frozen=True):
    code: str
    name: str
    members: int
    host: bool
    streak: days.Streak
    suits: int
    played: int  # how many members are on that day's table
    place: int | None  # the asker's on it


class OwnClubs(Struct, frozen=True):
    clubs: list[OwnClub]
