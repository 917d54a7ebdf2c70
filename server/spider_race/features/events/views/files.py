"""An event as a spreadsheet and as a calendar file."""

from collections.abc import Sequence
from datetime import UTC, datetime

from ....live.slices import slices
from ....race import spreadsheet
from ..rules.event import Event
from ..service.events import Events
from ..store.seasons import Season
from .event import EventReader

CALENDAR_WORK = 30  # for each entry; see `Limits.work`

_COLUMNS = ("place", "player", "name", "kind", "points", "played", "out")


async def table_sheet(events: Events, season: Season, separator: spreadsheet.Separator) -> list[bytes]:
    """In parts: whole, the largest would hold the event loop while it is compressed."""
    reader, rounds = EventReader(events, season), season.event.rounds
    past = await reader.past()
    parts = [spreadsheet.sheet([*_COLUMNS, *(f"round_{each.number}" for each in rounds)], [], separator).encode()]
    for some in slices(list(season.table.rows), 16):
        cells: list[list[spreadsheet.Cell]] = [
            [
                season.place_of(row.player),
                spreadsheet.identifier(row.player),
                row.name,
                row.kind,
                row.points,
                row.played,
                row.out,
                *row.round_points,
            ]
            for row in await reader.histories(some, past)
        ]
        parts.append(spreadsheet.lines(cells, separator).encode())
    return parts


def calendar(events: Sequence[tuple[Event, str]], name: str | None = None) -> bytes:
    """A job for a worker process. Each event has its link, and only a subscription has a name. It follows RFC 5545.

    A calendar replaces an entry that it has imported only with one of the same UID and a higher SEQUENCE, and never
    removes one that a newer file leaves out. So every planned round is always there, if only as cancelled.
    """
    import icalendar  # which the server's own process can do without

    file = icalendar.Calendar()
    file.add("prodid", "-//Spider Race//Events//EN")
    file.add("version", "2.0")
    if name:
        file.add("x-wr-calname", name)
    for event, link in events:
        spans = _spans(event)
        for number, (begins, ends) in enumerate(spans, 1):
            entry = icalendar.Event()
            entry.add("uid", f"{event.code}-{event.season}-{number}@spider-race")
            entry.add("sequence", event.revision)
            entry.add("summary", event.title if len(spans) == 1 else f"{event.title} ({number}/{len(spans)})")
            for field, instant in (
                ("dtstamp", event.revised_at),
                ("dtstart", begins),
                ("dtend", max(ends, begins + 1000)),
            ):
                entry.add(field, datetime.fromtimestamp(instant // 1000, UTC))
            entry.add("url", link)
            entry.add("description", link)  # some calendars show no URL
            takes_place = event.halted != "cancelled" and (number <= len(event.rounds) or event.has_more)
            entry.add("status", "CONFIRMED" if takes_place else "CANCELLED")
            entry.add("transp", "OPAQUE" if event.plan.together else "TRANSPARENT")  # an open round makes nobody busy
            file.add_component(entry)
    return bytes(file.to_ical())


def _spans(event: Event) -> list[tuple[int, int]]:
    """A tournament is one entry, and a league one for each round."""
    plan = event.plan
    if plan.together:
        return [(event.opens_at, event.ends_at if event.rounds else event.ends_by)]
    spans = [(each.opens_at, each.closes_at) for each in event.rounds]
    for number in range(len(spans), plan.planned):
        spans.append((spans[-1][1] if spans else event.opens_at, event.turn_after(number + 1)))
    return spans
