"""What the daily and events share: a round's secret deal, one attempt for each player, and a leaderboard of entries.

It declares nothing of its own, so `app.py` does not name it.
"""

from .claims import Claims
from .entries import Entries
from .followers import Followers
from .leaderboard import Leaderboard
from .naming import RoundName, daily_round, event_round, round_in_words, round_of
from .rules import Entry, Ruling, Standing
from .rulings import rule_on_entry
from .views import EntryView, Names, with_replay

__all__ = [
    "Claims",
    "Entries",
    "Entry",
    "EntryView",
    "Followers",
    "Leaderboard",
    "Names",
    "RoundName",
    "Ruling",
    "Standing",
    "daily_round",
    "event_round",
    "round_in_words",
    "round_of",
    "rule_on_entry",
    "with_replay",
]
