"""What is stored of a room. The field names are a stored format: rename none without a migration."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ..game import shuffle
from ..game.board import Board, UndoRule
from ..game.layout import Layout
from .kinds import KINDS, Policy, RoomKind
from .log import Log, played_by
from .names import told_apart

Suits = Literal[1, 2, 4]
Phase = Literal["lobby", "countdown", "racing", "finished"]
SeatKind = Literal["human", "program", "bot", "ghost"]
Status = Literal["waiting", "racing", "won", "stopped"]
Spectate = Literal["open", "blind"]
Ending = Literal["done", "time_limit", "grace", "absence", "early"]
Naming = Literal["seed", "kpatience", "layout"]

Logs = Mapping[str, Log]  # by player; a seat with no action yet may be missing
Names = Mapping[str, str]  # what each seat and each line of the tally is called, by its `player`

SUIT_COUNTS: tuple[Suits, ...] = (1, 2, 4)
MOST_SEATS = 32
TIME_LIMITS = {1: 900, 2: 1800, 4: 3600}


def default_grace(seats: int) -> int | None:
    return 120 if seats == 2 else None


class Record(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """Refuses a field that it does not know, which a rewrite would lose."""


class Rules(Struct, frozen=True, gc=False):
    suits: Suits = 1
    undo: UndoRule = "free"
    relaxed: bool = False
    face_up: bool = False
    countdown: int = 5
    time_limit: int = TIME_LIMITS[1]
    grace: int | None = None

    def board(self, layout: Layout) -> Board:
        return Board(layout, self.undo, self.relaxed, self.face_up)


def default_rules(suits: Suits, seats: int) -> Rules:
    return Rules(suits, time_limit=TIME_LIMITS[suits], grace=default_grace(seats))


class RoomDeal(Record, frozen=True):
    """Secret until the room's `public_at`. It has one of seed, KPatience number and cards."""

    seed: str | None = None
    kpatience: int | None = None
    cards: Layout | None = None
    named: Naming | None = None
    line: bytes | None = None  # a packed winning line
    face_up_line: bytes | None = None  # only where `line` does not also win with the cards face up

    def layout(self, suits: int) -> Layout:
        if self.seed is not None:
            return shuffle.shuffled(self.seed, suits)
        if self.kpatience is not None:
            return shuffle.kpatience(self.kpatience, suits)
        assert self.cards is not None
        return self.cards

    def solution(self, face_up: bool) -> bytes | None:
        return self.face_up_line if face_up and self.face_up_line else self.line

    @property
    def commitment(self) -> str | None:
        return None if self.seed is None else shuffle.commitment(self.seed)

    def __repr__(self) -> str:
        return "RoomDeal(secret)"


class Result(Record, frozen=True):
    place: int
    ms: int
    runs: int
    headway: int
    seq: int


class Source(Record, frozen=True):
    """A finished game in another room."""

    code: str
    player: str


class Seat(Record, frozen=True):
    player: str
    name: str | None = None  # only of a bot, or of a ghost whose player is unknown or gone; others are looked up
    kind: SeatKind = "human"
    ready: bool = False
    status: Status = "waiting"
    epoch: str = ""  # the client's instance and a text that is new for each join; only actions that carry it are stored
    via: str | None = None  # the process through which the player is connected
    since: int = 0  # when the player last came or went
    arrived: bool = False  # was connected at some moment of the race, and so got the board
    done_at: int | None = None
    result: Result | None = None
    source: Source | None = None  # the game that a ghost plays, which is not copied
    rating: int | None = None  # of a source's player, when the race was made
    written: int | None = None  # how many actions a bot's log has, while more are to come

    @property
    def scripted(self) -> bool:
        """Its log is written ahead of the clock, so it holds the future."""
        return self.kind in ("bot", "ghost")

    @property
    def person(self) -> str | None:
        """The player whose name it bears."""
        if self.name:
            return None
        return self.source.player if self.source else self.player


class Organiser(Record, frozen=True):
    """A host who takes no seat."""

    player: str
    caster_key: str
    epoch: str = ""
    via: str | None = None
    since: int = 0


class Owner(Record, frozen=True):
    """The round of an event at which a room is an attempt."""

    event: str
    season: int
    round: int
    together: bool  # all its attempts run on one clock
    ends_by: int  # the latest that the event ends; the room is kept as if it ended then


