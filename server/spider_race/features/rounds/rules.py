"""A round's deal, an attempt at it, and the entry that the attempt earns. Pure."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import resources
from typing import Literal, TypeVar
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

from ...game.board import FULL_HEADWAY, RUNS_TO_WIN
from ...race import lobby, pace
from ...race.kinds import RoomKind
from ...race.room import Logs, Player, Record, Room, RoomDeal, Rules

_MS_BITS = 27  # a race lasts at most a day

Scores = Mapping[str, int]  # of those who played a round; lower is better
Standing = Literal["ranked", "bot", "flagged", "removed", "banned"]
Ruling = Literal["removed", "restored"]
Figure = TypeVar("Figure", int, tuple[bool, int, int])


class Round(Record, frozen=True):
    """One deal, which many play apart from each other. Its instants are stored, so no change of settings moves them."""

    deal: RoomDeal
    public_at: int

    def seed(self, now: int) -> str | None:
        return self.deal.seed if now >= self.public_at else None

    def attempt(self, code: str, kind: RoomKind, rules: Rules, player: Player, start_by: int, now: int) -> Room:
        """A lobby of one."""
        room = lobby.add_seat(lobby.empty_room(code, kind, rules, self.deal, 1, now), player, now)
        return replace(room, start_by=start_by, public_at=self.public_at)


def find_zone(name: str) -> ZoneInfo | None:
    """The time zone in which rounds turn, however its name was typed."""
    known = _zone_names().get("_".join(name.split()).lower())
    return ZoneInfo(known) if known else None


@cache
def _zone_names() -> dict[str, str]:
    """From the `tzdata` package's list: `available_timezones` opens every zone's file, which is slow."""
    return {name.lower(): name for name in resources.files("tzdata").joinpath("zones").read_text().split()}


def run_out_at(rules: Rules, start_by: int) -> int:
    """When the last attempt that could be started has run out."""
    return start_by + 1000 * (rules.countdown + rules.time_limit)


def score(runs: int, headway: int, ms: int) -> int:
    """Lower is better, in the order of a race's standings. It is below 2^38, so a double holds it exactly."""
    behind = (RUNS_TO_WIN - runs) * (FULL_HEADWAY + 1) + FULL_HEADWAY - headway
    return behind << _MS_BITS | ms


def reached(scored: int) -> tuple[int, int, int]:
    """The runs, headway and ms of a `score`."""
    behind, ms = divmod(scored, 1 << _MS_BITS)
    runs_left, headway_left = divmod(behind, FULL_HEADWAY + 1)
    return RUNS_TO_WIN - runs_left, FULL_HEADWAY - headway_left, ms


def places(figures: Iterable[Figure]) -> dict[Figure, int]:
    """The place that each figure earns. Lower is better, and equal ones share a place."""
    first: dict[Figure, int] = {}
    for place, figure in enumerate(sorted(figures), 1):
        first.setdefault(figure, place)
    return first


def halves(below: int, level: int) -> int:
    """Half points: for playing, for each who placed below, and for each tie. `level` counts the player too."""
    return 2 + 2 * below + level - 1


def round_halves(scores: Scores) -> dict[str, int]:
    order = sorted(scores.values())
    spans = {player: (bisect_left(order, score), bisect_right(order, score)) for player, score in scores.items()}
    return {player: halves(len(order) - end, end - start) for player, (start, end) in spans.items()}


class Entry(Struct, frozen=True, gc=False, array_like=True):
    """Stored as a list, as a day may hold a million: add fields at the end, with defaults."""

    code: str
    ms: int
    runs: int
    headway: int
    seq: int
    bot: bool = False
    too_fast: bool = False
    banned: bool = False
    verdict: Ruling | None = None  # the operator's or the host's, which overrules `too_fast`

    @property
    def status(self) -> Literal["won", "stopped"]:
        return "won" if self.runs == RUNS_TO_WIN else "stopped"

    @property
    def standing(self) -> Standing:
        if self.banned:
            return "banned"
        if self.verdict == "removed":
            return "removed"
        if self.bot:
            return "bot"
        return "flagged" if self.too_fast and self.verdict is None else "ranked"

    @property
    def score(self) -> int:
        return score(self.runs, self.headway, self.ms)


def entry(room: Room, logs: Logs) -> Entry:
    """Of a finished attempt."""
    (seat,) = room.players
    assert seat.result is not None
    result, too_fast = seat.result, pace.too_fast(logs.get(seat.player, b""))
    return Entry(room.code, result.ms, result.runs, result.headway, result.seq, seat.kind == "program", too_fast)
