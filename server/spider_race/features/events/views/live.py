"""The newest round as it stands, running attempts included."""

from bisect import bisect_right
from typing import NamedTuple

from msgspec.structs import replace

from ....game.board import RUNS_TO_WIN
from ...rounds.rules import places, reached
from ..messages import LiveRow, LiveView
from ..rules import event as course
from ..rules import points
from ..service.events import Events
from ..store.seasons import Season
from .names import EntrantNames

_TOP, _TOP_FOR_RACERS = 16, 5
_BESIDE_THE_LINE = 3


class Live(NamedTuple):
    view: LiveView
    for_racers: LiveView
    places: dict[str, int]

    def seen_by(self, player: str, *, racing: bool) -> LiveView:
        return replace(self.for_racers if racing else self.view, place=self.places.get(player))


async def read_live(events: Events, season: Season) -> Live:
    event, table, number = season.event, season.table, len(season.event.rounds)
    order = await events.round(event, number).order()
    heard = {player: score for player, score in order.playing.items() if score is not None} | order.finished
    ranked = sorted((score, player) for player, score in heard.items() if table.row(player))
    first = places(score for score, _ in ranked)

    safe, line = None, ranked[:0]
    if ranked and event.plan.cut and course.final(event, table, events.now()) != number:
        safe = points.staying(len(ranked))
        staying = bisect_right(ranked, safe, key=lambda each: first[each[0]])
        line = ranked[max(0, staying - _BESIDE_THE_LINE) : staying + _BESIDE_THE_LINE]

    names = EntrantNames(events.store, table)
    await names.learn(player for _, player in ranked[:_TOP] + line)

    def row(score: int, player: str) -> LiveRow:
        runs, headway, ms = reached(score)
        who = (first[score], player, names.name(player), names.kind(player))
        if runs == RUNS_TO_WIN:
            return LiveRow(*who, "won", runs, headway, ms)
        return LiveRow(*who, "stopped" if player in order.finished else "racing", runs, headway, ms)

    top = [row(*each) for each in ranked[:_TOP]]
    counts = (len(table.rows), len(ranked), len(order.playing.keys() - order.finished.keys()))
    view = LiveView(event.code, event.season, number, *counts, top, safe, [row(*each) for each in line])
    return Live(view, replace(view, top=top[:_TOP_FOR_RACERS]), {player: first[score] for score, player in ranked})
