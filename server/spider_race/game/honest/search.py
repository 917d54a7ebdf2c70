"""A beam search among the cards that can be seen."""

from collections.abc import Iterator
from enum import Enum, auto
from operator import itemgetter
from typing import NamedTuple

from ..actions import Move
from ..cards import ACE, KING, RANK
from ..layout import COLUMNS
from .columns import BLANK, Column, Columns
from .odds import Odds
from .prices import Prices
from .seen import Seen

Table = list[Column]
Trail = tuple[int, int, int, "Trail"] | None  # moves, the newest first
# These are plain tuples, for speed. A position is its cost, key, outline, table and trail.
Position = tuple[float, int, int, Table, Trail]
# A step is how promising it is, the cost, key and outline that it leads to, where from, its move, and the two columns.
Step = tuple[float, float, int, int, Position, int, int, int, Column, Column]

_GAPS = 15  # the digit of an outline that counts gaps
_ONE_BLANK = 1 << 4 * BLANK  # an outline from here up has a blank
_MOST_ALIKE = 3  # positions in a layer that have the same outline
_MOST_LAYERS = 60
_RANKS = bytes(card & RANK for card in range(256))


class Aim(Enum):
    IMPROVE = auto()
    DEAL = auto()  # only positions that the rules let one deal on will do
    ESCAPE = auto()  # when all else has failed, runs are split in every way


class Plan(NamedTuple):
    moves: list[Move]  # as far as the first that turns a card
    turns: bool


