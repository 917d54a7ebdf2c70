"""The daily deal: a day's deal, and an attempt at it."""

from msgspec.structs import replace

from ....race.room import Player, Room, RoomDeal, Rules
from ...rounds.rules import Round, run_out_at
from .days import Day


class Challenge(Round, frozen=True):
    """One day's round for one suit count."""

    date: str
    rules: Rules
    ends_at: int


def challenge(day: Day, rules: Rules, deal: RoomDeal) -> Challenge:
    return Challenge(deal, run_out_at(rules, day.ends_at), day.date, rules, day.ends_at)


def attempt(code: str, today: Challenge, player: Player, now: int) -> Room:
    return replace(today.attempt(code, "daily", today.rules, player, today.ends_at, now), day=today.date)


def percentile(place: int, total: int) -> int:
    """The share of the entries that are no better, rounded down: only first place has 100."""
    return 100 * (total - place + 1) // total
