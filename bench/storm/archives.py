"""The archive of a storm: its faults, and what it must hold at the end."""

import contextlib
import os
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from bench.storm.audit import Stored
from bench.storm.minio import BUCKET, Minio
from spider_race.store import processes
from spider_race.store.archive.places import open_place
from spider_race.store.archive.stubs import Stubs
from spider_race.store.store import Store

KINDS = ("folder", "s3")

# Each lasts for as long as its block.
Outage = Callable[[], contextlib.AbstractContextManager[object]]


@dataclass(frozen=True)
class Archive:
    url: str
    outages: dict[str, Outage]

    @property
    def flags(self) -> list[str]:
        """So soon that races are moved while their racers come and go, and while their results are settled."""
        return ["--archive", self.url, "--archive-after", "1"]

    async def problems(self, store: Store, stored: Stored) -> list[str]:
        now, files, found = await processes.read_clock(store), Counter(name[:8] for name in files_in(self.url)), []
        for code, (room, _) in stored.rooms.items():
            if room.phase == "finished" and room.deal_is_public(now):
                if not await Stubs(store).filed(code):
                    found.append(f"{code}: it has not been archived")
                elif not files[code]:
                    found.append(f"{code}: the archive has no file of it")
            elif files[code]:
                found.append(f"{code}: it is in the archive while its deal is secret")
        return found


def files_in(url: str) -> dict[str, str]:
    """The paths of the races' files, by name. Drafts are left out."""
    place, paths = open_place(url), [""]
    for _ in ("site", "day", "letters", "file"):
        paths = [f"{path}/{name}".lstrip("/") for path in paths for name in place.names(path) if "README" not in name]
    return {path.rpartition("/")[2]: path for path in paths if not path.endswith("draft")}


@contextlib.contextmanager
def started(kind: str) -> Iterator[Archive]:
    with tempfile.TemporaryDirectory() as name:
        if kind == "folder":
            (folder := Path(name, "archive")).mkdir()
            (link := Path(name, "mounted")).symlink_to(folder)
            yield Archive(link.as_uri(), {"archive away": lambda: _unmounted(link)})
            return
        with Minio(Path(name)) as minio, mock.patch.dict(os.environ, minio.environment):
            outages: dict[str, Outage] = {"archive killed": minio.killed, "archive frozen": minio.frozen}
            yield Archive(f"s3://{BUCKET}/storm", outages)


@contextlib.contextmanager
def _unmounted(link: Path) -> Iterator[None]:
    def point(target: Path) -> None:
        (new := link.with_name("new")).symlink_to(target)
        new.replace(link)

    folder = link.readlink()
    point(link.with_name("nothing"))
    try:
        yield
    finally:
        point(folder)
