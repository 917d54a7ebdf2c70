"""The refused words' part of `spider-race admin`."""

from pathlib import Path
from typing import Annotated

import typer

from ...admin_arguments import Reason
from ...live.operator import Operator
from ...user_files import read_text
from .rules.word_lists import listed_words, split_words
from .service import Moderation


async def words(
    operator: Operator,
    add: Annotated[
        list[str] | None, typer.Option(help="A word to refuse; word* and *word* match within others.")
    ] = None,
    remove: Annotated[list[str] | None, typer.Option(help="A word to take off the list.")] = None,
    file: Annotated[Path | None, typer.Option(help="A file of words to add, one to a line.")] = None,
    check: Annotated[str | None, typer.Option(help="Say whether this name or title would be refused.")] = None,
    reason: Reason = "",
) -> None:
    """Show or change the words that are refused in names and titles."""
    moderation = Moderation(operator.hub)
    added = [word for text in (*(add or ()), read_text(file) if file else "") for word in split_words(text)]
    removed = listed_words("\n".join(remove or ()))
    if added or removed:
        await moderation.change_words(operator, added, removed, reason)
    if check is not None:
        match = await moderation.words.match(check)
        print(f"It is refused, for {match}." if match else "It is allowed.")
    else:
        print(*await moderation.words.read() or ["No word is refused."], sep="\n")


COMMANDS = (words,)
