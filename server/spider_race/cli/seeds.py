"""`spider-race seeds`: makes the public practice deals again."""

import sys
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from ..race.room import SUIT_COUNTS
from .progress import with_progress


def seeds(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where the files go.")] = Path("seeds"),
    suits: Annotated[int | None, typer.Option(help="Make only the file for 1, 2 or 4 suits.")] = None,
    count: Annotated[int, typer.Option(min=1, max=10_000, help="Deals in each file.")] = 100,
) -> None:
    """Solve and grade the public practice deals. The same files come out every time, in some minutes."""
    from ..game.solver.practice import file_name, format_deals, practice_deals

    if suits not in (None, 1, 2, 4):
        print(f"--suits is 1, 2 or 4, not {suits}.", file=sys.stderr)
        raise typer.Exit(2)
    for each in (suits,) if suits else SUIT_COUNTS:
        path = folder / file_name(each)
        draft = path.with_suffix(".partial")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # Opened first, to fail before the work; renamed last, so that an interrupted run spoils nothing.
            file = draft.open("wb")
            try:
                with file:
                    deals = with_progress(islice(practice_deals(each), count), count, path.name)
                    file.write(format_deals(each, deals))
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            print(f"{path} cannot be written: {error.strerror or error}.", file=sys.stderr)
            raise typer.Exit(2) from None
        print(f"Wrote {count} deals to {path}")
