"""The CPU time of a review, on games that the honest player lost, and on the longest game that a server allows."""

import argparse
import gc
import statistics
import time
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from spider_race.features.review.rules.game import Game
from spider_race.features.review.rules.review import Work, is_done, step
from spider_race.game.actions import Action, Deal, Move, pack_line
from spider_race.game.honest import play_out
from spider_race.game.refusal import Refusal
from spider_race.game.shuffle import shuffled
from spider_race.game.solver import solve
from spider_race.live.compute_worker import OBJECTS_BETWEEN_COLLECTIONS
from spider_race.race import log
from spider_race.race.room import RoomDeal, Rules, Suits

LONGEST = 10_000


def lost_games(suits: Suits, strength: int) -> Iterator[Game]:
    """On proven deals, as the pool holds them."""
    rules = Rules(suits)
    for seed in (f"review-{number}" for number in count()):
        layout = shuffled(seed, suits)
        actions = play_out(board := rules.board(layout), strength)
        if not board.won and (line := solve(layout, positions=200_000)):
            played = log.record(rules.board(layout), enumerate(actions))
            yield Game(rules, RoomDeal(seed, line=pack_line(line)), played)


def longest_game() -> Game:
    """Four suits, no known win, and random moves with no undo, so that the path to search is as long as can be."""
    rules, deal, chance = Rules(4), RoomDeal("review-long"), Random(1)
    board, played = rules.board(deal.layout(4)), bytearray()
    for tries in range(1000 * LONGEST):
        action: Action = Move(chance.randrange(10), chance.randrange(10), 1)
        if tries % 100_000 == 99_999:
            action = Deal()
        try:
            board.play(action)
        except Refusal:
            continue
        played += log.entry(board.seq, action, board)
        if board.seq == LONGEST:
            break
    return Game(rules, deal, bytes(played))


def reviewed(game: Game) -> float:
    work: Work | None = None
    steps: list[float] = []
    while work is None or not is_done(game, work):
        began = time.process_time()
        work = step(game, work)
        steps.append(time.process_time() - began)
    review = work.review(game, "")
    print(
        f"  {log.length(game.played)} actions: {sum(steps):.1f} s in {len(steps)} steps, first {steps[0]:.1f} s;"
        f" winnable at {review.winnable and review.winnable.seq}; misses at {[miss.seq for miss in review.misses]}",
        flush=True,
    )
    return sum(steps)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=15, help="for each suit count")
    parser.add_argument("--suits", type=int, nargs="*", choices=(1, 2, 4), default=[2, 4])
    parser.add_argument("--strength", type=int, default=1)
    options = parser.parse_args()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    for suits in options.suits:
        times = list(map(reviewed, islice(lost_games(suits, options.strength), options.games)))
        print(f"{suits} suits: median {statistics.median(times):.1f} s, slowest {max(times):.1f} s", flush=True)
    print(f"the longest game: {reviewed(longest_game()):.1f} s")


if __name__ == "__main__":
    main()
