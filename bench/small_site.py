"""Simulates a small site on the real rules of matches at any hour, to compare how fast the fit may widen.

Players of known strength each come for two games a day, at random times. A game's merit is its player's strength
plus chance, and the better of two games wins. These are the means over 40 seeded months, with 30 players and with 5:

    first gap, and   rated within   rank correlation of    mean gap of       rated within a day,
    more each hour   a day          rating with strength   those who meet    with --players 5
    100, 0            93.6%         0.949                   51                17.9%
    100, 10           98.9%         0.951                   72                78.2%
    200, 25          100.0%         0.951                  123                98.4%
    300, 50          100.0%         0.952                  174                99.9%
    no limit         100.0%         0.946                  308               100.0%

A wide fit gives less even games, but ratings that are as accurate. The server uses 300 and 50, the narrowest tried
that rated 90% of games within a day in every month on the site of 5.
"""

import argparse
import random
import statistics
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from spider_race.features.match.rules.matching import HOUR_MS, is_repeat
from spider_race.features.match.rules.rating import Contender, Rating, judge
from spider_race.features.match.rules.recordings import Fit, Offered, Recording, may_record
from spider_race.race.room import Player

DAYS = 30
DAY_MS = 24 * HOUR_MS
GAME_MS = 600_000
CHANCE = 1.0  # the spread of one player's games, where that of the players' strengths is 1
FITS = [Fit(50, 0), Fit(100, 0), Fit(100, 10), Fit(200, 10), Fit(200, 25), Fit(300, 10), Fit(300, 50), Fit(10_000, 0)]


class Figures(NamedTuple):
    rated_in_a_day: float  # of all who asked for a game, apart from the last day's, whose day is not over
    correlation: float
    gap: float  # between the ratings of two who meet


class Site:
    def __init__(self, fit: Fit, players: int, chance: random.Random) -> None:
        self._fit, self._chance = fit, chance
        self.strengths = {str(number): chance.gauss() for number in range(players)}
        self.ratings = {player: Rating() for player in self.strengths}
        self.rated: list[tuple[int, int]] = []  # when a game began, and when it was rated
        self.gaps: list[int] = []
        self._waiting: list[Recording] = []
        self._meetings: dict[frozenset[str], list[int]] = defaultdict(list)

    def visit(self, player: str, now: int) -> None:
        self._waiting = [each for each in self._waiting if now < each.public_at]
        over = (each for each in self._waiting if now >= each.since + GAME_MS)
        points = self.ratings[player].points
        if choices := self._fit.choices(over, Player(player, player), points, now):
            self._waiting.remove(choices[0])
            self._race(choices[0], player, now)
        elif may_record((each for each in self._waiting if each.player == player), 1):
            self._waiting.append(Recording("", player, 1, points, False, now, Offered()))

    def _race(self, recording: Recording, second: str, now: int) -> None:
        pair = [recording.player, second]
        if is_repeat(self._meetings[frozenset(pair)], now):
            return
        self._meetings[frozenset(pair)].append(now)
        winner = max(pair, key=lambda player: self._chance.gauss(self.strengths[player], CHANCE))
        before = [self.ratings[player] for player in pair]
        _, after = judge([Contender(player, 1 + (player != winner)) for player in pair], before)
        self.ratings.update(zip(pair, after, strict=True))
        self.gaps.append(abs(before[0].points - before[1].points))
        self.rated += [(began, now + GAME_MS) for began in (recording.since, now)]


def month(fit: Fit, players: int, seed: int) -> Figures:
    chance = random.Random(seed)
    site = Site(fit, players, chance)
    visits = [(day * DAY_MS + chance.randrange(DAY_MS), each) for day in range(DAYS) for each in [*site.ratings] * 2]
    for now, player in sorted(visits):
        site.visit(player, now)
    in_time = sum(began < (DAYS - 1) * DAY_MS and rated - began <= DAY_MS for began, rated in site.rated)
    ratings = [rating.mu for rating in site.ratings.values()]
    correlation = statistics.correlation(_ranks([*site.strengths.values()]), _ranks(ratings))
    return Figures(in_time / (2 * players * (DAYS - 1)), correlation, statistics.mean(site.gaps))


def _ranks(values: Sequence[float]) -> list[int]:
    return [sum(other < value for other in values) for value in values]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=30)
    parser.add_argument("--months", type=int, default=40, help="each has its own players and seed")
    options = parser.parse_args()
    print("| first gap | more each hour | rated within a day | worst month | rank correlation | mean gap |")
    for fit in FITS:
        months = [month(fit, options.players, seed) for seed in range(options.months)]
        mean = Figures(*map(statistics.mean, zip(*months, strict=True)))
        shares = f"{mean.rated_in_a_day:.1%} | {min(months).rated_in_a_day:.1%}"
        print(f"| {fit.first_gap} | {fit.gap_per_hour} | {shares} | {mean.correlation:.3f} | {mean.gap:.0f} |")


if __name__ == "__main__":
    main()
