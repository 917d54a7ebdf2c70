"""The backups that a server makes of its private Redis unasked, in DATA/snapshots. Every call blocks."""

import logging
import shutil
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Self

from ...game.refusal import Refusal
from ...programs.places import default_data_dir
from ...settings import Settings
from . import backup, retention
from .folder import Folder
from .keeper import running_url
from .retention import SnapshotFile

logger = logging.getLogger(__name__)


def day_of(ms: int) -> date:
    return datetime.fromtimestamp(ms // 1000, UTC).date()


class Snapshots:
    """The workers of one server take turns by the folder's lock, so each snapshot is made once."""

    def __init__(self, data_dir: Path) -> None:
        self._folder = Folder(data_dir)
        self.path = self._folder.path / "snapshots"

    @classmethod
    def of(cls, url: str, settings: Settings) -> Self | None:
        """None unless the Redis at that URL is the private one."""
        data_dir = settings.data_dir or default_data_dir()
        return cls(data_dir) if not settings.redis_url and running_url(data_dir) == url else None

    def files(self) -> list[SnapshotFile]:
        """The oldest first."""
        return [file for path in sorted(self.path.glob("*.rdb")) if (file := SnapshotFile.named(path.name))]

    def take(self, url: str, file: SnapshotFile) -> Path:
        """Leaves an earlier one of the same day and reason as it is. Raises `Refusal` if none can be made."""
        with backup.explained("No snapshot was made"), self._folder.backing_up():
            for earlier in self.files():
                if (earlier.day, earlier.reason) == (file.day, file.reason):
                    return self.path / earlier.name
            self.path.mkdir(mode=0o700, exist_ok=True)  # it holds secret deals
            for draft in self.path.glob(f"{backup.DRAFTS}*"):  # left by a server that was killed
                shutil.rmtree(draft)
            backup.save(url, self._folder, self.path / file.name)
        logger.info("Saved a snapshot as %s", self.path / file.name)
        return self.path / file.name

    def see_to(self, url: str, today: date, dailies: int) -> None:
        """Makes the day's snapshot if it is missing, and removes those whose time is over."""
        with backup.explained("The snapshots could not be renamed"), self._folder.backing_up():
            for old, new in retention.renamed(self.files(), today).items():
                (self.path / old.name).replace(self.path / new.name)
        try:
            if dailies:
                self.take(url, SnapshotFile(today))
        finally:
            with backup.explained("Old snapshots could not be removed"), self._folder.backing_up():
                for file in retention.outdated(self.files(), today, dailies):
                    (self.path / file.name).unlink()

    def to_restore(self) -> Path | None:
        """The last snapshot before the clock ran ahead, now that it has come back."""
        return next((self.path / file.name for file in self.files() if file.reason == "to-restore"), None)

    def note_restored(self, source: Path) -> None:
        """So that the server stops asking for a restore that has been done."""
        for file in self.files():
            if file.reason == "to-restore" and source.samefile(self.path / file.name):
                source.replace(self.path / SnapshotFile(file.day, "restored", file.until).name)
                return


def before_upgrade(url: str, settings: Settings, today: date) -> None:
    """Saves the private Redis, to be kept for a month. It is the only way back, so a failure stops the upgrade."""
    if not settings.snapshots or (snapshots := Snapshots.of(url, settings)) is None:
        return
    try:
        snapshots.take(url, SnapshotFile(today).set_aside("before-upgrade", today))
    except Refusal as refusal:
        advice = "The store was not upgraded. Put that right, or start with --snapshots 0 to upgrade without one."
        raise Refusal(refusal.code, f"{refusal.message.rstrip('.')}. {advice}") from refusal
