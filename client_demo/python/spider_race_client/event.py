"""An event and its table. docs/protocol.schema.json explains the fields."""

from msgspec import Struct

from .room import Rules


class Round(Struct, frozen=True):
    round: int
    opens_at: int
    closes_at: int
    public_at: int
    commitment: str | None
    seed: str | None
    over: bool


class Entrant(Struct, frozen=True):
    place: int
    player: str
    name: str
    kind: str
    points: float
    played: int
    out: int | None


class Part(Struct, frozen=True):
    """Your own part in an event."""

    entered: bool
    removed: bool
    place: int | None
    points: float
    played: int
    out: int | None
    can_play: bool


class Event(Struct, frozen=True):
    code: str
    title: str
    season: int
    host: str | None
    rules: Rules
    start: str
    phase: str
    open: int | None
    next_at: int | None
    entrants: int
    rounds: tuple[Round, ...]
    table: tuple[Entrant, ...]  # the first 50
    me: Part
    note: str = ""
    programs: bool = True  # whether a program may enter
