"""The routes by which a page takes a practice game with it, and brings it back."""

from msgspec.structs import replace

from ...game.refusal import Refusal
from ...live.turns import Turns
from ...net.call import Call
from ...net.deals import named_deal
from ...net.endpoint import Bearer
from ...net.messages import NamedDeal, Text
from ...net.session import no_game
from ...race import course, log
from ...race.names import clean_code
from ...race.room import Logs, Room, RoomDeal, Rules
from ...race.view import RoomView
from ..players import drop_lost_practice
from .api import PracticeRules, advise, with_line
from .rules import carried
from .rules.hints import Hint


class CarriedGame(PracticeRules, kw_only=True):
    id: Text
    deal: NamedDeal
    actions: carried.Timed
    ms: carried.Ms = 0  # on the clock when it was stopped
    room: Text | None = None  # in which it began


async def get_held(call: Call, player: Bearer) -> carried.HeldGame:
    """The whole deal of the player's own practice game, and the actions so far."""
    room, logs = await call.read_room(call.path["code"])
    call.limits.work.spend(call.address, log.length(logs.get(player.id, b"")))
    return carried.hand_out(room, logs, player.id)


async def post_game(call: Call, player: Bearer, body: CarriedGame) -> RoomView:
    """Takes a practice game that has ended on the player's device. The same `id` again changes nothing."""
    hub, code = call.hub, carried.code_of(player.id, body.id)
    rules, deal, played = await _read(call, body)
    with call.guessing():
        origin = body.room and clean_code(body.room)
    old = await hub.rooms.records.read(origin) if origin and origin != code else None
    went_on = old and carried.went_on_from(*old, player.id, deal, body.actions)
    if old and went_on and log.is_won(old.logs.get(player.id, b"")):
        return await hub.rooms.view(old)  # Only the answer to its last move was lost.

    if not await hub.rooms.records.record(code):
        call.allow_room()
        call.limits.stored.owe(call.address, len(played) / 1000)
        room = carried.ended_room(code, player, rules, deal, max(body.ms, log.last_ms(played)), hub.clock.now())
        await hub.rooms.create(room, {player.id: played} if played else {})
    made = await hub.rooms.read(code)
    if not made.room.seat(player.id):
        raise Refusal("not_allowed", "That `id` leads to the code of another room. Choose another.")

    def retire(room: Room, logs: Logs, now: int) -> Room:
        return replace(course.stop(room, player.id, now), carried_off=True)

    if old and went_on:
        await hub.rooms.change_if_there(old.room.code, retire)
    if origin and origin != code and (went_on or not old):
        await drop_lost_practice(hub.store, player.id, origin)  # It may have run out of time meanwhile.
    return await hub.rooms.view(made)


async def post_hint(turns: Turns, call: Call, player: Bearer, body: CarriedGame) -> Hint:
    """The honest player's hint, in a practice game that is being played on the player's device."""
    rules, deal, played = await _read(call, body)
    if log.is_won(played):
        raise no_game()
    return await advise(turns, call, player.id, carried.code_of(player.id, body.id), rules, deal, played)


async def _read(call: Call, game: CarriedGame) -> tuple[Rules, RoomDeal, bytes]:
    if len(game.actions) > (most := call.hub.settings.max_actions):
        raise Refusal("too_many_actions", f"A game may have {most} actions.")
    call.limits.work.spend(call.address, len(game.actions))
    deal = named_deal(game.deal)
    rules = game.rules(deal)
    return rules, with_line(deal, rules), await call.hub.compute.quick.run(carried.checked, rules, deal, game.actions)
