"""What an event's entrants are told, and when.

A season has two topics: `turn` for the round that is open or about to be, and `result` for what ended last.
"""

from typing import Literal

from ....race.notice import Facts, Notice
from .event import Event, EventRound, final
from .table import Table

STARTING_MS = 10 * 60_000
CLOSING_MS = 3 * 3_600_000  # a round that lasts less than twice this gets no second notice
# Those who wait on a tournament's page are taken into its round within this time, and so need no notice of it.
_TAKING_IN_MS = 1500
_RESULT_MS = 14 * 86_400_000


def schedule(event: Event) -> list[Notice]:
    """All that the season's record calls for as it stands. Each is to be told from its `at` to its `until`."""
    return [*_turns(event), *_results(event)]


def current(event: Event, now: int) -> list[Notice]:
    """The newest on each topic."""
    return list({each.topic: each for each in schedule(event) if each.at <= now < each.until}.values())


def _notice(
    event: Event, kind: Literal["round", "closing", "starting", "result"], text: str, at: int, until: int, **facts: int
) -> Notice:
    topic = f"event:{event.code}:{event.season}:{'result' if kind == 'result' else 'turn'}"
    return Notice(kind, topic, f"e/{event.code}", f"events.{text}", at, until, dict(facts))


def _turns(event: Event) -> list[Notice]:
    newest, plan = event.rounds[-1] if event.rounds else None, event.plan
    if newest and newest.stage == "open":
        return _of_open_round(event, newest)
    if not plan.together or event.next_at is None:
        return []
    at = max(event.next_at - STARTING_MS, newest.public_at if newest else 0)
    text = "roundStarting" if newest else "tournamentStarting"
    return [_notice(event, "starting", text, at, event.next_at, n=len(event.rounds) + 1)]


def _of_open_round(event: Event, at: EventRound) -> list[Notice]:
    if event.plan.together:
        return [_notice(event, "round", "roundBegun", at.opens_at + _TAKING_IN_MS, at.closes_at, n=at.number)]
    opened, closing = ("roundOpen", "roundClosing") if event.plan.planned > 1 else ("dealOpen", "dealClosing")
    if at.extended_at:
        opened = "roundExtended" if event.plan.planned > 1 else "dealExtended"
    since = max(at.opens_at, at.extended_at)  # a round that is extended is told anew
    found = [_notice(event, "round", opened, since, at.closes_at, n=at.number)]
    if at.closes_at - since >= 2 * CLOSING_MS:
        found.append(_notice(event, "closing", closing, at.closes_at - CLOSING_MS, at.closes_at, n=at.number))
    return found


def _results(event: Event) -> list[Notice]:
    if event.ended_at is not None:
        text = "calledOff" if event.halted == "cancelled" else "eventOver"
        return [_notice(event, "result", text, event.ended_at, event.ended_at + _RESULT_MS)]
    if last := next((each for each in reversed(event.rounds) if each.over), None):
        return [_notice(event, "result", "roundOver", last.public_at, last.public_at + _RESULT_MS, n=last.number)]
    return []


def facts_for(player: str, notice: Notice, event: Event, table: Table, now: int) -> Facts | None:
    """None if the event's record and table show that the notice does not hold for this player."""
    facts: Facts = {"title": event.title, "event": event.code}
    if notice.kind == "result":
        row = table.row(player)
        if event.halted == "cancelled":
            return facts if table.entered(player) else None
        return facts | {"place": row.place, "total": table.placed} if row and row.line.played else None
    if not table.is_in(player):
        return None
    if notice.facts["n"] == final(event, table, now):
        facts["text"] = "events.finalStarting" if notice.kind == "starting" else "events.finalBegun"
    if notice.kind == "starting":
        is_next = event.next_at is not None and notice.facts["n"] == len(event.rounds) + 1
        return facts | {"starts_at": event.next_at} if is_next else None
    at = event.open_round(now)
    if at is None or at.number != notice.facts["n"]:
        return None
    return facts | {"closes_at": at.closes_at, "urgent": event.plan.together}
