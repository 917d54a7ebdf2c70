"""A room and those in it. docs/protocol.schema.json explains the fields."""

from msgspec import Struct


class Rules(Struct, frozen=True):
    suits: int
    undo: str
    relaxed: bool
    face_up: bool
    countdown: int
    time_limit: int
    grace: int | None = None


class Racer(Struct, frozen=True):
    player: str
    name: str
    kind: str
    ready: bool
    online: bool
    status: str
    seq: int
    runs: int
    headway: int
    place: int | None = None
    ms: int | None = None
    end_at: int | None = None
    person: str | None = None  # in a rated match, the player whose game a ghost plays
    rating: int | None = None
    best: tuple[int, int, int] | None = None  # the runs, headway and ms that rank the racer
    credit: int = 0  # the ms by which the racer's own clock is behind the server's


class Points(Struct, frozen=True):
    player: str
    name: str
    points: int


class Policy(Struct, frozen=True):
    """What a room's kind allows."""

    hosted: bool = False
    rematch: bool = False
    shared_deal: bool = False


class Owner(Struct, frozen=True):
    """The round of an event at which a room is an attempt."""

    event: str
    season: int
    round: int


class Room(Struct, frozen=True):
    code: str
    version: int
    phase: str
    kind: str
    ranked: bool
    rules: Rules
    seats: int
    spectate: str
    players: tuple[Racer, ...]
    host: str | None = None
    commitment: str | None = None
    seed: str | None = None
    starts_at: int | None = None
    ends_at: int | None = None
    ended: str | None = None
    next: str | None = None
    day: str | None = None
    series: str = ""
    round: int = 1
    tally: tuple[Points, ...] = ()
    policy: Policy = Policy()
    owner: Owner | None = None
    called_off: bool = False

    @property
    def standings(self) -> list[Racer]:
        """Those whose place is decided, best first."""
        return sorted((racer for racer in self.players if racer.place), key=lambda racer: racer.place or 0)

    def racer(self, player: str) -> Racer | None:
        return next((racer for racer in self.players if racer.player == player), None)


class Progress(Struct, frozen=True):
    player: str
    seq: int
    runs: int
    headway: int
    stock: int
    best: tuple[int, int, int] | None = None
