"""Making a room, entering it, and its lobby."""

import secrets
from contextlib import nullcontext

from msgspec import UNSET, Struct

from ...game.refusal import Refusal
from ...live import resumable, series
from ...live.rooms import Command
from ...race import lobby, log
from ...race.names import clean_code
from ...race.room import Logs, Room
from ...race.view import RoomView
from ...store import awaiting
from ...store.redis.client import Unavailable
from ..call import Call
from ..deals import deal_for
from ..endpoint import Bearer, Svg
from ..feature import Feature
from ..heads import Head
from ..messages import Configure, Create, Join, Leave, Left, Preparing, Ready, Remove, Start
from ..session import Session

_RECORD_WORK = 10


class Rounds(Struct):
    codes: list[str]


class OwnRooms(Struct):
    rooms: list[RoomView]


def feature() -> Feature:
    return Feature(
        messages={
            Create: _create,
            Join: _join,
            Configure: _configure,
            Ready: _ready,
            Start: _start,
            Remove: _remove,
            Leave: _leave,
        },
        replies=[RoomView, Preparing, Left],
        routes={
            "GET /api/rooms/{code}": _get_room,
            "GET /api/rooms/{code}/invite.svg": _get_invite,
            "GET /api/rooms/{code}/rounds": _get_rounds,
            "GET /api/me/rooms": _get_own_rooms,
        },
        pages=["r"],
        heads={"r": Head("home.friend", "heads.invite")},
    )


async def open_room(session: Session, room: Room, logs: Logs | None = None) -> None:
    """Stores a new room, in which the player has a place, and takes the connection there."""
    copied = ((logs or {}).get(seat.player, b"") for seat in room.players if not seat.source)
    session.limits.stored.owe(session.address, sum(map(len, copied)) / 1000)
    if not await session.hub.rooms.create(room, logs):
        raise Refusal("unavailable", "The new room's code was taken. Try again.")
    await session.hub.entry.join(session, session.player, room.code, as_organiser=True)


async def change_room(session: Session, command: Command) -> None:
    """Changes the room that the connection is in. The sender gets a `room` even if nothing changed."""
    mirror = session.here.mirror
    before = mirror.room
    await session.hub.rooms.change(mirror.code, command)
    if before and mirror.room and before.version == mirror.room.version and session.visit:
        session.send(mirror.view())


async def _create(session: Session, message: Create) -> None:
    hub = session.hub
    deal = await deal_for(session, message.deal, lobby.suits_after(message, 1))
    room = lobby.create(hub.rooms.new_code(), session.player, message, deal, _caster_key(), hub.clock.now())
    await open_room(session, room)


def _caster_key() -> str:
    return secrets.token_urlsafe(16)


async def _join(session: Session, message: Join) -> None:
    hub, player = session.hub, session.player
    with nullcontext() if await _is_own(session, message.code) else session.guessing():
        code = clean_code(message.code)
        if message.newest:
            code = await series.resumed_by(hub.rooms, code, player.id)
        try:
            await hub.entry.join(session, player, code, as_organiser=message.or_watch, resume=message.resume)
            if session.visit:  # resuming plays the whole game again, but a racer is never kept from their seat
                actions = log.length(session.visit.mirror.logs.get(player.id, b""))
                session.within_rate(actions // 100)
                session.limits.work.owe(session.address, actions)
            return
        except Refusal as refusal:
            if refusal.code not in ("room_full", "no_such_room"):
                raise
        code = (await series.newest(hub.rooms, code)).code  # an invite lasts for the series
    try:
        await hub.entry.join(session, player, code, as_organiser=message.or_watch, resume=message.resume)
    except Refusal as refusal:
        if refusal.code != "room_full" or not message.or_watch:
            raise
        session.limits.work.check(session.address)
        await hub.entry.watch(session, player.id, code, late=True)


async def _is_own(session: Session, code: str) -> bool:
    """Asked only past the limit on wrong codes, which must not keep a racer from their seat."""
    if session.limits.wrong_codes.left(session.address) >= 1:
        return False
    try:
        return (await session.hub.rooms.read(clean_code(code))).room.member(session.player.id) is not None
    except Refusal:
        return False


async def _configure(session: Session, message: Configure) -> None:
    seen = (await session.hub.rooms.read(session.here.mirror.code)).room
    lobby.require_host(seen, session.player.id)
    suits, deal, key = lobby.suits_after(message, seen.rules.suits), seen.deal, _caster_key()
    named = UNSET if message.deal is None and not deal.named else message.deal
    if named is not UNSET:
        deal = await deal_for(session, named, suits)
    elif not deal.named and suits != seen.rules.suits:
        deal = await deal_for(session, None, suits)  # a proof holds for one suit count

    def command(room: Room, logs: Logs, now: int) -> Room:
        if (room.deal, room.rules.suits) != (seen.deal, seen.rules.suits):
            raise Refusal("not_allowed", "The settings changed meanwhile. Try again.")
        return lobby.configure(room, session.player, message, deal, key, now)

    if deal is seen.deal:
        await change_room(session, command)
        return
    try:
        await change_room(session, command)
    except Refusal as refusal:
        if not isinstance(refusal, Unavailable):  # or else the change may have been stored
            await session.hub.pool.give_back(suits, deal)
        raise
    await session.hub.pool.give_back(seen.rules.suits, seen.deal)


async def _ready(session: Session, message: Ready) -> None:
    await change_room(session, lambda room, _, now: lobby.ready(room, session.player.id, message.ready, now))


async def _start(session: Session, message: Start) -> None:
    await change_room(session, lambda room, _, now: lobby.start(room, session.player.id, now))


async def _remove(session: Session, message: Remove) -> None:
    await change_room(session, lambda room, _, now: lobby.remove(room, session.player.id, message.player))


async def _leave(session: Session, message: Leave) -> None:
    visit = session.here
    await session.hub.entry.leave(session, visit)
    session.send(Left(visit.mirror.code))


async def _get_room(call: Call) -> RoomView:
    """A room, as the socket's `room` message has it."""
    return await call.hub.rooms.view(await call.read_room(call.path["code"]))


async def _get_rounds(call: Call) -> Rounds:
    """The codes of a series' rooms, from round 1. Some may have expired."""
    with call.guessing():
        latest = await series.newest(call.hub.rooms, clean_code(call.path["code"]))
    return Rounds((await call.hub.rooms.records.series.codes(latest.series))[: latest.round])


async def _get_own_rooms(call: Call, player: Bearer) -> OwnRooms:
    """Up to 30 rooms in which the player has a game to play or is the host, running ones first."""
    codes = await awaiting.codes(call.hub.store, player.id, resumable.MOST_READ)
    call.limits.work.spend(call.address, _RECORD_WORK * len(codes))
    return OwnRooms(await resumable.among(call.hub.rooms, codes))


async def _get_invite(call: Call) -> Svg:
    """A room's invite link as a QR code."""
    with call.guessing():
        code = clean_code(call.path["code"])
        await series.newest(call.hub.rooms, code)
    return await call.qr_code(f"r/{code}")
