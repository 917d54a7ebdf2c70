"""Tunes the honest player's prices, starting from those that it has.

python bench/tune.py tuned.py --pairs 40000

It plays each four-suit deal twice at width 20, with every price shaken at random one way and then the opposite way,
and takes a small step towards the game that went better. It writes the mean of the second half of that walk, as a file
that can take the place of server/spider_race/game/honest/tuned.py. That takes hours. Judge it on a fresh batch.

The present prices were not found with this script. They come from the same method, run for about 110,000 pairs at
widths 12 to 20 on a C++ copy of the search, which is not kept. The walk started from a regression on the outcomes of
games, and prices that seemed to do nothing were dropped between runs. All suit counts use these four-suit prices.
On that copy, none of these won measurably more: sampling the next deal or the turned card before choosing, splitting
runs more freely, and fifteen further prices.
"""

import argparse
import random
import secrets
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from spider_race.cli.progress import with_progress
from spider_race.game.board import Board
from spider_race.game.honest.player import Player
from spider_race.game.honest.prices import PriceList, Prices
from spider_race.game.honest.tuned import TUNED
from spider_race.game.layout import Layout
from spider_race.game.shuffle import shuffled

# How far each price is shaken: about as far as costs a little. Prices that are 0 in the list stay so.
SPREAD = Prices(
    off_suit=8, off_suit_by_rank=1, on_higher=8, on_lower=8, on_hidden=8, deepest=8, king_on_card=8, king_on_hidden=8,
    deepest_king=8, burying=0.6, stray_by_rank=1, stray_ace=6, stray_crowded=2, stray_wanted=2, long_run=0.2,
    whole_suit=3, removed=50, hidden=8, blank=12, ace_on_top=5, clearing=20, turning=15, past_off_suit=10,
    past_stray=10, past_king=10, past_hidden=10, past_deepest=10, past_deepest_king=12, gap=18, gap_by_blank=18,
    top_rank=3, top_rank_by_blank=3, move=0.4, later_move=0.25, turn=20, turn_with_gap=18, turn_with_gaps=20,
    turned_can_move=35, turned_can_take=35, steer_gap=14, steer_turned=25, steer_unfilled=20,
)  # fmt: skip
SPREAD_BY_PART = (1, 0.3, 0.8, 0.8)
FACE_DOWN = 44


def spreads(names: Collection[str]) -> PriceList:
    """How far to shake each price in the list. Only those with these names move."""
    return PriceList._make(
        Prices(**{name: share * getattr(SPREAD, name) for name in names if getattr(part, name)})
        for part, share in zip(TUNED, SPREAD_BY_PART, strict=True)
    )


def shifted(price_list: PriceList, change: PriceList, times: float) -> PriceList:
    return PriceList._make(
        Prices._make(price + times * step for price, step in zip(part, steps, strict=True))
        for part, steps in zip(price_list, change, strict=True)
    )


def merit(player: Player, layout: Layout) -> float:
    """From 0 to 1. Turned cards count as well as the win, so that two lost games can still be told apart."""
    board = Board(layout, undo="off")
    player.play_out(board)
    return 0.55 * board.won + 0.45 * (1 - sum(board.down) / FACE_DOWN) ** 2


def walk(
    start: PriceList, spread: PriceList, suits: int, width: int, rate: float, batch: str, pairs: int
) -> Iterator[PriceList]:
    """Plays each deal with the prices shaken one way and the opposite way, and steps towards the better."""
    price_list, chance = start, random.Random(batch)
    for number in range(pairs):
        layout = shuffled(f"tune-{batch}-{number}", suits)
        change = PriceList._make(Prices._make(chance.gauss(0, each) for each in part) for part in spread)
        ahead, behind = (merit(Player(width, 8, shifted(price_list, change, way)), layout) for way in (1, -1))
        price_list = shifted(price_list, change, rate * (ahead - behind) / 2)
        yield price_list


def source(price_list: PriceList) -> str:
    lines = ['"""The prices that play best, of those tried. bench/tune.py writes a file like this one."""', ""]
    lines += ["from .prices import PriceList, Prices", "", "TUNED = PriceList("]
    for part, prices in price_list._asdict().items():
        lines.append(f"    {part}=Prices(")
        lines += [f"        {name}={price:.3g}," for name, price in prices._asdict().items() if price]
        lines.append("    ),")
    return "\n".join([*lines, ")", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path, help="where the new prices go")
    parser.add_argument("--pairs", type=int, default=40_000, help="deals, each played twice")
    parser.add_argument("--only", nargs="+", choices=Prices._fields, default=Prices._fields, metavar="PRICE")
    parser.add_argument("--suits", type=int, choices=(1, 2, 4), default=4)
    parser.add_argument("--width", type=int, default=20)
    parser.add_argument("--rate", type=float, default=0.02, help="the length of a step")
    parser.add_argument("--batch", default=secrets.token_hex(4), help="repeat an earlier run")
    options = parser.parse_args()
    options.file.touch()  # to fail before the work, not after it
    print(f"batch {options.batch}")
    steps = walk(TUNED, spreads(options.only), options.suits, options.width, options.rate, options.batch, options.pairs)
    mean = TUNED
    with suppress(KeyboardInterrupt):  # Ctrl-C writes the prices so far
        for number, price_list in enumerate(with_progress(steps, options.pairs, "Tuning")):
            # A single step is mostly luck, so the result is the mean of the walk's second half.
            counted = max(1, number + 1 - options.pairs // 2)
            mean = shifted(mean, shifted(price_list, mean, -1), 1 / counted)
    options.file.write_text(source(mean))


if __name__ == "__main__":
    main()
