"""The operator finds, retitles and ends events, also those that are not public."""

from typing import Annotated

import typer
from msgspec import Meta, Struct

from ....admin_arguments import Reason
from ....game.refusal import Refusal
from ....live.operator import Operator
from ....net.call import Call
from ....net.operators import AtConsole, Nothing, Reasoned
from ....race.links import code_in, codes_in
from ....store import due, players
from ..rules import event as course
from ..rules.event import Event, EventPhase, Halt
from ..service.events import Events
from ..store.seasons import DUE, no_such_event
from .hosting import clean_note, clean_title

MOST_LISTED, _MOST_READ = 50, 1000


class _EventSearch(Struct):
    text: Annotated[str, Meta(max_length=300)] = ""


class FoundEvent(Struct):
    code: str
    title: str
    host: str | None
    host_name: str | None
    phase: EventPhase
    entrants: int
    ends_at: int
    note: str


class FoundEvents(Struct):
    events: list[FoundEvent]
    more: bool


class _Ending(Reasoned):
    cancel: bool = False


class _Retitling(Reasoned, kw_only=True):
    title: str
    note: str = ""


async def get_events(events: Events, operator: AtConsole, query: _EventSearch) -> FoundEvents:
    """Any event by its code or link, and those that have not finished by a part of their title."""
    named, found = codes_in(query.text), []
    unfinished = await due.names(events.store, DUE, _MOST_READ)
    for code in dict.fromkeys([*named, *unfinished]):
        if (season := await events.seasons.find(code)) is None:
            continue
        event = season.event
        if code in named or (event.phase != "finished" and query.text.casefold() in event.title.casefold()):
            host = await players.named(events.store, event.host) if event.host else None
            who = (event.host, host.name if host else None)
            entrants = len(season.table.rows)
            found.append(FoundEvent(code, event.title, *who, event.phase, entrants, event.ends_at, event.note))
    found.sort(key=lambda event: (event.code not in named, -event.entrants, event.code))
    return FoundEvents(found[:MOST_LISTED], len(found) > MOST_LISTED or len(unfinished) == _MOST_READ)


async def post_title(events: Events, call: Call, operator: AtConsole, body: _Retitling) -> Nothing:
    """Replaces an event's title and note, in all its seasons."""
    event = (await events.seasons.read(code_in(call.path["code"]))).event
    title, note = await clean_title(call, body.title), await clean_note(call, body.note)
    await operator.record("retitle", event.host or "", f"{event.code}, {title}", body.reason)
    for number in range(1, event.season + 1):
        await events.reword(event.code, number, title, note)
    return Nothing()


async def end(operator: Operator, text: str, cancel: bool, reason: str) -> Event:
    """As its host could. The host may still begin a new season, unless they are banned."""
    events = Events(operator.hub)
    season = await events.seasons.find(codes[-1]) if (codes := codes_in(text)) else None
    if season is None:
        raise no_such_event()
    code, title = season.event.code, season.event.title
    if season.event.phase == "finished":
        raise Refusal("not_allowed", f"{title} has finished already.")
    action = "cancel" if cancel else "end"
    once = f"{action}:{code}:{season.event.season}"
    await operator.record(action, season.event.host or "", f"{code}, {title}", reason, once)
    how: Halt = "cancelled" if cancel else "host"
    return (await events.change(code, lambda event, now: course.halt(event, how, now), wake=True)).event


async def post_end(call: Call, operator: AtConsole, body: _Ending) -> Nothing:
    """Ends an event, or cancels it."""
    await end(operator, call.path["code"], body.cancel, body.reason)
    return Nothing()


async def end_event(
    operator: Operator,
    event: Annotated[str, typer.Argument(help="Its code, or a link to it.")],
    cancel: Annotated[bool, typer.Option(help="Also stop the attempts that are running, and name no winner.")] = False,
    reason: Reason = "",
) -> None:
    """End an event now, with the table as it stands."""
    print(f"{(await end(operator, event, cancel, reason)).title} is {'cancelled' if cancel else 'ended'}.")


COMMANDS = (end_event,)
