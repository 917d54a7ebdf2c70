"""`spider-race seeds`: makes the public practice deals again."""

from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..game.refusal import Refusal
from ..race.room import SUIT_COUNTS
from ..user_files import written
from .failing import fail
from .progress import with_progress


def seeds(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where the files go.")] = Path("seeds"),
    suits: Annotated[Literal[1, 2, 4] | None, typer.Option(help="Make only the file for so many suits.")] = None,
    count: Annotated[int, typer.Option(min=1, max=10_000, help="Deals in each file.")] = 100,
) -> None:
    """Solve and grade the public practice deals. The same files come out every time, in some minutes."""
    from ..game.solver.practice import file_name, format_deals, practice_deals

    for each in (suits,) if suits else SUIT_COUNTS:
        path = folder / file_name(each)
        try:
            with written(path, make_folder=True) as file:  # Opened first, to fail before the work.
                file.write(format_deals(each, with_progress(islice(practice_deals(each), count), count, path.name)))
        except Refusal as refusal:
            fail(refusal.message)
        print(f"Wrote {count} deals to {path}")
