"""Which days count for a member, and the month's table that they add up to."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

# A member's card has a letter for each day of a month. A day's first letter stays, so the day counts at most once.
BLANK, COUNTS, BEFORE_JOINING = ".", "x", "o"
EMPTY_CARD = BLANK * 31

Cards = Mapping[str, str]  # by player


class Total(NamedTuple):
    player: str
    halves: int  # of points
    played: int


def month_of(date: str) -> str:
    return date[:7]


def marked(card: str, date: str, letter: str) -> str:
    at = int(date[8:]) - 1
    return card[:at] + letter + card[at + 1 :] if card[at] == BLANK else card


def letters(cards: Cards, date: str) -> dict[str, str]:
    """Of those who have a part in that day."""
    at = int(date[8:]) - 1
    return {player: card[at] for player, card in cards.items() if card[at] != BLANK}


def totals(days: Iterable[Mapping[str, int]]) -> list[Total]:
    """From the halves that count on each day. The best comes first."""
    halves, played = Counter[str](), Counter[str]()
    for day in days:
        halves.update(day)
        played.update(day.keys())
    return [
        Total(player, halves[player], played[player]) for player in sorted(halves, key=lambda it: (-halves[it], it))
    ]
