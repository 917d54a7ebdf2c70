"""A practice game that a page carries on by itself, with no signal or through a pause, and hands in at its end."""

import hashlib
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from ....game.actions import BY_NUMBER, number
from ....game.refusal import Refusal
from ....race import course, log
from ....race.names import CODE_LENGTH, CODE_LETTERS
from ....race.room import Logs, Player, Room, RoomDeal, Rules
from .alone import practice_room

Ms = Annotated[int, Meta(ge=0, le=86_400_000)]
Timed = list[tuple[Ms, int]]  # when each action was made, and its number; so a long game fits in one request


class HeldGame(Struct):
    columns: list[list[str]]
    stock: list[list[str]]
    actions: Timed


def hand_out(room: Room, logs: Logs, player: str) -> HeldGame:
    """The only way by which the hidden cards of a running game leave the server."""
    if not room.policy.hands_out or not room.seat(player):
        raise Refusal("not_allowed", "Only the player of a practice game may hold its whole deal.")
    return HeldGame(**room.layout().written(), actions=_timed(logs.get(player, b"")))


def _timed(played: log.Log) -> Timed:
    return [(entry.ms, number(entry.action)) for entry in log.entries(played)]


def code_of(player: str, game_id: str) -> str:
    """The same however often the game is handed in, so it gets one room."""
    digest = hashlib.sha256(f"practice\n{player}\n{game_id}".encode()).digest()
    return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[:CODE_LENGTH])


def checked(rules: Rules, deal: RoomDeal, actions: Timed) -> bytes:
    """The game's log. It is refused as its first wrong action would have been in a room."""
    if any(earlier > later for (earlier, _), (later, _) in pairwise(actions)):
        raise Refusal("bad_message", "The times in `actions` go backwards.")
    if unknown := [action for _, action in actions if action not in BY_NUMBER]:
        raise Refusal("bad_message", f"No action has the number {unknown[0]}, which is in `actions`.")
    return log.record(rules.board(deal.layout(rules.suits)), ((ms, BY_NUMBER[action]) for ms, action in actions))


def ended_room(code: str, player: Player, rules: Rules, deal: RoomDeal, ms: int, now: int) -> Room:
    """Its deal is a named one, so it sets no best time: only the page knows how long the game really took."""
    return course.stop(practice_room(code, player, rules, deal, now - ms), player.id, now)


def went_on_from(old: Room, logs: Logs, player: str, deal: RoomDeal, actions: Timed) -> bool:
    """Whether the game began as the player's game in that room, which has not gone another way since."""
    if not old.policy.hands_out or not old.seat(player) or old.layout() != deal.layout(old.rules.suits):
        return False
    begun = [action for _, action in _timed(logs.get(player, b""))]
    return begun == [action for _, action in actions[: len(begun)]]
