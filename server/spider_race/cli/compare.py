"""`spider-race compare`: a user's bot and the honest player, on the same deals."""

import math
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Annotated, Literal, cast

import typer

from ..game.board import Board
from ..game.honest import STRENGTHS, play_out
from ..game.shuffle import shuffled
from ..offline import Bot, BotError, Game
from .failing import fail
from .play import Strength
from .progress import with_progress

_MODULE = "compared_bot"  # the file's own name might be that of a module that is in use


def compare(
    bot: Annotated[str, typer.Argument(metavar="FILE:FUNCTION", help="Such as my_bot.py:choose.")],
    deals: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many deals to play.")] = 100,
    suits: Annotated[Literal[1, 2, 4], typer.Option(help="How many suits the deals have.")] = 1,
    strength: Strength = STRENGTHS[-1],
    batch: Annotated[str, typer.Option(help="The deals' seeds are BATCH-1, BATCH-2 and so on.")] = "compare",
    seconds: Annotated[int, typer.Option(min=1, max=86_400, help="How long your bot may take over one deal.")] = 60,
) -> None:
    """Run your own Python function over seeded deals, and print its win rate beside the honest player's.

    The function takes a Board, and returns a Move, "deal", or None to give up.
    """
    if not batch.isprintable():
        fail("--batch is not plain text.")
    choose = _load(bot)
    results: list[tuple[bool, bool]] = []
    try:
        with suppress(KeyboardInterrupt):  # Ctrl+C reports the deals so far
            for number in with_progress(range(1, deals + 1), deals, "Playing"):
                seed = f"{batch}-{number}"
                game, rival = Game(seed, suits), Board(shuffled(seed, suits), undo="off")
                with _time_limit(seconds):
                    won = game.play(choose).won
                play_out(rival, strength)
                results.append((won, rival.won))
    except BotError as error:
        fail(str(error), 1, error.__cause__)
    except _OutOfTime as error:
        fail(f"In Game({seed!r}, suits={suits}), the bot took over {seconds} s. --seconds allows more.", 1, error)

    if results:
        print(f"{suits}-suit deals {batch}-1 to {batch}-{len(results)}, with no undo:")
        names = bot, f"honest player, strength {strength}"
        for name, wins in zip(names, zip(*results, strict=True), strict=True):
            print(f"  {name:{max(map(len, names))}}  {win_rate(sum(wins), len(wins))}")
    if len(results) < deals:
        fail(f"Interrupted after {len(results)} of {deals} deals.", 130)


def win_rate(wins: int, games: int) -> str:
    """With Wilson's interval, which holds good for few games and for rates near 0 or 100%."""
    z = 1.96
    middle = (wins + z * z / 2) / (games + z * z)
    reach = z * math.sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    interval = f"{max(0, middle - reach):.1%} to {middle + reach:.1%}"
    return f"won {wins:{len(str(games))}} of {games}: {wins / games:6.1%} (95% interval {interval})"


def _load(name: str) -> Bot:
    file, _, function = name.rpartition(":")
    if not file or not function.isidentifier():
        fail(f"Name a file and a function in it, such as my_bot.py:choose, not {name!r}.")
    if not Path(file).is_file():
        fail(f"There is no file {file}.")
    # As when Python runs the file, it can import its neighbours.
    sys.path.insert(0, str(Path(file).resolve().parent))
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = file
    try:
        SourceFileLoader(_MODULE, file).exec_module(module)
    except (Exception, SystemExit) as error:
        fail(f"{file} could not be loaded.", 2, error)
    found = getattr(module, function, None)
    if not callable(found):
        fail(f"{file} has no function {function}.")
    return cast(Bot, found)


class _OutOfTime(BaseException):
    """Not an `Exception`, so that a bot which catches those is still stopped."""


@contextmanager
def _time_limit(seconds: int) -> Iterator[None]:
    def ring(*_: object) -> None:
        raise _OutOfTime

    if sys.platform == "win32":
        yield
        return
    before = signal.signal(signal.SIGALRM, ring)
    signal.alarm(seconds)
    try:
        yield
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, before)
