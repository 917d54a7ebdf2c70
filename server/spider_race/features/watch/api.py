"""Spectating: following a room, the list of races, the bots' race, and a series' results."""

from msgspec import Struct

from ...game.refusal import Refusal
from ...live import series
from ...live.mirror import Visitor
from ...net.call import Call
from ...net.deals import deal_for
from ...net.endpoint import Sheet
from ...net.messages import Preparing, Text
from ...net.session import Session
from ...race import spreadsheet
from ...race.names import clean_code
from .audience import audience_of
from .bot_race import BOT_RACE_SUITS, BotRace
from .rules import series_sheet

_ROUND_WORK = 100


class Watch(Struct, tag="watch"):
    code: Text
    key: Text | None = None
    newest: bool = False
    by_key: bool = False


class WatchBots(Struct, tag="watch_bots"):
    pass


class GetLead(Struct, tag="get_lead"):
    pass


async def watch_bots(bots: BotRace, session: Session, message: WatchBots) -> None:
    if bots.dealing:
        session.send(Preparing(BOT_RACE_SUITS))
    code = await bots.code(lambda: deal_for(session, None, BOT_RACE_SUITS))
    await session.hub.entry.watch(session, session.player.id, code)


async def watch(session: Session, message: Watch) -> None:
    hub = session.hub
    session.limits.work.check(session.address)
    with session.guessing():
        code = clean_code(message.code)
        held = hub.rooms.mirrors.get(code)
        # A crowd that arrives at a running race need not ask Redis whether there is a later one.
        if message.newest and not (held and held.occupied and held.room and not held.room.next):
            code = (await series.newest(hub.rooms, code)).code
        await hub.entry.watch(session, session.player.id, code, message.key, by_key=message.by_key)
    if session.visit and (audience := audience_of(session.visit.mirror)):
        charge_arrival(session)  # a racer who stays at the table enters no room
        await audience.caught_up()


def charge_arrival(visitor: Visitor) -> None:
    if isinstance(visitor, Session) and visitor.visit and (audience := audience_of(visitor.visit.mirror)):
        visitor.limits.work.owe(visitor.address, audience.take_bill())


async def get_lead(session: Session, message: GetLead) -> None:
    visit = session.here
    if not visit.watching or not (audience := audience_of(visit.mirror)):
        raise Refusal("not_allowed", "The lead is for spectators: send watch first.")
    audience.send_lead(visit)


async def get_series(call: Call, query: spreadsheet.Options) -> Sheet[str]:
    """The results of every round of a series, as CSV."""
    with call.guessing():
        latest = await series.newest(call.hub.rooms, clean_code(call.path["code"]))
    await call.read_room(latest.code)  # ends it, if its time is up
    first, records, separator = latest.series, call.hub.rooms.records, query.separator
    parts = [spreadsheet.sheet(series_sheet.HEADER, [], separator)]
    codes = await records.series.codes(first)
    call.limits.work.spend(call.address, len(codes) * _ROUND_WORK)
    for code in codes:
        if room := await records.record(code):
            parts.append(spreadsheet.lines(series_sheet.rows(room, await call.hub.rooms.names(room)), separator))
    call.name_file(f"spider-race-{first}.csv")
    return "".join(parts)
