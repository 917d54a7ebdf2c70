"""How much of each game a room's racers have been told, and what they are told next."""

from . import log, standings
from .view import Progress


class Told:
    __slots__ = ("_best", "seqs")

    def __init__(self, seqs: dict[str, int]) -> None:
        self.seqs = seqs
        self._best: dict[str, standings.Best] = {}  # as far as has been told

    def news(self, player: str, played: log.Log, seq: int, most: int, opening_headway: int) -> list[Progress]:
        """The progress after each action up to `seq` that has not been told, or after the last `most` of them."""
        told = self.seqs.get(player, 0)
        if seq <= told:
            return []
        best = self._best.get(player) or standings.best(played[: told * log.SIZE], opening_headway)
        news = []
        while told < seq:
            ms, _, state, headway = log.ENTRY.unpack_from(played, told * log.SIZE)
            told, runs = told + 1, state >> 4
            if runs > best[0] or (runs == best[0] and headway > best[1]):
                best = runs, headway, ms & log.MS_MASK
            if seq - told < most:
                news.append(Progress(player, told, runs, headway, state & 15, best))
        self.seqs[player], self._best[player] = seq, best
        return news
