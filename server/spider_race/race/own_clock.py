"""A racer's own clock, which stands still while a card that they have not seen is on its way to them.

Every `ms` in a log is on it. So is a room's `ends_at`, which each racer reaches later by their credit.
"""

from ..game.board import FACE_DOWN_AT_START
from ..game.layout import DEALS
from . import log
from .room import Logs, Room, Seat

MOST_FOR_A_WAIT = 300
MOST_CREDIT = MOST_FOR_A_WAIT * (1 + FACE_DOWN_AT_START + DEALS)


def given_back(round_trip: int, waited: int) -> int:
    """For one wait, rounded down to what a log can hold."""
    least = max(0, min(round_trip, MOST_FOR_A_WAIT, waited))
    return least - least % log.CREDIT_STEP


def behind(seat: Seat, logs: Logs) -> int:
    """How far a seat's clock is behind the server's. A ghost waits for nothing: it plays at its own clock's times."""
    return 0 if seat.scripted else log.credit(logs.get(seat.player, b""))


def runs_out_at(room: Room, credit: int) -> int:
    """When a racer with this credit is out of time. It never lets them play on a deal that has become public."""
    assert room.ends_at is not None
    latest = room.ends_at + credit
    return latest if room.public_at is None else min(latest, max(room.ends_at, room.public_at))


def done_ms(room: Room, seat: Seat, logs: Logs) -> int | None:
    """When the racer won or stopped."""
    assert room.starts_at is not None
    return None if seat.done_at is None else max(0, seat.done_at - room.starts_at - behind(seat, logs))


def all_past_at(room: Room, logs: Logs, ms: int) -> int:
    """When the clock of everyone who is still racing has reached `ms`.

    A wait under way is not in the log yet, and is taken to be as long as that racer's longest.
    """
    assert room.starts_at is not None
    racing = (seat for seat in room.players if seat.status == "racing" and not seat.scripted)
    credits = (log.credits(logs.get(seat.player, b"")) for seat in racing)
    return room.starts_at + ms + max((sum(each) + max(each) for each in credits if each), default=0)
