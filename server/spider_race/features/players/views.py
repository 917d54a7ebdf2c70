"""What the routes say of a player. These are maps, since other features add to a profile and to an export."""

from typing import Literal, NotRequired, TypedDict

from msgspec import Struct

from ...race.kinds import RoomKind
from ...race.replay.document import TimedAction
from .statistics import Statistics

ReplayState = Literal["ready", "later", "private", "gone"]


class Rated(Struct):
    place: int
    rating: int
    provisional: bool
    matches: int
    wins: int


class RatingStep(Struct):
    suits: int
    at: int
    before: int | None
    after: int | None


class Record(TypedDict):
    suits: int
    races: int
    wins: int
    best_ms: int | None
    recent: Statistics
    rated: NotRequired[Rated | None]


class Profile(TypedDict):
    player: str
    name: str
    bot: bool
    created_at: int
    records: list[Record]
    streak: NotRequired[dict[Literal["current", "best"], int]]
    rating_history: NotRequired[list[RatingStep]]


class OwnProfile(Profile):
    devices: int


class Opponent(Struct):
    player: str
    name: str


class RaceLine(Struct):
    code: str | None
    kind: RoomKind
    suits: int
    ended_at: int
    racers: int
    place: int
    won: bool
    ms: int
    runs: int
    headway: int
    seq: int
    timed: bool
    opponent: Opponent | None
    void: str | None
    before: int | None
    after: int | None
    replay: ReplayState
    replay_at: int | None


class RacePage(Struct):
    total: int
    offset: int
    races: list[RaceLine]


class ExportedRace(RaceLine):
    actions: list[TimedAction] | None


class TokenAge(Struct):
    since: int


class Export(Profile):
    """Each feature adds what it keeps of the player, under keys of its own."""

    format: str
    exported_at: int
    seen_at: int  # their last visit, to within a day
    tokens: list[TokenAge]
    races: list[ExportedRace]
