"""Follows the hints on every numbered deal as a player does: by tapping the card that lights, and undoing when told to.

Exits with 1 if they go round in a circle, if a tap makes another move than the hint, or if a review blames such a game.
"""

import argparse
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Literal

import msgspec

from spider_race.bundled import SEEDS
from spider_race.features.practice.rules.hints import Plan, hint
from spider_race.features.review.rules.game import Game
from spider_race.features.review.rules.review import step
from spider_race.game.actions import Action, Undo
from spider_race.game.solver.practice import file_name, parse_deals
from spider_race.game.view import view
from spider_race.race import log
from spider_race.race.room import SUIT_COUNTS, RoomDeal, Rules, Suits

Outcome = Literal["won", "dead end", "circle", "other move", "blamed"]

_MOST_ACTIONS = 2000  # far more than a game takes, with every move of it undone


class Tap(msgspec.Struct):
    made: Action
    hinted: Action | None = None


def numbered(suits: Suits) -> list[str]:
    return [deal.seed for deal in parse_deals((SEEDS / file_name(suits)).read_bytes())]


def followed(suits: Suits, seeds: list[str], *, quick: bool) -> dict[str, Outcome]:
    """By the page's quick hints, or else by the server's."""
    command = ["node", str(Path(__file__).with_suffix(".js"))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as page:
        return {seed: _follow(page, Rules(suits), RoomDeal(seed), quick) for seed in seeds}


def _follow(page: subprocess.Popen[bytes], rules: Rules, deal: RoomDeal, quick: bool) -> Outcome:
    assert page.stdin and page.stdout
    board, played, plan = rules.board(deal.layout(rules.suits)), b"", None
    forward = b""  # the game up to its first undo
    while not board.won:
        advice = None if quick else hint(rules, deal, played, plan)
        plan = Plan(advice.seq, advice.actions) if advice else None
        page.stdin.write(msgspec.json.encode({"position": view(board, ""), "advice": advice}) + b"\n")
        page.stdin.flush()
        tap = msgspec.json.decode(page.stdout.readline(), type=Tap)
        if tap.hinted and tap.made != tap.hinted:
            return "other move"
        if board.seq > _MOST_ACTIONS:
            return "circle"
        if tap.made == Undo() and not board.can_undo:
            break
        played += log.record(board, [(0, tap.made)])
        if not log.undos(played):
            forward = played
    if not quick and step(Game(rules, deal, forward), None).misses:
        return "blamed"
    return "won" if board.won else "dead end"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suits", type=int, nargs="*", choices=SUIT_COUNTS, default=SUIT_COUNTS)
    seen: set[Outcome] = set()
    for suits in parser.parse_args().suits:
        for quick in (True, False):
            outcomes = Counter(followed(suits, numbered(suits), quick=quick).values())
            print(f"{suits} suits, {'quick' if quick else 'server'} hints: {dict(outcomes)}", flush=True)
            seen.update(outcomes)
    sys.exit(not seen <= {"won", "dead end"})


if __name__ == "__main__":
    main()
