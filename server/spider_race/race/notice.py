"""A notice tells one player of one thing that they can act on, or have waited for. The field names are stored."""

from typing import Literal

from msgspec import field

from .room import Record

NoticeKind = Literal["invitation", "round", "closing", "starting", "result", "daily"]
Facts = dict[str, str | int | bool | None]

RESULT_KEPT_MS = 90 * 86_400_000


class Notice(Record, frozen=True):
    """A player has one notice on each topic: the one with the latest `at`.

    `at` is when its cause happened, not when it was told, so work that runs twice makes the same notice twice, and
    the second changes nothing. No name or title is stored in it: see `player`, and `notices` in `live/hooks.py`.
    A page counts down to the fact `closes_at` or `starts_at`, and with `urgent` it opens a dialog.
    """

    kind: NoticeKind
    topic: str  # such as `event:ABCD2345`
    path: str  # of the page that it leads to, such as `e/ABCD2345`
    text: str  # the key in the catalogues under which its `title` and `body` stand
    at: int
    until: int  # when it goes by itself
    facts: Facts = field(default_factory=dict)  # fill the texts
    player: str | None = None  # whom it is about; the texts get their `name`
