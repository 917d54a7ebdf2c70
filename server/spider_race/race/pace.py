"""The rule for a win that is faster than a person can play."""

from ..game.actions import Move
from . import log

# Sustained over a whole game, with cards to be read as they turn.
LEAST_MS_A_MOVE = 250


def too_fast(played: log.Log) -> bool:
    """Whether this is a win at more than four moves a second over the whole game.

    Undos are not counted, as a held key makes them, and nor is the finish, which the page plays at once.
    A burst is no sign: a link that stalls delivers one.
    """
    if not log.is_won(played):
        return False
    return log.last_ms(played) < (log.moves(played) - _finish(played)) * LEAST_MS_A_MOVE


def _finish(played: log.Log) -> int:
    """How many moves at the end each added just one link, with the stock empty."""
    seq = last = log.length(played)
    while seq > 1 and (before := log.at(played, seq - 1)).stock == 0:
        entry = log.at(played, seq)
        if not isinstance(entry.action, Move) or entry.headway != before.headway + 1:
            break
        seq -= 1
    return last - seq
