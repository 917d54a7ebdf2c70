"""Makes the replay of a room. It holds every card, so it exists only once the deal is public."""

from ...game.actions import unpack_line
from ...game.refusal import Refusal
from .. import course, log, own_clock
from ..room import Logs, Names, Room, Seat
from .checksums import checksums
from .document import FORMAT, Cards, Game, Replay, timed


def require_public(room: Room, now: int) -> None:
    if room.phase != "finished":
        raise Refusal("not_public", "This race has not ended, so its deal is not public yet.")
    if not room.deal_is_public(now):
        raise Refusal("not_public", "Others may still play this deal, so it is not public yet.")


def public_seat(room: Room, player: str, now: int) -> Seat:
    require_public(room, now)
    if not (seat := room.seat(player)):
        raise Refusal("no_such_player", "Nobody with that id raced in this room.")
    return seat


def public_game(room: Room, logs: Logs, player: str, now: int) -> bytes:
    """One racer's log, as the replay has it."""
    seat = public_seat(room, player, now)
    return bytes(course.played(room, logs, now)[seat.player])


def replay_of(room: Room, logs: Logs, names: Names, now: int) -> Replay:
    require_public(room, now)
    assert room.starts_at is not None and room.ends_at is not None and room.ended
    played, line = course.played(room, logs, now), room.deal.solution(room.rules.face_up)
    replay = Replay(
        format=FORMAT,
        code=room.code,
        kind=room.kind,
        rules=room.rules,
        named=room.deal.named,
        seed=room.deal.seed,
        commitment=room.deal.commitment,
        kpatience=room.deal.kpatience,
        starts_at=room.starts_at,
        ends_at=room.ends_at,
        ended=room.ended,
        layout=Cards(**room.layout().written()),
        solution=unpack_line(line) if line else None,
        players=[_game(room, seat, names[seat.player], played) for seat in room.players],
    )
    replay.checksums = checksums(replay)
    return replay


def _game(room: Room, seat: Seat, name: str, played: Logs) -> Game:
    assert seat.result
    return Game(
        player=seat.player,
        name=name,
        kind=seat.kind,
        status="won" if seat.status == "won" else "stopped",
        place=seat.result.place,
        ms=seat.result.ms,
        seq=seat.result.seq,
        runs=seat.result.runs,
        headway=seat.result.headway,
        done_ms=own_clock.done_ms(room, seat, played),
        credit=log.credit(played[seat.player]),
        actions=[timed(entry.action, entry.ms) for entry in log.entries(played[seat.player])],
    )
