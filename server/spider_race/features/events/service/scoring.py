"""Draws up an event's table.

Each round stores two columns, with a number for each entrant: the half points that they earned in it, and their place
in the table after it. The table is always worked out afresh from those columns, so nothing can count twice.
"""

from itertools import zip_longest

from ....store.transaction import Conflict, retried
from ...rounds.rules import round_halves
from ..rules import event as course
from ..rules import points
from ..rules.points import Line
from ..store.rounds import Column, columns
from ..store.seasons import DUE_AFTER_CHALLENGE, Season, Tally
from .events import Events

_POINTS_AT_ONCE = 40_000  # entrants times rounds
_MOST_REDRAWN = 10  # later rounds whose places, in the history, follow a change to an earlier one

Outs = dict[int, int]  # the round in which an entrant was cut, by their number


async def rescore(events: Events, round_name: str) -> None:
    """After the operator has taken an entry off a round or put one on.

    In a round that is over, this changes points and places. Its cut stands, since the later rounds went by it.
    """
    kind, code, *numbers = round_name.split(":")
    if kind == "event" and await events.seasons.find(code, int(numbers[0])):
        await score(events, code, *map(int, numbers), even_if_over=True)


@retried
async def score(events: Events, code: str, season_number: int, number: int, *, even_if_over: bool = False) -> None:
    """Counts a round as it stands. If nobody can play it any more, the same write ends it and publishes its deal."""
    season = await events.seasons.read(code, season_number)
    event, table, stored = season.event, season.table, events.round(season.event, number)
    at = event.rounds[number - 1]
    version, playing = await stored.counts()
    ending = at.stage in ("closed", "sealed") and not playing
    has_news = even_if_over if at.over else version != season.tally.counted.get(number, 0)
    if not ending and not has_news:
        return

    order = await stored.order()
    # Reading the season again adds to `table` any newcomer who is in `order`. Any other change gives a new table.
    if (await events.seasons.read(code, season_number)).table is not table:
        raise Conflict
    scores = {player: each for player, each in order.finished.items() if table.counts(player)}
    if event.plan.together and not (ending or at.over):
        scores = {}  # else the first to give up would lead the table while the others race on
    earned = round_halves(scores)
    halves = await columns(events.store, code, season_number, "halves", range(1, len(event.rounds) + 1))
    halves[number - 1] = [earned.get(player, 0) for player in table.roster]

    outs = {entrant: line.out for entrant, line in enumerate(season.tally.lines) if line.out}
    staying = course.cut(event, table, scores, events.now()) if ending and event.plan.cut else table.numbers
    if staying is not None:
        outs = {entrant: number for player, entrant in table.numbers.items() if player not in staying} | outs

    change = events.seasons.untouched(season)
    stored.write("halves", halves[number - 1], change)
    later = [each for each in range(number + 1, len(halves) + 1) if halves[each - 1]]
    for last in [number, *later][-_MOST_REDRAWN:]:
        lines = await _lines(events, season, halves[:last], outs)
        table = table.with_lines(lines)
        events.round(event, last).write("places", table.places(), change)

    counted = {each: seen for each, seen in season.tally.counted.items() if each != number}
    if ending:
        scored = course.score(event, number, events.now(), decided=staying is None)
        event = course.revise(event, scored, table, events.now())
        stored.publish(event.rounds[number - 1].public_at, change)
        events.seasons.write(event, change)
        if event.plan.is_challenge:
            change.due(DUE_AFTER_CHALLENGE, f"{code}:{season_number}", 0)
    elif not at.over:
        counted[number] = order.version
    await events.seasons.write_tally(event, Tally(tuple(lines), counted, events.now()), change).commit()


async def _lines(events: Events, season: Season, halves: list[Column], outs: Outs) -> list[Line]:
    """Each entrant's line after these rounds. It takes turns with other work, as there can be a million numbers."""
    plan, lines = season.event.plan, list[Line]()
    outs = {entrant: out for entrant, out in outs.items() if out <= len(halves)}
    played = (number for number, column in enumerate(halves, 1) if any(column))
    reached = max(played, default=None) if plan.cut else None
    step = max(1, _POINTS_AT_ONCE // len(halves))
    for start in range(0, max(map(len, halves)), step):
        rows = zip_longest(*(column[start : start + step] for column in halves), fillvalue=0)
        lines += (points.line(row, plan.best_of, outs.get(entrant), reached) for entrant, row in enumerate(rows, start))
        await events.hub.tasks.give_way()
    return lines
