"""A match at any hour: one player leaves a recording, and a second races it.

Each plays in a room of their own. In the end both rooms hold both games, the other's as a ghost.
"""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from ....race import course, lobby, log, pace
from ....race.notice import RESULT_KEPT_MS, Facts, Notice
from ....race.room import TIME_LIMITS, Logs, Player, Room, RoomDeal, Seat, Source, Suits, default_rules
from .matching import HOUR_MS
from .rating import Void

FIRST_GAP = 300  # rating points; bench/small_site.py compares other values
GAP_PER_HOUR = 50
SECRET_MS = 7 * 24 * HOUR_MS
MOST_WAITING = 5
UNBEATABLE_MS = 60_000
GHOST = "ghost"  # the id of the other's seat
TOPIC = "recording"  # the first part of the topic of a result's notice
START_MS = 7000  # by then a room that was asked for has begun, or never will: the countdown, and a margin


class Outcome(Struct, frozen=True, gc=False):
    """What came of a recording, for the one who made it."""

    void: Void | None
    result: Literal["won", "lost", "drawn"] | None = None
    opponent: str | None = None
    before: int | None = None
    after: int | None = None


class Playing(Struct, frozen=True, tag="playing"):
    """Its game is not known to be over."""


class Offered(Struct, frozen=True, tag="offered"):
    """Its game is over, and it waits for an opponent."""


class Taken(Struct, frozen=True, tag="taken"):
    """An opponent has been given it. It is offered again if their game never starts."""

    room: str
    at: int
    by: str  # the opponent


class CalledOff(Struct, frozen=True, tag="called_off"):
    """Nobody will race it. Its deal is yet to be made public, and the match to be settled as void."""

    void: Void


State = Playing | Offered | Taken | CalledOff


class Recording(Struct, frozen=True, gc=False):
    """The field names are a stored format."""

    code: str
    player: str
    suits: Suits
    points: int
    program: bool
    since: int
    state: State = Playing()

    @property
    def public_at(self) -> int:
        """At the latest."""
        return self.since + SECRET_MS

    @property
    def is_free(self) -> bool:
        return isinstance(self.state, Playing | Offered)


class Fit(Struct, frozen=True):
    """How far a rating may be from a recording's."""

    first_gap: int = FIRST_GAP
    gap_per_hour: int = GAP_PER_HOUR

    def gap(self, age_ms: int) -> int:
        return self.first_gap + self.gap_per_hour * max(0, age_ms) // HOUR_MS

    def choices(self, recordings: Iterable[Recording], player: Player, points: int, now: int) -> list[Recording]:
        """Those that the player may race, oldest first. There must be time for a whole game on a secret deal."""
        fitting = (
            each
            for each in recordings
            if each.player != player.id
            and each.program == player.bot
            and abs(each.points - points) <= self.gap(now - each.since)
            and now + START_MS + 1000 * TIME_LIMITS[each.suits] <= each.public_at
        )
        return sorted(fitting, key=lambda each: (each.state == Playing(), each.since))


def may_record(own: Iterable[Recording], suits: Suits) -> bool:
    return sum(each.suits == suits for each in own) < MOST_WAITING


def out_of_reach(game: log.Log) -> bool:
    """A win that no person could match, and that would only void someone else's game.

    The pace is not enough: a slow win could then be withdrawn by padding it with moves.
    """
    return pace.too_fast(game) and log.last_ms(game) < UNBEATABLE_MS


def first_room(recording: Recording, player: Player, deal: RoomDeal) -> Room:
    room = _counting_down(recording.code, player, recording.suits, deal, recording.since)
    return replace(room, public_at=recording.public_at)


def second_room(code: str, player: Player, first: Room, rating: int, now: int) -> Room:
    room = _counting_down(code, player, first.rules.suits, first.deal, now)
    return _with_ghost(room, first, rating)


def is_second(room: Room) -> bool:
    """A first room gets a ghost too, in the end, but never one with a rating to race against."""
    return any(seat.rating is not None for seat in room.players)


def _counting_down(code: str, player: Player, suits: Suits, deal: RoomDeal, now: int) -> Room:
    room = lobby.empty_room(code, "recorded", default_rules(suits, 1), deal, 1, now)
    return lobby.ready(lobby.add_seat(room, player, now), player.id, True, now)


def _with_ghost(room: Room, other: Room, rating: int | None) -> Room:
    own, theirs = room.players[0], other.players[0]
    ghost = Seat(
        GHOST,
        kind="ghost",
        ready=True,
        status="racing" if room.started else "waiting",
        source=Source(other.code, theirs.player),
        rating=rating,
    )
    return replace(room, seats=2, players=(own, ghost))


def completed(second: Room, second_logs: Logs, first: Room, logs: Logs, now: int) -> Room:
    """The first room, finished anew with the second game beside its own. Doing it twice changes nothing."""
    if first.seat(GHOST):
        return first
    assert first.starts_at is not None and first.ends_at is not None and first.public_at and second.public_at
    reopened = replace(
        _with_ghost(first, second, None),
        phase="racing",
        ends_at=first.starts_at + 1000 * first.rules.time_limit,
        public_at=min(first.public_at, second.public_at),
        tally=(),
    )
    games = {**logs, GHOST: second_logs.get(second.players[0].player, b"")}
    return course.advance(reopened, games, max(now, first.ends_at))


def made_public(room: Room, logs: Logs, now: int) -> Room:
    return room if room.deal_is_public(now) else replace(room, public_at=now)


def result_in(first: Room) -> Literal["won", "lost", "drawn"]:
    own, theirs = (seat.result.place for seat in first.players if seat.result)
    return "won" if own < theirs else "lost" if own > theirs else "drawn"


def notice(code: str, suits: int, outcome: Outcome, at: int) -> Notice:
    if outcome.result is None:
        text = "match.unraced"
    else:
        text = "match.racedUnrated" if outcome.void else f"match.raced.{outcome.result}"
    facts: Facts = {"code": code, "suits": suits, **asdict(outcome)}
    del facts["opponent"]
    return Notice("result", f"{TOPIC}:{code}", f"r/{code}", text, at, at + RESULT_KEPT_MS, facts, outcome.opponent)
