"""The facts about a result, and which of them are unusual. Nothing here says that anyone has cheated."""

import contextlib
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low
from typing import Literal

from msgspec import Struct

from ....game.board import Board
from ....game.layout import COLUMNS, DEALS
from ....game.refusal import Refusal
from ....race import log

PAUSE_MS = 5000
QUICK_MS_A_MOVE = 600
FEW_ON_A_NETWORK = 4  # a household. In a school, someone has always played before you.
A_CLASS = 10  # when so many have come from a network, its first few were no household either
LEAST_FIELD = 5

Sign = Literal["browser", "network", "direct", "quick"]

_WEIGHTS: dict[Sign, int] = {"browser": 3, "network": 2, "direct": 2, "quick": 2}


class Play(Struct, frozen=True):
    actions: int
    ms_a_move: int
    undos: int  # restarts too
    pauses: int
    longest_pause_ms: int


class Field(Struct, frozen=True):
    """The medians of a sample of the round's other results."""

    size: int
    wins_only: bool
    median: Play


class Earlier(Struct, frozen=True):
    """Another player's attempt at the same deal, which began no later."""

    same: Literal["browser", "network"]
    turned: int  # by the time that the result's own attempt ended
    before_ms: int
    code: str | None = None  # these are gone with a deleted player
    player: str | None = None
    name: str | None = None
    status: str | None = None


class Company(Struct, frozen=True):
    on_network: int  # attempts at this deal, the result's own included
    has_browser: bool  # a program sends no mark of one
    earlier: list[Earlier]  # the same browser first, and then by cards turned


class Evidence(Struct, frozen=True):
    won: bool
    play: Play
    field: Field | None
    solver_actions: int | None
    player_age_ms: int | None  # when the attempt began
    hidden_cards: int
    company: Company | None  # None once the marks have expired


def measure(played: log.Log) -> Play:
    times = [0, *(entry[0] & log.MS_MASK for entry in log.ENTRY.iter_unpack(played))]
    gaps = [later - sooner for sooner, later in pairwise(times)]
    return Play(
        actions=len(gaps),
        ms_a_move=log.last_ms(played) // max(1, log.moves(played)),
        undos=log.undos(played),
        pauses=sum(gap >= PAUSE_MS for gap in gaps),
        longest_pause_ms=max(gaps, default=0),
    )


def field(wins: Sequence[Play], stops: Sequence[Play]) -> Field | None:
    """Wins are best compared with wins, where there are enough."""
    plays = wins if len(wins) >= LEAST_FIELD else [*wins, *stops]
    if not plays:
        return None
    medians = (median_low(getattr(play, name) for play in plays) for name in Play.__struct_fields__)
    return Field(len(plays), len(plays) == len(wins), Play(*medians))


class Sight:
    """The hidden cards that a game has shown. An undo hides a card again, but it has been seen."""

    def __init__(self, board: Board) -> None:
        self._board, self._down, self._stock = board, bytes(board.down), DEALS
        self.hidden = self._unseen()

    def _unseen(self) -> int:
        return sum(self._down) + COLUMNS * self._stock

    @property
    def turned(self) -> int:
        return self.hidden - self._unseen()

    def follow(self, played: log.Log) -> None:
        """Takes the next part of the log."""
        with contextlib.suppress(Refusal):  # a damaged log has shown what its sound part did
            for entry in log.entries(played):
                self._board.play(entry.action)
                self._down, self._stock = bytes(map(min, self._down, self._board.down)), min(self._stock, entry.stock)


def signs(evidence: Evidence) -> list[Sign]:
    """What is unusual about a win."""
    if not evidence.won:
        return []
    play, others, solver = evidence.play, evidence.field, evidence.solver_actions
    found: list[Sign] = []
    if company := evidence.company:
        saw_much = {each.same for each in company.earlier if 2 * each.turned >= evidence.hidden_cards}
        if "browser" in saw_much:
            found.append("browser")
        elif saw_much and company.on_network <= FEW_ON_A_NETWORK:
            found.append("network")
    if solver and play.undos <= 2 and play.actions <= 1.25 * solver:
        found.append("direct")
    outruns = others and others.size >= LEAST_FIELD and 3 * play.ms_a_move < others.median.ms_a_move
    if outruns or play.ms_a_move < QUICK_MS_A_MOVE:
        found.append("quick")
    return found


def weight(found: Sequence[Sign]) -> int:
    """Nothing for one sign alone: good players are quick, and families share a browser."""
    return sum(_WEIGHTS[sign] for sign in found) if len(found) > 1 else 0
