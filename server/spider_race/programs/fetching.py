"""Fetches a program from conda-forge into the user's cache."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from . import download
from .places import cache_dir

_SECONDS = 900


def fetch(name: str, spec: str, replaces: Callable[[Path, Path], bool] = lambda fresh, held: True) -> tuple[int, str]:
    """Gives the exit status of `download`, and the cause if that is not 0.

    It installs under another name first, so that a download cut short is never taken for a whole one.
    """
    from rich.console import Console  # slow to import, and most starts fetch nothing

    home = cache_dir() / name
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    console.print(f"Fetching {name.title()} from conda-forge into {home} (about 20 MB, this once)...")
    try:
        home.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="fetching-", dir=home.parent) as scratch, console.status("Downloading"):
            command = [sys.executable, "-P", download.__file__, spec, scratch]
            done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=_SECONDS)
            if done.returncode == 0 and replaces(fresh := Path(scratch, "env"), home):
                shutil.rmtree(home, ignore_errors=True)
                with suppress(OSError):  # another process has just put its own copy there
                    fresh.rename(home)
    except (OSError, subprocess.TimeoutExpired) as error:
        return 1, "it took too long" if isinstance(error, subprocess.TimeoutExpired) else str(error)
    return done.returncode, " ".join(done.stderr.split())[:300] or f"exit status {done.returncode}"
