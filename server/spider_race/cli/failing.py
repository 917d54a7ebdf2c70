"""How a command gives up."""

import sys
import traceback
from typing import NoReturn

import typer


def fail(message: str, status: int = 2, cause: BaseException | None = None) -> NoReturn:
    """The status is 2 for a command that was given wrongly, as it is for a flag that does not exist."""
    if cause:
        traceback.print_exception(cause)
    print(message, file=sys.stderr)
    raise typer.Exit(status)
