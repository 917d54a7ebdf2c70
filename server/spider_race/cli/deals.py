"""What the commands that take deals share: FILE, --seed or --kpatience in, and one JSON line out for each deal."""

import json
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Literal

import msgspec
import typer

from ..game import shuffle
from ..game.layout import Layout
from ..game.refusal import Refusal
from ..game.written import read_deals
from ..user_files import read_text
from .failing import fail
from .progress import with_progress

File = Annotated[
    str | None, typer.Argument(metavar="FILE", help="Deals as JSON or plain text, or a replay; - reads standard input.")
]
Seed = Annotated[str | None, typer.Option(help="Take the deal of this seed instead.")]
KPatience = Annotated[
    int | None, typer.Option(min=1, max=shuffle.LAST_KPATIENCE, help="Take this KPatience game instead.")
]
Suits = Annotated[Literal[1, 2, 4] | None, typer.Option(help="For --seed or --kpatience; 1 by default.")]


def named_deals(file: str | None, seed: str | None, kpatience: int | None, suits: int | None) -> list[Layout | Refusal]:
    """A deal that cannot be read keeps its place, as a `Refusal`. Wrong flags or an unreadable file exit with 2."""
    if [file, seed, kpatience].count(None) != 2:
        fail("Name the deals in exactly one way: FILE, --seed or --kpatience.")
    if kpatience is not None:
        return [shuffle.kpatience(kpatience, suits or 1)]
    if file is None:
        return [_seeded(seed or "", suits or 1)]
    if suits is not None:
        fail("--suits goes with --seed or --kpatience; a layout's own cards decide its suits.")
    try:
        return list(read_deals(read_text(file)))
    except Refusal as refusal:
        fail(refusal.message)


def answer_each(
    deals: Sequence[Layout | Refusal], answer: Callable[[Layout], Mapping[str, object]], verb: str, label: str
) -> None:
    """Prints each deal's answer, under a progress bar with `label`. Exits with 1 if some deal could not be read."""
    if not deals:
        print(f"There are no layouts to {verb}.", file=sys.stderr)
    for deal in with_progress(deals, len(deals), label):
        if isinstance(deal, Refusal):
            # It still gets its line, so that the answers stay in step with the deals.
            print(deal.message, file=sys.stderr)
            print(json.dumps({"actions": None, "error": deal.message}), flush=True)
        else:
            print(json.dumps(msgspec.to_builtins(answer(deal))), flush=True)
    if any(isinstance(deal, Refusal) for deal in deals):
        raise typer.Exit(1)


def _seeded(seed: str, suits: int) -> Layout:
    if not seed.strip():
        fail("--seed is empty.")
    try:
        return shuffle.shuffled(seed, suits)
    except UnicodeEncodeError:
        fail("--seed is not UTF-8 text.")
