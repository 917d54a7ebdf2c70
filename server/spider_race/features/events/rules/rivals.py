"""A finished attempt as a blind room would have shown it: progress, with no card and no move."""

from ....race import log

MOST_STEPS = 300

Step = tuple[int, int, int, int]  # ms, runs, headway, deals left


def steps(played: log.Log) -> list[Step]:
    """Where the progress changed. A long game is thinned evenly, and keeps its last step."""
    changes: list[Step] = []
    last = None
    for ms, _, state, headway in log.ENTRY.iter_unpack(played):
        if (state, headway) != last:
            last = state, headway
            changes.append((ms & log.MS_MASK, state >> 4, headway, state & 15))
    return changes[:: -(1 + len(changes) // MOST_STEPS)][::-1]