class Tallied(Record, frozen=True):
    player: str
    points: int


class Room(Record, frozen=True):
    code: str
    kind: RoomKind
    rules: Rules
    deal: RoomDeal
    seats: int
    spectate: Spectate
    series: str  # the code of the series' first room
    changed_at: int
    version: int = 0
    phase: Phase = "lobby"
    delay: int = 0
    public: bool = False
    host: str | None = None
    organiser: Organiser | None = None
    players: tuple[Seat, ...] = ()
    barred: tuple[str, ...] = ()
    opening_headway: int = 0
    start_by: int | None = None  # a lobby that has not started by then is gone
    starts_at: int | None = None
    ends_at: int | None = None  # for a racer who has been given nothing back; see `own_clock`
    placed_ms: int = 0  # wins up to this time have their places, and no later one is timed before it
    public_at: int | None = None  # when the deal becomes public: the end of the race, unless set beforehand
    ended: Ending | None = None
    round: int = 1
    next: str | None = None
    tally: tuple[Tallied, ...] = ()  # in the order in which its players first raced
    day: str | None = None  # of a daily
    owner: Owner | None = None
    reserved: tuple[str, ...] = ()  # players whose seats nobody else may take
    carried_off: bool = False  # its game was ended on the player's device, and counts in another room
    mended: int = 0  # how often a log has been cut, so that whoever holds a copy reads it anew

    @property
    def policy(self) -> Policy:
        return KINDS[self.kind]

    @property
    def organised(self) -> bool:
        """Whether the host is the organiser, and not a racer who stands in for one who is away."""
        return self.organiser is not None and self.organiser.player == self.host

    @property
    def started(self) -> bool:
        return self.phase in ("racing", "finished")

    @property
    def over_at(self) -> int | None:
        """From when nobody can add a game to it. A recording gets its opponent's after its own end."""
        if self.phase != "finished":
            return None
        return max(self.ends_at or 0, self.public_at or 0) if self.kind == "recorded" else self.ends_at

    def deal_is_public(self, now: int) -> bool:
        # The process that ended the race may have a clock that is a little ahead of the reader's.
        return self.public_at is not None and max(now, self.changed_at) >= self.public_at

    def layout(self) -> Layout:
        return self.deal.layout(self.rules.suits)

    def played_on_from(self, played: Log) -> int:
        """How many of a seat's actions were taken over from another game. With any, it is no game of its own."""
        return played_by(played, 0) if self.policy.plays_on else 0

    def seat(self, player: str) -> Seat | None:
        for seat in self.players:
            if seat.player == player:
                return seat
        return None

    @property
    def members(self) -> tuple[Seat | Organiser, ...]:
        return (*self.players, self.organiser) if self.organiser else self.players

    @property
    def people(self) -> set[str]:
        """The players whose names it shows."""
        earlier = {line.player for line in self.tally} - {seat.player for seat in self.players}
        return earlier | {seat.person for seat in self.players if seat.person}

    def names(self, of_people: Mapping[str, str]) -> Names:
        """Of two who look alike, the one who came later is numbered, so a number stays the same through a series."""
        plain = {}
        for player in [line.player for line in self.tally] + [seat.player for seat in self.players]:
            seat = self.seat(player) or Seat(player)
            plain[player] = seat.name or of_people[seat.person or player]
        return dict(zip(plain, told_apart(plain.values()), strict=True))

    @property
    def awaited(self) -> set[str]:
        """The players who still have a game to play here, and an organiser until the race ends."""
        racers = {seat.player for seat in self.players if seat.status in ("waiting", "racing") and not seat.scripted}
        return racers | {self.organiser.player} if self.organiser and self.phase != "finished" else racers

    def member(self, player: str) -> Seat | Organiser | None:
        return self.organiser if self.organiser and self.organiser.player == player else self.seat(player)

    def with_member(self, player: str, **changes: Any) -> "Room":
        if self.organiser and self.organiser.player == player:
            return replace(self, organiser=replace(self.organiser, **changes))
        players = tuple(replace(seat, **changes) if seat.player == player else seat for seat in self.players)
        return replace(self, players=players)

    def without(self, player: str) -> "Room":
        return replace(self, players=tuple(seat for seat in self.players if seat.player != player))


class Player(Record, frozen=True):
    """Who asks."""

    id: str
    name: str
    bot: bool = False
