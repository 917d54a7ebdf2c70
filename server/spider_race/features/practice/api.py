"""Games that need nobody else: against a bot, against a ghost, and practice."""

from functools import cache
from random import Random
from typing import Annotated, cast

from msgspec import Meta, Struct
from msgspec.structs import replace

from ...bundled import SEEDS
from ...game.board import UndoRule
from ...game.refusal import Refusal
from ...game.shuffle import shuffled
from ...game.solver import wins
from ...game.solver.practice import Grade, PracticeDeal, file_name, parse_deals
from ...live.turns import Turns
from ...net.api.rooms import open_room
from ...net.call import Call
from ...net.caller import Caller
from ...net.deals import deal_for
from ...net.messages import NamedDeal, Text
from ...net.session import Session, no_game
from ...race import log
from ...race.names import DELETED_NAME
from ...race.replay import public_game
from ...race.room import RoomDeal, Rules, Suits
from ...store import names
from ..review import winning_line
from . import plans
from .rules import hints, opponents
from .rules.alone import continued, own_game, practice_room
from .rules.honest_bot import HonestBot, room_with
from .rules.timing import Pace

_SEARCH_WORK = 3000  # a hint that is not merely the rest of the last one
_BEST_BOT_WORK = {1: 13_000, 2: 35_000, 4: 90_000}  # a whole game at strength 5, by suit count


class RaceBot(Struct, tag="race_bot"):
    suits: Suits = 1
    pace: Pace = "casual"
    strength: Annotated[int, Meta(ge=1, le=5)] | None = None  # of the honest player; without it, the bot knows the deal


class RaceGhost(Struct, tag="race_ghost"):
    code: Text
    player: Text


class PracticeRules(Struct):
    suits: Suits = 1
    undo: UndoRule = "free"
    relaxed: bool = False
    face_up: bool = False

    def rules(self, deal: RoomDeal) -> Rules:
        return Rules(cast(Suits, deal.cards.suits) if deal.cards else self.suits, self.undo, self.relaxed, self.face_up)


class Practise(PracticeRules, tag="practise"):
    deal: NamedDeal | None = None


class PlayOn(Struct, tag="play_on"):
    seq: Annotated[int, Meta(ge=0)] | None = None
    code: Text | None = None
    player: Text | None = None


class AskHint(Struct, tag="get_hint"):
    pass


class _PracticeQuery(Struct):
    suits: Suits = 1


class GradedDeal(Struct):
    seed: str
    grade: Grade
    length: int
    columns: list[list[str]]
    stock: list[list[str]]


class PracticeList(Struct):
    suits: Suits
    deals: list[GradedDeal]


async def race_bot(session: Session, message: RaceBot) -> None:
    hub = session.hub
    if message.strength:
        session.limits.work.spend(
            session.address, _BEST_BOT_WORK[message.suits] if message.strength == 5 else _SEARCH_WORK
        )
    deal = await deal_for(session, None, message.suits)
    code, now = hub.rooms.new_code(), hub.clock.now()
    if message.strength is None:
        room, logs = opponents.bot_room(code, session.player, message.suits, deal, message.pace, Random(), now)
    else:
        bot = HonestBot(message.pace, message.strength)
        room, logs = room_with(bot, code, session.player, message.suits, deal, now), {}
    await open_room(session, room, logs)


async def race_ghost(session: Session, message: RaceGhost) -> None:
    hub = session.hub
    old, played = await session.read_room(message.code)
    code, now = hub.rooms.new_code(), hub.clock.now()
    room, logs = opponents.ghost_room(code, session.player, old, played, message.player, now)
    ghosts = [seat.person for seat in room.players if seat.source and seat.person]
    if DELETED_NAME in (await names.shown(hub.store, ghosts, old.over_at)).values():
        room = room.with_member("ghost", name=DELETED_NAME)  # Their account may come back, with the same id.
    session.allow_room()
    await open_room(session, room, logs)


async def get_ghost(call: Call) -> opponents.GhostGame:
    """A finished game that can be raced as a ghost."""
    room, logs = await call.read_room(call.path["code"])
    return opponents.challenge(room, logs, await call.hub.rooms.names(room), call.path["player"], call.hub.clock.now())


async def play_on(session: Session, message: PlayOn) -> None:
    hub = session.hub
    old, logs = await (session.read_room(message.code) if message.code else hub.rooms.read(session.here.mirror.code))
    now = hub.clock.now()
    if message.player is None:
        game = own_game(old, logs, session.player.id, message.seq, now)
    else:
        game = public_game(old, logs, message.player, now)
    room, played = continued(old, game, message.seq, session.player, hub.rooms.new_code(), now)
    session.allow_room()
    seq = log.length(played.get(session.player.id, b""))
    if line := await winning_line(hub.store, old.code, message.player or session.player.id, seq):
        await plans.write(hub.store, "win", room.code, hints.Plan(seq, line))
    await open_room(session, room, played)


async def get_hint(turns: Turns, session: Session, message: AskHint) -> None:
    hub, player = session.hub, session.player.id
    room, logs = await hub.rooms.read(session.here.mirror.code)
    seat = room.seat(player)
    if not room.policy.hints:
        raise Refusal("not_allowed", "The honest player gives hints only in practice.")
    if not seat or seat.status != "racing":
        raise no_game()
    session.send(await advise(turns, session, player, room.code, room.rules, room.deal, bytes(logs.get(player, b""))))


async def advise(
    turns: Turns, caller: Caller, player: str, code: str, rules: Rules, deal: RoomDeal, played: bytes
) -> hints.Hint:
    hub = caller.hub
    plan, win = await plans.read(hub.store, "hint", code), await plans.read(hub.store, "win", code)
    caller.limits.work.spend(caller.address, log.length(played))
    async with turns.take(caller.as_asker(player)):
        hint = await hub.compute.quick.run(hints.hint, rules, deal, played, plan, win)
    # Finding no way on takes the widest search of all.
    if not plan or not hint.actions or hint.actions != plan.actions[hint.seq - plan.seq :]:
        caller.limits.work.owe(caller.address, _SEARCH_WORK)
    await plans.write(hub.store, "hint", code, hints.Plan(hint.seq, hint.actions))
    return hint


async def practise(session: Session, message: Practise) -> None:
    hub = session.hub
    deal = await deal_for(session, message.deal, message.suits)
    rules = message.rules(deal)
    room = practice_room(hub.rooms.new_code(), session.player, rules, with_line(deal, rules), hub.clock.now())
    await open_room(session, room)


def with_line(deal: RoomDeal, rules: Rules) -> RoomDeal:
    """A listed deal brings its line, for the replay. With the cards face up that line may not fit."""
    listed = _listed(rules.suits).get(deal.seed or "") if deal.named else None
    if listed and wins(deal.layout(rules.suits), listed.actions, face_up=rules.face_up):
        return replace(deal, line=bytes.fromhex(listed.line))
    return deal


@cache
def _listed(suits: int) -> dict[str, PracticeDeal]:
    return {deal.seed: deal for deal in parse_deals((SEEDS / file_name(suits)).read_bytes())}


async def get_deals(query: _PracticeQuery) -> PracticeList:
    """The graded practice deals, with their cards."""
    return _practice_list(query.suits)


@cache
def _practice_list(suits: Suits) -> PracticeList:
    deals = _listed(suits).values()
    return PracticeList(
        suits,
        [GradedDeal(deal.seed, deal.grade, deal.length, **shuffled(deal.seed, suits).written()) for deal in deals],
    )
