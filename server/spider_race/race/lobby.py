"""A room before its start: seats, settings and the host. Each function returns the new room or raises a `Refusal`."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from ..game.board import UndoRule
from ..game.refusal import Refusal
from .kinds import KINDS, RoomKind
from .room import (
    MOST_SEATS,
    TIME_LIMITS,
    Organiser,
    Player,
    Room,
    RoomDeal,
    Rules,
    Seat,
    Spectate,
    Suits,
    default_grace,
    default_rules,
)

Seconds = Annotated[int, Meta(ge=1, le=86400)]

_MOST_BARRED = 100
_MOST_ROUNDS = 1000
_SEAT_KEPT_MS = 600_000


class RuleChoices(Struct, frozen=True):
    suits: Suits | UnsetType = UNSET
    undo: UndoRule | UnsetType = UNSET
    relaxed: bool | UnsetType = UNSET
    face_up: bool | UnsetType = UNSET
    countdown: Annotated[int, Meta(ge=0, le=600)] | UnsetType = UNSET
    time_limit: Seconds | UnsetType = UNSET
    grace: Seconds | UnsetType | None = UNSET


class Choices(Struct, frozen=True):
    """What a host asks for. What is left out stays as it is."""

    rules: RuleChoices = RuleChoices()
    seats: Annotated[int, Meta(ge=1, le=MOST_SEATS)] | UnsetType = UNSET
    seated: bool | UnsetType = UNSET
    spectate: Spectate | UnsetType = UNSET
    delay: Annotated[int, Meta(ge=0, le=600)] | UnsetType = UNSET
    public: bool | UnsetType = UNSET


def empty_room(code: str, kind: RoomKind, rules: Rules, deal: RoomDeal, seats: int, now: int) -> Room:
    spectate: Spectate = "blind" if KINDS[kind].ranked else "open"
    return Room(code, kind, rules, deal, seats, spectate, series=code, changed_at=now)


def create(code: str, host: Player, choices: Choices, deal: RoomDeal, caster_key: str, now: int) -> Room:
    room = replace(empty_room(code, "friendly", default_rules(1, 2), deal, 2, now), host=host.id)
    room = add_seat(room, host, now)
    # A spectator may be a racer's second browser, so only someone who plays alone is watched with cards by default.
    if choices.seats != 1 or choices.seated is False:
        room = replace(room, spectate="blind")
    return configure(room, host, choices, deal, caster_key, now)


def suits_after(choices: Choices, before: Suits) -> Suits:
    return before if choices.rules.suits is UNSET else choices.rules.suits


def configure(room: Room, host: Player, choices: Choices, deal: RoomDeal, caster_key: str, now: int) -> Room:
    require_host(room, host.id)
    seats = room.seats if choices.seats is UNSET else choices.seats
    rules = _rules(room, choices, seats, deal)
    me = room.member(host.id)
    assert me is not None
    if choices.seated is False and not room.organised:
        if room.organiser:  # who would lose the room and its caster link
            raise Refusal("not_allowed", "You stand in for a host who has no seat, so you must keep yours.")
        room = replace(room.without(host.id), organiser=Organiser(host.id, caster_key, me.epoch, me.via))
    if choices.seated is True and room.organised:
        room = add_seat(replace(room, seats=seats), host, now).with_member(host.id, epoch=me.epoch, via=me.via)
    if seats < len(room.players):
        raise Refusal("not_allowed", f"{len(room.players)} players are seated: remove some before you take seats away.")
    if room.seats == 1 < seats:
        room = replace(room, spectate="blind")  # the default for a race, as in `create`
    given = {name: getattr(choices, name) for name in ("spectate", "delay", "public")}
    return replace(
        room,
        rules=rules,
        seats=seats,
        deal=deal,
        players=tuple(replace(seat, ready=False) for seat in room.players),
        **{name: value for name, value in given.items() if value is not UNSET},
    )


def _rules(room: Room, choices: Choices, seats: int, deal: RoomDeal) -> Rules:
    given = {name: value for name, value in asdict(choices.rules).items() if value is not UNSET}
    if deal.cards is not None:
        given["suits"] = deal.cards.suits
    # A value that was left at its default follows the default.
    if room.rules.time_limit == TIME_LIMITS[room.rules.suits]:
        given.setdefault("time_limit", TIME_LIMITS[given.get("suits", room.rules.suits)])
    if room.rules.grace == default_grace(room.seats):
        given.setdefault("grace", default_grace(seats))
    return replace(room.rules, **given)


def require_host(room: Room, player: str) -> None:
    if room.host != player:
        raise Refusal("not_host", "Only the host can do that.")
    if room.phase != "lobby" or not room.policy.hosted:
        raise Refusal("not_allowed", "That can be done only in the lobby of a friendly race.")


def add_seat(room: Room, player: Player, now: int) -> Room:
    if room.phase != "lobby":
        raise Refusal("room_full", "This race is over." if room.phase == "finished" else "This race has begun.")
    if len(room.players) >= room.seats:
        raise Refusal("room_full", f"All {room.seats} seats are taken." if room.seats > 1 else "The one seat is taken.")
    absent = [other for other in room.reserved if not room.seat(other) and other not in room.barred]
    if player.id not in absent and len(room.players) + len(absent) >= room.seats:
        raise Refusal("room_full", "The seats are kept for those who played the match.")
    if player.id in room.barred:
        raise Refusal("removed", "The host has removed you from this room.")
    seat = Seat(player.id, kind="program" if player.bot else "human", since=now)
    # Whoever holds the caster link sees every board, so it dies when its owner sits down.
    organiser = None if room.organiser and room.organiser.player == player.id else room.organiser
    host = room.host or (None if room.policy.ranked else player.id)
    return replace(room, players=(*room.players, seat), organiser=organiser, host=host)


def sit(room: Room, player: Player, now: int) -> Room:
    """Takes a seat, unless the player has one."""
    if room.seat(player.id):
        return room
    if not room.policy.hosted:
        raise Refusal("room_full", "This game has no seat for anyone else.")
    return add_seat(room, player, now)


def ready(room: Room, player: str, is_ready: bool, now: int) -> Room:
    if not room.seat(player):
        if room.host == player and is_ready:
            return start(room, player, now)
        raise Refusal("not_allowed", "You have no seat in this room.")
    if room.phase != "lobby":
        if is_ready:
            return room
        raise Refusal("not_allowed", "The countdown has begun.")
    return start_if_ready(room.with_member(player, ready=is_ready), now)


def start_if_ready(room: Room, now: int) -> Room:
    everyone = len(room.players) == room.seats and all(seat.ready for seat in room.players)
    return count_down(room, now) if everyone and room.phase == "lobby" and not room.organised else room


def start(room: Room, host: str, now: int) -> Room:
    require_host(room, host)
    racers = tuple(replace(seat, ready=True) for seat in room.players if seat.ready or seat.player == host)
    if not racers:
        raise Refusal("not_allowed", "Nobody is ready yet.")
    return count_down(replace(room, players=racers), now)


def count_down(room: Room, now: int) -> Room:
    starts_at = now + 1000 * room.rules.countdown
    headway = room.rules.board(room.layout()).headway if room.rules.face_up else 0
    ends_at = starts_at + 1000 * room.rules.time_limit
    return replace(room, phase="countdown", starts_at=starts_at, ends_at=ends_at, opening_headway=headway)


def remove(room: Room, host: str, player: str) -> Room:
    require_host(room, host)
    if player == host or not room.seat(player):
        raise Refusal("not_allowed", "There is no other player with that id in this lobby.")
    return replace(room.without(player), barred=(*room.barred, player)[-_MOST_BARRED:])


def hand_over(room: Room) -> Room:
    """Gives the host's role to the earliest other player, one who is here if there is one.

    An organiser has it back when they return, and their caster link works meanwhile.
    """
    others = [seat for seat in room.players if seat.player != room.host and not seat.scripted]
    heir = min(others, key=lambda seat: seat.via is None, default=room.organiser)
    return replace(room, host=heir.player if heir else None)


def require_rematch(room: Room, player: str) -> None:
    if room.phase != "finished" or not room.policy.rematch:
        raise Refusal("not_allowed", "A rematch follows a finished race between people.")
    if not room.seat(player) and room.host != player:
        raise Refusal("not_allowed", "Only the racers and the host can ask for a rematch.")
    if room.round >= _MOST_ROUNDS:
        raise Refusal("not_allowed", f"A series has at most {_MOST_ROUNDS} races: open a new room.")


def rematch(old: Room, code: str, asker: str, deal: RoomDeal, now: int, keep_seats: bool = False) -> Room:
    """The next room of the series, in which those who are still here keep their seats.

    With `keep_seats` the others' wait for them too, through the whole series: a match's code is listed for spectators,
    so knowing it is no invitation.
    """
    staying = [seat for seat in old.players if seat.via or seat.player == asker or _stepped_away(seat, old, now)]
    keeps_role = old.organised or any(seat.player == old.host for seat in staying)
    return replace(
        empty_room(code, "friendly", old.rules, deal, old.seats, now),
        spectate=old.spectate,
        delay=old.delay,
        public=old.public,
        host=old.host if keeps_role else asker,
        organiser=old.organiser and replace(old.organiser, epoch="", via=None),
        players=tuple(Seat(seat.player, kind=seat.kind, since=now) for seat in staying),
        barred=old.barred,
        reserved=tuple(seat.player for seat in old.players) if keep_seats else old.reserved,
        series=old.series,
        round=old.round + 1,
        tally=old.tally,
    )


def _stepped_away(seat: Seat, room: Room, now: int) -> bool:
    """Whether a person saw their game out and went only lately, without `leave`. They may be looking at the replay."""
    done_at = seat.done_at or room.ends_at or now
    return seat.kind == "human" and seat.epoch != "" and seat.since >= max(done_at, now - _SEAT_KEPT_MS)
