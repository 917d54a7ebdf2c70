"""Which snapshots are kept, and for how long. Pure. A snapshot's file name says all that is known of it."""

import contextlib
import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Literal, cast, get_args

GAP = timedelta(days=2)  # a longer time without a server may be the work of a wrong clock
MONTH = timedelta(days=31)
_DAY = timedelta(days=1)

Reason = Literal[
    "before-upgrade",
    "before-gap",
    "to-restore",  # it was made before a gap, and the clock has since come back
    "restored",
    "ahead",  # its day has not come: the clock was wrong then, or is wrong now
]
_NAME = re.compile(rf"([\d-]{{10}})(?:-({'|'.join(get_args(Reason))})-until-([\d-]{{10}}))?\.rdb")


@dataclass(frozen=True)
class SnapshotFile:
    """A daily one has only its day. One that is set aside has a reason, and the last day on which it is kept."""

    day: date
    reason: Reason | None = None
    until: date | None = None

    @property
    def name(self) -> str:
        return f"{self.day}-{self.reason}-until-{self.until}.rdb" if self.reason else f"{self.day}.rdb"

    @classmethod
    def named(cls, name: str) -> "SnapshotFile | None":
        """None for a file that the operator has put there."""
        with contextlib.suppress(ValueError):
            if found := _NAME.fullmatch(name):
                day, reason, until = found.groups()
                return cls(date.fromisoformat(day), cast(Reason, reason), date.fromisoformat(until) if until else None)
        return None

    def set_aside(self, reason: Reason, today: date) -> "SnapshotFile":
        return replace(self, reason=reason, until=today + MONTH)


def renamed(files: Collection[SnapshotFile], today: date) -> dict[SnapshotFile, SnapshotFile]:
    """Sets aside the last snapshot before a gap, and those that a clock which has gone back leaves in the future."""
    changes = {}
    for file in files:
        if file.until is None and file.day > today + _DAY:
            changes[file] = file.set_aside("ahead", today)
        elif file.reason and file.until and file.until > today + MONTH + _DAY:
            came_back = file.reason == "before-gap" and file.day <= today
            changes[file] = file.set_aside("to-restore" if came_back else file.reason, today)
    past = [file for file in files if file.day <= today and file.reason in (None, "before-gap")]
    last = max(past, key=lambda file: (file.day, file.reason is not None), default=None)
    if last and last.reason is None and today - last.day > GAP:
        changes[last] = last.set_aside("before-gap", today)
    return changes


def outdated(files: Collection[SnapshotFile], today: date, dailies: int) -> list[SnapshotFile]:
    newest_first = sorted((file for file in files if file.reason is None), key=lambda file: file.day, reverse=True)
    # On the day after a gap the clock may be wrong, so only the day before the gap can say that a month is over.
    before_gap = [file.day for file in files if file.reason == "before-gap" and file.until == today + MONTH]
    trusted = min([today, *before_gap])
    return newest_first[dailies:] + [file for file in files if file.until and file.until < trusted]
