"""What waits in the operator's queue. The field names are a stored format."""

import hashlib
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from .evidence import Sign, weight

KEPT_MS = 30 * 86_400_000
MOST_CASES = 500
MOST_REPORTS = 10  # of one case
PLAYERS_SHARE, NETWORKS_SHARE = 10, 50  # of the cases that wait
LONGEST_NOTE = 200


class Report(Struct, frozen=True, gc=False):
    by: str
    at: int
    note: str
    network: int | None = None  # 16 bits of a hash: enough to count a share by, too few to tell an address


class Case(Struct, frozen=True, omit_defaults=True):
    """About a player's name, their entry in a round, or their result in another race.

    One about an `event` or a `club` has no player, as the title and note outlast their host.
    """

    player: str
    opened_at: int
    name_digest: str | None = None  # tells whether the player still has the reported name, which is not copied
    round: str | None = None
    room: str | None = None
    flagged: bool = False
    signs: tuple[Sign, ...] = ()
    reports: tuple[Report, ...] = ()
    closed: bool = False
    event: str | None = None
    club: str | None = None

    @property
    def id(self) -> str:
        if self.event or self.club:
            return f"event:{self.event}" if self.event else f"club:{self.club}"
        return f"{self.player}:{self.round or self.room or 'name'}"

    @property
    def kept_until(self) -> int:
        return self.opened_at + KEPT_MS

    @property
    def urgency(self) -> tuple[int, int]:
        """A doubtful win that holds a place comes first. A flagged one holds none, and anyone can send reports."""
        if self.closed:
            return 0, 0
        return weight(self.signs), len(self.reports) + self.flagged


def name_digest(player: str, name: str) -> str:
    return hashlib.sha256(f"{player}:{name}".encode()).hexdigest()[:8]


def merged(stored: Case | None, news: Case) -> Case:
    """The same news twice changes nothing, so only a new reporter or a new name opens a closed case again."""
    if stored is None or stored.name_digest != news.name_digest:
        return news
    if not news.reports:
        return replace(stored, flagged=news.flagged, signs=stored.signs or news.signs)
    if news.reports[0].by in (report.by for report in stored.reports):
        return stored
    reports = (*stored.reports, *news.reports)[-MOST_REPORTS:]
    return replace(
        stored, reports=reports, closed=False, opened_at=news.opened_at if stored.closed else stored.opened_at
    )


def is_past_share(news: Case, waiting: Sequence[Case]) -> bool:
    """Joining a case that waits takes no more of the queue."""
    report = news.reports[0]
    own = sum(any(each.by == report.by for each in case.reports) for case in waiting)
    near = sum(any(each.network == report.network for each in case.reports) for case in waiting)
    return (own >= PLAYERS_SHARE or near >= NETWORKS_SHARE) and all(case.id != news.id for case in waiting)


def without_network(case: Case) -> Case | None:
    """None if nothing is left of it."""
    signs = tuple(sign for sign in case.signs if sign != "network")
    return _unless_empty(replace(case, signs=signs if weight(signs) else ()))


def without_reporter(case: Case, player: str) -> Case | None:
    """None if nothing is left of it."""
    return _unless_empty(replace(case, reports=tuple(report for report in case.reports if report.by != player)))


def _unless_empty(case: Case) -> Case | None:
    return case if case.reports or case.flagged or case.signs else None
