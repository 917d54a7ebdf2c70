"""Bots and ghosts: seats whose log is written ahead of the clock, so that no process has to play them."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from ....game.actions import unpack_line
from ....game.refusal import Refusal
from ....race import lobby, log, standings
from ....race.kinds import RoomKind
from ....race.replay import public_seat
from ....race.room import (
    Logs,
    Names,
    Player,
    Room,
    RoomDeal,
    Rules,
    Seat,
    Source,
    Status,
    Suits,
    default_grace,
    default_rules,
)
from . import timing
from .timing import Pace

COUNTDOWN = 3


class GhostGame(Struct):
    """The game that a ghost would play."""

    code: str
    player: str
    name: str
    rules: Rules
    status: Status
    ms: int
    seq: int
    runs: int
    headway: int


def bot(deal: RoomDeal, rules: Rules, pace: Pace, chance: Random) -> tuple[Seat, bytes]:
    """A ready seat, and its log: the solver's line at a person's speed. Its id is `bot-` and the pace."""
    line = deal.solution(rules.face_up)
    assert line, "a bot needs a proven deal"
    layout, actions = deal.layout(rules.suits), unpack_line(line)
    total = timing.time_to_win(rules.suits, pace, chance)
    thoughts = list(timing.thoughts(rules.board(layout), actions, chance))
    times = timing.times(thoughts, timing.ms_for_a_thought(total, len(actions), sum(thoughts)))
    seat = Seat(f"bot-{pace}", f"{pace.capitalize()} bot", "bot", ready=True)
    return seat, log.record(rules.board(layout), zip(times, actions, strict=True))


def bot_room(
    code: str, player: Player, suits: Suits, deal: RoomDeal, pace: Pace, chance: Random, now: int
) -> tuple[Room, Logs]:
    rules = replace(default_rules(suits, 2), countdown=COUNTDOWN)
    seat, script = bot(deal, rules, pace, chance)
    return against(code, "bot", player, rules, deal, seat, now), {seat.player: script}


def _raceable(old: Room, logs: Logs, player: str, now: int) -> Seat:
    seat, game = public_seat(old, player, now), logs.get(player, b"")
    if seat.kind == "bot":
        raise Refusal("not_allowed", "A bot leaves no ghost.")
    if not game:
        raise Refusal("not_allowed", "That player made no move, so there is no game to race.")
    if old.played_on_from(game):
        raise Refusal("not_allowed", "That game was played on from another, so it has no true time to race.")
    return seat


def challenge(old: Room, logs: Logs, names: Names, player: str, now: int) -> GhostGame:
    game = logs[_raceable(old, logs, player, now).player]
    runs, headway, ms = standings.best(game, old.opening_headway)
    status: Status = "won" if log.is_won(game) else "stopped"
    return GhostGame(old.code, player, names[player], old.rules, status, ms, log.length(game), runs, headway)


def ghost_room(code: str, player: Player, old: Room, logs: Logs, of: str, now: int) -> tuple[Room, Logs]:
    """A ghost's own ghost is its whole game again, even the part that the end of `old` cut off."""
    raced = _raceable(old, logs, of, now)
    seat = Seat("ghost", raced.name, "ghost", ready=True, source=raced.source or Source(old.code, of))
    deal = replace(old.deal, named=old.deal.named or "seed")
    rules = replace(old.rules, countdown=COUNTDOWN)
    return against(code, "ghost", player, rules, deal, seat, now), {seat.player: bytes(logs[of])}


def against(code: str, kind: RoomKind, player: Player, rules: Rules, deal: RoomDeal, seat: Seat, now: int) -> Room:
    room = lobby.empty_room(code, kind, replace(rules, grace=default_grace(2)), deal, 2, now)
    room = lobby.add_seat(room, player, now)
    return lobby.ready(replace(room, players=(*room.players, seat)), player.id, True, now)
