"""The daily's messages. The HTTP routes answer with the same maps."""

from msgspec import UNSET, Struct, UnsetType

from ...game.actions import Action
from ...net.call import Limit, Offset
from ...net.messages import Text
from ...race.replay.document import Cards
from ...race.room import Phase, Rules, Suits
from ..rounds import EntryView, Standing
from .rules.days import Streak


class PlayDaily(Struct, tag="daily"):
    suits: Suits | UnsetType = UNSET


class AskStatus(Struct, tag="daily_status"):
    pass


class Which(Struct, frozen=True):
    suits: Suits | UnsetType = UNSET
    date: Text | None = None


class PageQuery(Which, frozen=True):
    offset: Offset = 0
    limit: Limit = 50
    bots: bool = False


class PlayersPageQuery(PageQuery, frozen=True):
    player: str = ""


class AskBoard(PageQuery, frozen=True, tag="daily_board"):
    follow: bool = False


class Unfollow(Struct, tag="daily_unfollow"):
    pass


class ArchiveQuery(Struct, frozen=True):
    suits: Suits | UnsetType = UNSET
    before: Text | None = None
    limit: Limit = 30


class OwnEntry(EntryView, frozen=True):
    standing: Standing
    percentile: int | None


class LeaderboardView(Struct, frozen=True, tag="daily_board"):
    """For programs:

    - `me` is your entry, and `around` the seven entries around it.
    - `me.percentile` is the share of ranked entries that are no better than yours, rounded down.
    - An entry's `code` is the attempt's room, while its replay can be had.
    - `commitment` and `rules` are null if the day has no deal at that suit count.
    """

    date: str
    suits: Suits
    today: bool
    ends_at: int | None
    public_at: int | None
    commitment: str | None
    seed: str | None
    total: int
    offset: int
    entries: list[EntryView]
    bots: int
    suit_counts: tuple[Suits, ...]  # that day's
    rules: Rules | None
    me: OwnEntry | None = None
    around: list[EntryView] = []


class AttemptView(Struct, frozen=True):
    date: str
    suits: int
    code: str
    phase: Phase


class StatusView(Struct, frozen=True, tag="daily_status"):
    date: str
    ends_at: int
    timezone: str
    now: int
    suit_counts: tuple[Suits, ...]
    past_suit_counts: list[Suits]  # the others that have days in the archive
    streak: Streak | None = None
    attempts: list[AttemptView] = []


class MonthQuery(Struct, frozen=True):
    month: Text | None = None


class PlayedDeal(Struct, frozen=True):
    date: str
    suits: int
    won: bool


class PlayedMonth(Struct, frozen=True):
    month: str
    played: list[PlayedDeal]


class PastDay(Struct, frozen=True):
    date: str
    public_at: int
    commitment: str | None
    seed: str | None
    total: int
    first: EntryView | None


class PastDays(Struct, frozen=True):
    suits: int
    days: list[PastDay]
    next: str | None


class PastDeal(Struct, frozen=True):
    date: str
    suits: int
    rules: Rules
    seed: str
    commitment: str | None
    layout: Cards
    solution: list[Action]
