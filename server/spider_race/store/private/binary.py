"""Finds a Redis or Valkey program that will do, and fetches one when the machine has none."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct

from spider_race.game.refusal import Refusal
from spider_race.programs import download
from spider_race.programs.fetching import fetch
from spider_race.programs.places import cache_dir

Make = Literal["redis", "valkey"]

# Valkey first: it is the smaller download, and its licence is BSD.
_SPECS: dict[Make, str] = {"valkey": "valkey-server >=8,<10", "redis": "redis-server >=7.2,<9"}
_ADVICE = (
    "Install Redis 7+ or Valkey (`apt install redis-server`, `dnf install valkey`, `brew install valkey`), "
    "or name a running one with --redis-url."
)


class Binary(Struct, frozen=True):
    """Stored in the data folder, as the program that last wrote it."""

    path: str
    make: Make
    version: tuple[int, int]

    def __str__(self) -> str:
        return f"{self.make.title()} {self.version[0]}.{self.version[1]}"

    def reads(self, writer: "Binary") -> bool:
        if self.make == writer.make:
            return self.version >= writer.version
        # The two shared a file format until Redis 7.4 and Valkey 9.
        shared = writer.version < ((7, 4) if writer.make == "redis" else (9, 0))
        return shared and self.version >= (7, 2)


def find_redis() -> Path:
    """Redis 7+ or Valkey: the one on PATH, else conda-forge's, which is fetched once."""
    return Path(choose(None).path)


def choose(writer: Binary | None, needs: str = "") -> Binary:
    """A program that can read what `writer` wrote. `needs` says that there is none, if it is not for a data folder."""
    refuse_windows()
    for path in _installed(writer):
        found = identify(path)
        if found and (writer is None or found.reads(writer)):
            return found
    try:
        fetched = _fetch_any(writer)
    except Refusal as refusal:
        if writer is None:
            raise
        raise Refusal("no_redis", f"{needs or _needs(writer)} {refusal.message}") from None
    if writer and not fetched.reads(writer):
        raise Refusal("no_redis", needs or _needs(writer))
    return fetched


def refuse_windows() -> None:
    if sys.platform == "win32":
        raise Refusal(
            "no_redis",
            "Redis is not built for Windows. Run Spider Race under WSL (`wsl --install`), "
            "or start Redis elsewhere and name it with --redis-url.",
        )


def identify(path: str | Path) -> Binary | None:
    """None for a program that is missing, broken or too old."""
    try:
        said = subprocess.run([path, "--version"], capture_output=True, timeout=30, env=environment()).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    # Early Valkey calls itself just "Server".
    match = re.match(rb"(Redis server|Valkey server|Server) v=(\d+)\.(\d+)", said)
    if not match or int(match[2]) < 7:
        return None
    make: Make = "redis" if match[1].startswith(b"Redis") else "valkey"
    return Binary(str(Path(path).absolute()), make, (int(match[2]), int(match[3])))


def environment() -> dict[str, str]:
    """Redis 8 exits when the locale that it is given is not installed."""
    return {**os.environ, "LC_ALL": "C"}


def _needs(writer: Binary) -> str:
    return (
        f"The data folder was written by {writer} ({writer.path}), and no program here can read it. "
        f"Put {writer} or later on PATH, or start afresh with another --data-dir."
    )


def _installed(writer: Binary | None) -> Iterator[str | Path]:
    # Staying with the writer keeps a change of PATH from upgrading the files for good.
    if writer:
        yield writer.path
    yield from filter(None, map(shutil.which, ("redis-server", "valkey-server")))
    yield from (_program(cache_dir() / make, make) for make in _SPECS)


def _program(prefix: Path, make: Make) -> Path:
    return prefix / "bin" / f"{make}-server"


def _fetch_any(writer: Binary | None) -> Binary:
    cause = ""
    for make in sorted(_SPECS, key=lambda make: writer is not None and make != writer.make):
        status, cause = _fetch(make)
        if status == 0:
            if found := identify(_program(cache_dir() / make, make)):
                return found
            cause = "its build does not run on this machine"
        elif status != download.NOT_BUILT:
            break
    raise Refusal("no_redis", f"Redis is not installed, and fetching it from conda-forge failed ({cause}). {_ADVICE}")


def _fetch(make: Make) -> tuple[int, str]:
    def is_newer(fresh: Path, home: Path) -> bool:
        held, found = identify(_program(home, make)), identify(_program(fresh, make))
        return found is not None and (held is None or held.version < found.version)

    return fetch(make, _SPECS[make], is_newer)
