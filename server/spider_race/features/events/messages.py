"""The messages of events. The HTTP routes answer with the same maps."""

from typing import Literal

from msgspec import Struct

from ...game.view import BoardView
from ...net.messages import Text
from ...race.room import Rules
from ..rounds import EntryView, Standing
from .rules.event import EventPhase
from .rules.plan import Start
from .rules.rivals import Step

Kind = Literal["human", "program"]
Ended = Literal["done", "host", "cancelled"]


class FollowEvent(Struct, tag="follow_event"):
    event: Text
    key: Text | None = None


class UnfollowEvent(Struct, tag="unfollow_event"):
    pass


class Enter(Struct, tag="enter"):
    event: Text


class Attempt(Struct, tag="attempt"):
    event: Text


class Withdraw(Struct, tag="withdraw"):
    event: Text


class RoundView(Struct, frozen=True, gc=False):
    round: int
    opens_at: int
    starts_at: int | None
    closes_at: int
    public_at: int
    commitment: str | None
    seed: str | None
    over: bool


class TableRow(Struct, frozen=True, gc=False):
    place: int
    player: str
    name: str
    kind: Kind
    points: float
    played: int
    out: int | None


class OwnResult(Struct, frozen=True, gc=False):
    standing: Standing
    status: Literal["won", "stopped"]
    ms: int
    seq: int
    runs: int
    headway: int
    code: str


class OwnPart(Struct, frozen=True, gc=False):
    entered: bool
    removed: bool
    withdrawn: bool
    place: int | None
    points: float
    played: int
    out: int | None
    can_play: bool
    attempt: Literal["begun", "done"] | None
    entry: OwnResult | None


class EventSummary(Struct, frozen=True, kw_only=True):
    code: str
    title: str
    season: int
    host: str | None
    host_name: str | None
    rules: Rules
    start: Start
    phase: EventPhase
    ended: Ended | None
    planned: int
    open: int | None
    opens_at: int
    next_at: int | None
    ends_at: int
    entrants: int
    placed: int
    final: int | None
    club: str | None
    me: OwnPart | None = None


class ListedEvent(EventSummary, frozen=True, kw_only=True):
    round: int
    closes_at: int | None


class EventView(EventSummary, frozen=True, kw_only=True, tag="event"):
    """For programs:

    - `ended` is `host` if the host ended it early.
    - `planned` is how many rounds were asked for, and `open` is the number of the one that can be played now.
    - `next_at` is when the next round opens, if that is known. `ends_at` is when the event ended, or will at the
      latest.
    - `placed` counts those who have played. `final` is the number of a knockout's last round, once that is known.
    - `admits` says whether a newcomer can enter.
    - `caster` says whether a caster link exists, and `casting` whether this connection is using it.
    - `rounds` are those that have opened. Their `closes_at` and `public_at` are the latest possible until they have
      come, and `over` means that the points are final.
    - `table` has the first 50 rows, or the page that was asked for. `out` is the round in which a player was cut.
    - `me` is your row. `can_play` means that a round is open to you, and that you have not finished it.
    """

    period: int
    timezone: str
    pause: int
    best_of: int | None
    cut: bool
    public: bool
    members: bool
    delay: int
    weekdays: list[int] | None
    programs: bool
    for_two: bool
    note: str
    admits: bool
    caster: bool
    rounds: list[RoundView]
    offset: int
    table: list[TableRow]
    casting: bool = False


class ScoredEntry(EntryView, frozen=True):
    points: float


class OwnScoredEntry(ScoredEntry, frozen=True):
    standing: Standing


class RoundPage(RoundView, frozen=True):
    total: int
    offset: int
    playing: int
    entries: list[ScoredEntry]
    me: OwnScoredEntry | None


class HistoryRow(TableRow, frozen=True):
    round_points: list[float | None]
    places: list[int | None]


class History(Struct, frozen=True):
    total: int
    offset: int
    table: list[HistoryRow]
    me: HistoryRow | None


class Rival(Struct, frozen=True):
    place: int
    player: str
    name: str
    kind: Kind
    status: Literal["won", "stopped"]
    ms: int
    steps: list[Step]


class Rivals(Struct, frozen=True):
    """For programs:

    - These are the three best finished attempts but your own. Each of their `steps` is `[ms, runs, headway, stock]`.
    """

    rivals: list[Rival]


class EventList(Struct, frozen=True):
    events: list[ListedEvent]


class LiveRow(Struct, frozen=True, gc=False):
    place: int
    player: str
    name: str
    kind: Kind
    status: Literal["racing", "won", "stopped"]
    runs: int
    headway: int
    ms: int


class LiveView(Struct, frozen=True, gc=False, tag="event_live"):
    """For programs:

    - This is the newest round's order. In a `together` round it ranks running attempts too.
    - `top` has the best 16, or 5 while you race.
    - With `cut`, `safe` is the last place that would stay in, and `line` has the three rows on each side of it.
    """

    event: str
    season: int
    round: int
    entrants: int
    total: int
    playing: int
    top: list[LiveRow]
    safe: int | None
    line: list[LiveRow]
    place: int | None = None


class OpenBoard(Struct, frozen=True):
    place: int
    name: str
    board: BoardView


class BoardsView(Struct, frozen=True, tag="event_boards"):
    event: str
    season: int
    round: int
    boards: list[OpenBoard]
