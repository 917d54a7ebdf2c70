"""The course of a room through time: its start, its wins and its end."""

from collections.abc import Container

from msgspec.structs import replace

from ..game.refusal import Refusal
from . import lobby, log, own_clock
from .room import Ending, Logs, Room, Seat
from .standings import add_to_tally, rank

ABSENCE_MS = 60_000
HOST_AWAY_MS = 120_000
ABANDONED_MS = 3_600_000
STALE_LOBBY_MS = 86_400_000


def played(room: Room, logs: Logs, now: int) -> dict[str, log.Log]:
    """Every seat's log without what a bot or ghost has yet to do. Nothing else may be shown."""
    if not room.started:
        return {seat.player: b"" for seat in room.players}
    assert room.starts_at is not None and room.ends_at is not None
    ms = (room.ends_at if room.phase == "finished" else min(now, room.ends_at)) - room.starts_at
    cut = {}
    for seat in room.players:
        whole = logs.get(seat.player, b"")
        if seat.result and log.length(whole) > seat.result.seq:
            whole = whole[: seat.result.seq * log.SIZE]  # half of a torn write can come back long after the race
        cut[seat.player] = whole[: log.played_by(whole, ms) * log.SIZE] if seat.scripted else whole
    return cut


def advance(room: Room, logs: Logs, now: int) -> Room:
    """Applies whatever the clock and the logs call for. Doing it twice changes nothing."""
    if room.phase == "lobby":
        due = _hand_over_at(room)
        return lobby.start_if_ready(lobby.hand_over(room), now) if due is not None and now >= due else room
    assert room.starts_at is not None
    if room.phase == "countdown" and now >= room.starts_at and not _lapsing(room):
        seats = (replace(seat, status="racing") if seat.status == "waiting" else seat for seat in room.players)
        room = replace(room, phase="racing", players=tuple(seats))
    if room.phase != "racing":
        return room

    room = _note_finishers(room, logs, now)
    room = _note_out_of_time(room, logs, now)
    if room.policy.whole_games and all(seat.scripted or seat.status != "racing" for seat in room.players):
        room = _note_finishers(room, logs, room.ends_at or now)
    assert room.ends_at is not None and room.starts_at is not None
    done = [room.starts_at + ms for seat in room.players if (ms := own_clock.done_ms(room, seat, logs)) is not None]
    if len(done) == len(room.players) and max(done) <= room.ends_at:
        return _finish(room, logs, max(done), "done", now)
    if now >= room.ends_at and not _deadlines(room, logs):
        in_full = room.ends_at == room.starts_at + 1000 * room.rules.time_limit
        return _finish(room, logs, room.ends_at, "time_limit" if in_full else "grace", now)
    placed = [ms for ms, instant in _unplaced(room, logs) if now >= instant]
    return replace(room, placed_ms=max(placed)) if placed else room


def _deadlines(room: Room, logs: Logs) -> dict[str, int]:
    """When each person who is still racing runs out of time."""
    racing = (seat for seat in room.players if seat.status == "racing" and not seat.scripted)
    return {seat.player: own_clock.runs_out_at(room, own_clock.behind(seat, logs)) for seat in racing}


def _note_out_of_time(room: Room, logs: Logs, now: int) -> Room:
    for player, instant in _deadlines(room, logs).items():
        if now >= instant:
            room = room.with_member(player, status="stopped")
    return room


def _unplaced(room: Room, logs: Logs) -> list[tuple[int, int]]:
    """The ms of each win that has no place yet, and the instant from which nobody can beat it."""
    wins = (log.last_ms(logs.get(seat.player, b"")) for seat in room.players if seat.status == "won")
    return [(ms, own_clock.all_past_at(room, logs, ms)) for ms in wins if ms > room.placed_ms]


def _note_finishers(room: Room, logs: Logs, now: int) -> Room:
    assert room.starts_at is not None and room.ends_at is not None
    ends_at, seats = room.ends_at, []
    for seat in room.players:
        whole = logs.get(seat.player, b"")
        if seat.via and not seat.arrived:
            seat = replace(seat, arrived=True)
        if not seat.scripted and seat.status != "won" and log.is_won(whole):
            won_at = room.starts_at + log.last_ms(whole)
            seat = replace(seat, status="won", done_at=won_at + log.credit(whole))
            if room.rules.grace is not None:
                ends_at = min(ends_at, won_at + 1000 * room.rules.grace)
        seats.append(seat)
    for index, seat in enumerate(seats):
        if _plays_whole_script(seat):
            whole = logs.get(seat.player, b"")
            done_at = room.starts_at + log.last_ms(whole)
            if done_at <= min(now, ends_at):
                seats[index] = replace(seat, status="won" if log.is_won(whole) else "stopped", done_at=done_at)
    return replace(room, players=tuple(seats), ends_at=ends_at)


def _plays_whole_script(seat: Seat) -> bool:
    """So the last action of its log is the end of its game."""
    return seat.scripted and seat.status == "racing" and seat.written is None


