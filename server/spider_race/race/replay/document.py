"""The shape of a replay. A field that may be `UNSET` is always written, and checked only where a file has it."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from ...game.actions import Action, Deal, Move, Restart, Undo
from ...game.shuffle import LAST_KPATIENCE
from ..kinds import RoomKind
from ..room import MOST_SEATS, Ending, Naming, Rules, SeatKind

FORMAT = 1

Count = Annotated[int, Meta(ge=0, le=2**53)]
Text = Annotated[str, Meta(max_length=256)]


class TimedMove(Move, frozen=True, tag="move"):
    ms: Count


class TimedDeal(Deal, frozen=True, tag="deal"):
    ms: Count


class TimedUndo(Undo, frozen=True, tag="undo"):
    ms: Count


class TimedRestart(Restart, frozen=True, tag="restart"):
    ms: Count


TimedAction = TimedMove | TimedDeal | TimedUndo | TimedRestart


def timed(action: Action, ms: int) -> TimedAction:
    if isinstance(action, Move):
        return TimedMove(action.source, action.target, action.count, ms)
    return (
        TimedDeal(ms) if isinstance(action, Deal) else TimedUndo(ms) if isinstance(action, Undo) else TimedRestart(ms)
    )


class Cards(Struct):
    columns: list[list[str]]
    stock: list[list[str]]


class Game(Struct, kw_only=True):
    """One racer's part. `runs` and `headway` are the best reached, and `ms` says when."""

    player: Text
    name: Text
    kind: SeatKind = "human"
    status: Literal["won", "stopped"]
    place: Count
    ms: Count
    seq: Count | UnsetType = UNSET
    runs: Count | UnsetType = UNSET
    headway: Count | UnsetType = UNSET
    done_ms: Count | UnsetType | None = UNSET  # when they won or stopped; None if the end cut them off
    credit: Count = 0  # the ms given back for waits, which every `ms` leaves out
    actions: list[TimedAction]


class Replay(Struct, kw_only=True):
    format: int
    code: Text
    kind: RoomKind = "friendly"
    rules: Rules
    named: Naming | UnsetType | None = UNSET
    seed: Text | None
    commitment: Text | None
    kpatience: Annotated[int, Meta(ge=1, le=LAST_KPATIENCE)] | None = None
    starts_at: Count | UnsetType = UNSET
    ends_at: Count | UnsetType = UNSET
    ended: Ending | UnsetType = UNSET
    layout: Cards
    solution: list[Action] | None
    players: Annotated[list[Game], Meta(min_length=1, max_length=MOST_SEATS)]
    checksums: str | None = None