class Search:
    """Looks past a turned card as if it were of no use, to see what else the line would gain."""

    def __init__(self, seen: Seen, prices: Prices, aim: Aim) -> None:
        self._prices = prices
        self._aim = aim
        self._must_fill = aim is Aim.DEAL and not seen.relaxed
        self._fewest_cards = COLUMNS if seen.stock and not seen.relaxed else 0
        self._odds = Odds(seen)
        self._columns = Columns(prices, self._odds)
        table = list(map(self._columns.lay, seen.down, seen.up))
        self._start: Position = (0, 0, sum(column.outline for column in table), table, None)
        self._known = {0}
        self._tops: dict[int, tuple[float, float]] = {}

    def plan(self, width: int, patience: int) -> Plan | None:
        """The way to the best position, keeping `width` a layer until `patience` layers have brought no better one."""
        layer, best, stale = [self._start], None, 0
        least = most_promising = float("inf")
        for _ in range(_MOST_LAYERS):
            stale += 1
            for position in layer:
                cost, _, outline, _, _ = position
                price, steered = self._tops.get(outline) or self._price_tops(outline)
                if cost + price < least:
                    best, least, stale = position, cost + price, 0
                if cost + steered < most_promising:
                    most_promising, stale = cost + steered, 0
            if not layer or stale > patience:
                break
            layer = self._choose(sorted(self._steps(layer), key=itemgetter(0)), width)
        if best is None:
            return None
        moves, trail = [], best[4]
        while trail:
            moves.append(Move(*trail[:3]))
            trail = trail[3]
        return Plan(moves[::-1], best[2] >= _ONE_BLANK)

    def price(self, seen: Seen) -> float:
        """The price of a table that moves from the start lead to, without that of the moves. Lower is better."""
        table = list(map(self._columns.lay, seen.down, seen.up))
        outline = sum(column.outline for column in table)
        price = sum(column.cost for column in table) + self._price_tops(outline)[0]
        price += len(seen.collected) * self._prices.removed
        return price + self._price_turn(table, outline) if outline >= _ONE_BLANK else price

    def _steps(self, layer: list[Position]) -> Iterator[Step]:
        """Each move to a new position, priced without building that position."""
        prices, known, tops, put = self._prices, self._known, self._tops, self._columns.put
        for position in layer:
            cost, key, outline, table, _ = position
            turned = outline >= _ONE_BLANK
            cost += prices.later_move if turned else prices.move
            for source, target, count in self._moves(table):
                giver, taker = table[source], table[target]
                left = giver.base if count == giver.length else put(giver.base, giver.head, giver.length - count)
                grown = put(taker, giver.top + count - 1, count)
                new_key = key + left.key + grown.key - giver.key - taker.key
                if new_key in known:
                    continue
                new_cost = cost + left.cost + grown.cost - giver.cost - taker.cost
                new_outline = outline + left.outline + grown.outline - giver.outline - taker.outline
                if grown.height <= taker.height:
                    # A run is held back if too few cards would be left to fill the gaps for the next deal.
                    if sum(column.height for column in table) - KING < self._fewest_cards:
                        continue
                    new_cost += prices.removed
                if not turned and new_outline >= _ONE_BLANK:
                    new_cost += self._price_turn(_with(table, source, left, target, grown), new_outline)
                promise = new_cost + (tops.get(new_outline) or self._price_tops(new_outline))[1]
                yield promise, new_cost, new_key, new_outline, position, source, target, count, left, grown

    def _moves(self, table: Table) -> Iterator[tuple[int, int, int]]:
        """Runs move whole. They are split only to make a longer run, to fill a gap for a deal, or to escape."""
        tops = bytes([column.top for column in table])
        find = tops.translate(_RANKS).find
        gap, escaping = find(0), self._aim is Aim.ESCAPE
        for source, giver in enumerate(table):
            length, head = giver.length, giver.head
            if not length:
                continue
            target = find((head & RANK) + 1)
            while target >= 0:
                yield source, target, length
                target = find((head & RANK) + 1, target + 1)
            if gap >= 0 and length < giver.height:
                yield source, gap, length
            if length == 1:
                continue
            if gap >= 0 and self._must_fill:
                yield source, gap, 1
            for card in range(giver.top + 1, head + 1):
                if escaping or card in tops:
                    for target, taker in enumerate(table):
                        if taker.rank == card & RANK if escaping else taker.top == card and taker.head > head:
                            yield source, target, card - giver.top

    def _choose(self, steps: list[Step], width: int) -> list[Position]:
        """The best step of each outline goes first. Without that, a layer fills up with near copies of one idea."""
        tiers: list[list[Step]] = [[] for _ in range(_MOST_ALIKE)]
        alike: dict[int, list[int]] = {}
        for step in steps:
            keys = alike.setdefault(step[3], [])
            if len(keys) < _MOST_ALIKE and step[2] not in keys:
                tiers[len(keys)].append(step)
                keys.append(step[2])
                if len(alike) == width:
                    break
        layer = []
        chosen = [step for tier in tiers for step in tier][:width]
        for _, cost, key, outline, (_, _, before, table, trail), source, target, count, left, grown in chosen:
            self._known.add(key)
            if before < _ONE_BLANK:
                trail = (source, target, count, trail)
            layer.append((cost, key, outline, _with(table, source, left, target, grown), trail))
        return layer

    def _price_tops(self, outline: int) -> tuple[float, float]:
        """The price of the top cards, and the same as the beam is steered by it."""
        prices, gaps, blank = self._prices, outline & _GAPS, outline >= _ONE_BLANK
        price = len(_open_ranks(outline)) * (prices.top_rank + blank * prices.top_rank_by_blank)
        if gaps:
            price += prices.gap + blank * prices.gap_by_blank
        steered = price + blank * prices.steer_turned
        if gaps and self._must_fill:
            price, steered = float("inf"), steered + gaps * prices.steer_unfilled
        elif gaps:
            steered += prices.steer_gap
        self._tops[outline] = price, steered
        return price, steered

    def _price_turn(self, table: Table, outline: int) -> float:
        """A turned card is worth more when the table is ready for it."""
        prices, chance, gaps = self._prices, self._odds.chance, outline & _GAPS
        takers = {(column.head & RANK) + 1 for column in table if column.stray}
        price = prices.turn + prices.turned_can_take * sum([chance[rank] for rank in takers])
        if gaps:
            return price + prices.turn_with_gap + (gaps > 1) * prices.turn_with_gaps
        return price + prices.turned_can_move * sum([chance[rank - 1] for rank in _open_ranks(outline)])


def _open_ranks(outline: int) -> list[int]:
    """The ranks on top on which something can go."""
    return [rank for rank in range(ACE + 1, KING + 1) if outline >> 4 * rank & 15]


def _with(table: Table, source: int, left: Column, target: int, grown: Column) -> Table:
    changed = table.copy()
    changed[source], changed[target] = left, grown
    return changed