def _finish(room: Room, logs: Logs, ends_at: int, why: Ending, now: int) -> Room:
    assert room.starts_at is not None
    # An answered action always counts, even one that slipped in before a win had shortened the race.
    last = max((log.last_ms(logs.get(seat.player, b"")) for seat in room.players if not seat.scripted), default=0)
    room = replace(room, phase="finished", ended=why, ends_at=max(ends_at, room.starts_at + last))
    games = played(room, logs, now)
    results = rank(games, games, room.opening_headway)
    seats = tuple(
        replace(seat, status="won" if log.is_won(games[seat.player]) else "stopped", result=results[seat.player])
        for seat in room.players
    )
    public_at = now if room.public_at is None else room.public_at
    return replace(room, players=seats, public_at=public_at, tally=add_to_tally(room.tally, results))


def next_due(room: Room, logs: Logs) -> int | None:
    """When the clock alone will next change the room."""
    if room.phase == "lobby":
        return min(instant for instant in (expires_at(room), _hand_over_at(room)) if instant is not None)
    if room.phase == "finished":
        return None
    assert room.starts_at is not None and room.ends_at is not None
    if room.phase == "countdown":
        return room.starts_at
    running = (seat.player for seat in room.players if _plays_whole_script(seat))
    scripts_end = [room.starts_at + log.last_ms(logs.get(player, b"")) for player in running]
    deadlines = list(_deadlines(room, logs).values()) or [room.ends_at]
    # A script that outlasts the race has no end to note, even while a racer's own clock still runs.
    noted = [instant for instant in scripts_end if instant <= room.ends_at]
    return min(deadlines + noted + [instant for _, instant in _unplaced(room, logs)])


def _lapsing(room: Room) -> bool:
    return room.phase == "countdown" and room.policy.lapses and not any(seat.via for seat in room.players)


def expires_at(room: Room) -> int | None:
    if room.phase != "lobby":
        return room.starts_at if _lapsing(room) else None
    if room.start_by is not None:
        return room.start_by
    attended = any(member.via for member in room.members)
    return room.changed_at + (STALE_LOBBY_MS if attended else ABANDONED_MS)


def _hand_over_at(room: Room) -> int | None:
    """A lobby must not be stuck with a host who has closed the tab."""
    host = room.member(room.host) if room.host else None
    waiting = [seat.since for seat in room.players if seat.via]
    if not host or host.via or not waiting:
        return None
    return max(host.since, min(waiting)) + HOST_AWAY_MS


def stop(room: Room, player: str, now: int) -> Room:
    seat = room.seat(player)
    if not seat or room.starts_at is None:
        raise Refusal("not_racing", "You have no running game in this room.")
    if seat.status in ("won", "stopped"):
        return room
    return room.with_member(player, status="stopped", done_at=max(now, room.starts_at))


def leave(room: Room, player: str, now: int) -> Room:
    room = room.with_member(player, via=None, epoch="", since=now)
    if room.seat(player):
        if room.phase != "lobby":
            room = stop(room, player, now)
        elif room.policy.hosted:
            room = room.without(player)
    if room.host == player and room.policy.hosted:
        room = lobby.start_if_ready(lobby.hand_over(replace(room, organiser=None) if room.organised else room), now)
    return room


def called_off(room: Room) -> bool:
    """Whether this is a finished match in which someone never got the cards."""
    came = all(seat.arrived or seat.scripted for seat in room.players)
    return room.phase == "finished" and room.policy.rated and not came


def end_at(room: Room, seat: Seat) -> int | None:
    """From when this racer may end the race. Only time that they have spent here, waiting, counts."""
    if room.phase != "racing" or seat.done_at is None or not seat.via:
        return None
    people = [other for other in room.players if other.status == "racing" and not other.scripted]
    if not people:
        return seat.done_at
    if any(other.via for other in people):
        return None
    return max(seat.done_at, seat.since, *(other.since for other in people)) + ABSENCE_MS


def end(room: Room, logs: Logs, player: str, now: int) -> Room:
    if room.phase == "finished":
        return room
    seat = room.seat(player)
    allowed_at = end_at(room, seat) if seat else None
    if allowed_at is None or now < allowed_at:
        raise Refusal("not_allowed", "You can end the race once you are done and the others have been away a minute.")
    people_left = any(other.status == "racing" and not other.scripted for other in room.players)
    return _finish(room, logs, min(now, room.ends_at or now), "absence" if people_left else "early", now)


def disconnect(room: Room, process: str, now: int, keep: Container[str | None] = ()) -> Room:
    """Marks as away whoever is connected through the process, except by the epochs to keep."""
    for member in room.members:
        if member.via == process and member.epoch not in keep:
            room = room.with_member(member.player, via=None, since=now)
    return room


def reconnect(room: Room, epochs: Container[str], process: str, now: int) -> Room:
    """For connections that stayed open while their process lost touch with Redis."""
    for member in room.members:
        if member.epoch in epochs:
            room = room.with_member(member.player, via=process, since=member.since if member.via else now)
    return room
