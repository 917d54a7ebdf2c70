"""What the webhook tells of a public event that has ended."""

from msgspec import Struct

from ...sender import TOP, Bulletin, Wording
from ...webhook import Result
from ..messages import TableRow
from ..service.events import Events
from .event import EventReader


class EventResult(Struct, frozen=True):
    code: str
    season: int
    title: str
    total: int
    top: list[TableRow]


async def result(events: Events, name: str, words: Wording) -> Result | None:
    """`name` is CODE:SEASON. An event that was cancelled, or that nobody played, is no news."""
    code, _, number = name.partition(":")
    season = await events.seasons.find(code, int(number))
    if season is None or season.event.ended_at is None or season.event.halted == "cancelled":
        return None
    view = await EventReader(events, season).view(limit=TOP)
    if not (top := [row for row in view.table if row.played]):
        return None
    rows = [(row.place, row.name, words.count("events.points", row.points)) for row in top]
    return Result(
        ended_at=season.event.ended_at,
        bulletin=Bulletin([view.title, words.count("daily.players", view.entrants)], rows),
        path=f"e/{code}",
        data=EventResult(code, view.season, view.title, view.entrants, top),
    )
