"""Who meets whom in a quick match, and the room that they get."""

from collections.abc import Container, Iterable, Iterator, Sequence

from msgspec import Struct, field

from ....race import course, lobby, pace
from ....race.room import Logs, Player, Room, RoomDeal, Suits, default_rules
from .rating import Contender, Void

FIRST_GAP = 200  # rating points
GAP_PER_SECOND = 50
BOT_OFFER_MS = 15_000
NO_SHOW_MS = 30_000
HOUR_MS = 3_600_000
REPEAT_MS = 24 * HOUR_MS
MOST_MEETINGS = 3  # of the same two players within that time are rated


class Ticket(Struct, frozen=True, gc=False):
    """One player's wait. The field names are a stored format."""

    id: str
    player: str
    suits: Suits
    points: int
    program: bool
    since: int
    holder: str = field(name="desk")  # the process that has the player's connection
    code: str | None = None  # of the match, once paired


def fit_from(one: Ticket, other: Ticket) -> int:
    """The instant from which the two may meet: the gap that is allowed grows with the longer of their waits."""
    excess = abs(one.points - other.points) - FIRST_GAP
    return max(one.since, other.since, min(one.since, other.since) + 1000 * excess // GAP_PER_SECOND)


def pairs(
    tickets: Sequence[Ticket], now: int, apart: Container[tuple[str, str]] = ()
) -> Iterator[tuple[Ticket, Ticket]]:
    """Whoever has waited longest gets the nearest rating that fits. A program meets only a program.

    `apart` has the ids of two players who must not meet, in both orders.
    """
    waiting = sorted(tickets, key=lambda ticket: ticket.since)
    while waiting:
        first = waiting.pop(0)
        alike = (other for other in waiting if other.player != first.player and other.program == first.program)
        fitting = (
            other for other in alike if fit_from(first, other) <= now and (first.player, other.player) not in apart
        )
        if second := min(fitting, key=lambda other: abs(other.points - first.points), default=None):
            waiting.remove(second)
            yield first, second


def match_room(code: str, players: Sequence[Player], suits: Suits, deal: RoomDeal, now: int) -> Room:
    room = lobby.empty_room(code, "match", default_rules(suits, 2), deal, 2, now)
    for player in players:
        room = lobby.ready(lobby.add_seat(room, player, now), player.id, True, now)
    return room


def awaits(room: Room, player: str, now: int) -> bool:
    """Whether this is a match in which the player still has a game to play."""
    seat, expiry = room.seat(player), course.expires_at(room)
    return seat is not None and seat.status in ("waiting", "racing") and (expiry is None or now < expiry)


def call_off(room: Room, logs: Logs, now: int) -> Room:
    """Ends a match to which someone has not come, so that the other does not play on for nothing."""
    if room.phase == "racing" and not all(seat.arrived for seat in room.players):
        for seat in room.players:
            room = course.stop(room, seat.player, now)
    return room


def void(room: Room) -> Void | None:
    """What keeps a finished match from being rated, whoever won. Nobody can bring it about after seeing a card."""
    if not all(seat.arrived or seat.scripted for seat in room.players):
        return "no_show"
    if any(seat.kind == "program" for seat in room.players):
        return "program"
    return None


def is_repeat(meetings: Iterable[int], at: int) -> bool:
    """`meetings` are the instants at which the two players' rated matches began."""
    return sum(abs(began - at) < REPEAT_MS for began in meetings) >= MOST_MEETINGS


def contenders(room: Room, logs: Logs, banned: Container[str]) -> list[Contender]:
    found = []
    for seat in room.players:
        assert seat.person and seat.result
        hasty = pace.too_fast(logs.get(seat.player, b""))
        fault: Void | None = "too_fast" if hasty else "banned" if seat.person in banned else None
        found.append(Contender(seat.person, seat.result.place, fault))
    return found
