"""`spider-race backup` and `restore`, for the private Redis."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ..game.refusal import Refusal
from ..store.private import backup as backups
from ..store.private import default_data_dir
from ..store.private.snapshots import Snapshots

DataDir = Annotated[
    Path | None, typer.Option(envvar="SPIDER_RACE_DATA_DIR", help="The server's --data-dir.", show_envvar=False)
]


def backup(file: Annotated[Path, typer.Argument(help="The file to write.")], data_dir: DataDir = None) -> None:
    """Save all that the private Redis holds to one file. The server may be running."""
    backups.back_up(_folder(data_dir), file)
    print(f"Saved {file.stat().st_size:,} bytes to {file}. It holds secret deals, so keep it private.")
    print(f"To restore it you need {backups.loads_in(file)}.")


def restore(
    file: Annotated[Path, typer.Argument(help="A snapshot, or a file that `backup` wrote.")], data_dir: DataDir = None
) -> None:
    """Fill a new data folder from a backup."""
    folder = _folder(data_dir)
    backups.restore(file, folder)
    Snapshots(folder).note_restored(file)
    print(f"Restored to {folder}. Start the server with that --data-dir.")


def _folder(named: Path | None) -> Path:
    # Otherwise a nightly job could go on saving a folder that the server has long since left.
    if named is None and os.environ.get("SPIDER_RACE_REDIS_URL"):
        raise Refusal(
            "bad_setting",
            "SPIDER_RACE_REDIS_URL names a Redis of your own; docs/operators/backup.md says how to back it up.",
        )
    return named or default_data_dir()
