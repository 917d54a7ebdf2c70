"""This process's copy of a room, kept while it has a connection there. It tells those connections what happens."""

import asyncio
import math
from collections.abc import Callable, Iterator
from typing import Literal, Protocol

from ..game.board import Board
from ..game.refusal import Refusal
from ..race import course, log
from ..race.room import Room
from ..race.telling import Told
from ..race.view import Progress, RoomView, room_view
from ..store.redis.client import Unavailable
from ..store.rooms import Snapshot
from .clock import Clock, Timer
from .names import HeldNames
from .peer import Peer, broadcast
from .seating import Keeper, LeftBoard, Sitter, board_after

# In a room of more than two, progress is sent at most this often, or its cost would grow with the square of the seats.
_CROWD_PACE_MS = 100
_MOST_STEPS_TOLD = 500  # in a smaller room each action is told, or the last so many of a burst
_TOLD_AT_ONCE = 100  # that their room is gone


class Visitor(Peer, Protocol):
    visit: "Visit | None"
    instance: str


class Visit(Sitter):
    """A connection's stay in a room."""

    __slots__ = ("by_key", "caster_key", "late", "since", "watching")
    peer: Visitor
    mirror: "Mirror"

    def __init__(self, peer: Visitor, player: str, mirror: "Mirror", since: int, epoch: str | None = None) -> None:
        super().__init__(peer, player, mirror, epoch)
        self.since = since
        self.watching = False  # whether the audience, and not the mirror, tells it what happens
        self.caster_key: str | None = None  # what a spectator showed
        self.by_key = False  # only that key makes it a caster, even if its player is the organiser
        self.late = False  # it came for a seat, and there was none


class Audience(Protocol):
    """Those who watch a room on this process. A feature decides what they see."""

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[Visit]: ...

    def add(self, visit: Visit) -> None: ...

    def remove(self, visit: Visit) -> None: ...

    def disband(self) -> None: ...

    def room_changed(self, view: RoomView, anew: bool) -> None: ...

    def progressed(self, news: Progress) -> None: ...


class MirrorOwner(Keeper, Protocol):
    """Reads the room from Redis for a mirror."""

    clock: Clock
    new_audience: Callable[["Mirror"], Audience] | None

    async def look_again(self, mirror: "Mirror", wait: bool) -> bool: ...


class Mirror:
    __slots__ = (
        "_left",
        "_public",
        "_refresh_soon",
        "_timer",
        "_told",
        "audience",
        "away_unstored",
        "code",
        "following",
        "hung_at",
        "lock",
        "logs",
        "names",
        "room",
        "rooms",
        "stale",
        "users",
        "visits",
    )

    def __init__(self, rooms: MirrorOwner, code: str, refresh_soon: Callable[["Mirror"], None]) -> None:
        self.rooms, self.code, self._refresh_soon = rooms, code, refresh_soon
        self.room: Room | None = None
        self.logs: dict[str, bytearray] = {}  # a bot's holds the future: show only `course.played`
        self.names = HeldNames()  # complete only while someone is here
        self.visits: list[Visit] = []  # of those who have a seat, and of the organiser
        self.audience: Audience | None = None
        self.lock = asyncio.Lock()  # held around every call to the store, so that snapshots arrive in order
        self.users = 0  # how many hold the lock or wait for it
        self.away_unstored = False  # someone has gone whom Redis may still have as online here
        self.hung_at = -math.inf  # when a call to the store last failed after a long wait
        self.following = False  # Redis has, or may have, this process among the room's followers
        self.stale = False  # a fresh read is on its way
        self._told = Told({})
        self._left: dict[str, LeftBoard] = {}  # by player
        self._public = False
        self._timer: Timer | None = None

    @property
    def occupied(self) -> bool:
        return bool(self.visits or self.audience)

    @property
    def state(self) -> Literal["occupied", "deserted", "empty"]:
        """It is deserted from when the last connection goes until Redis has its players as away."""
        if self.occupied:
            return "occupied"
        return "deserted" if self.away_unstored else "empty"

    def view(self) -> RoomView:
        assert self.room is not None
        return room_view(self.room, self.logs, self.names.shown(self.room), self.rooms.clock.now())

    async def board(self, snapshot: Snapshot, player: str) -> Board | None:
        """The player's board, if they have begun, worked out without holding the event loop."""
        played = bytes(snapshot.logs.get(player, b""))
        return await board_after(self.rooms.tasks, snapshot.room, played, self._left.pop(player, None))

    async def look_again(self, wait: bool) -> bool:
        return await self.rooms.look_again(self, wait)

    def add(self, visit: Visit, snapshot: Snapshot, watching: bool, board: Board | None = None) -> None:
        """The newcomer's board comes from the snapshot, which was read after older connections lost the seat."""
        visit.peer.visit = visit
        frames = visit.peer.encode(self.view())
        if visit.epoch is not None:
            self.visits.append(visit)
            frames = visit.peer.round_trip.ping() + frames
            frames += visit.deal_in(snapshot.room, snapshot.logs.get(visit.player, b""), board)
        visit.peer.write(frames)
        if watching:
            self.watch(visit)
        self._set_timer()

    def watch(self, visit: Visit) -> None:
        if self.rooms.new_audience:
            visit.watching = True
            self.audience = self.audience or self.rooms.new_audience(self)
            self.audience.add(visit)

    def remove(self, visit: Visit) -> None:
        if visit.peer.closed and (left := visit.left_board()):
            self._left[visit.player] = left
        visit.stand_up()
        visit.peer.visit = None
        if visit.epoch is not None:
            self.visits.remove(visit)
        self._unwatch(visit)

    def _unwatch(self, visit: Visit) -> None:
        if visit.watching and self.audience:
            visit.watching = False
            self.audience.remove(visit)
            self.audience = self.audience or None

    def grow(self, player: str, offset: int, entries: bytes) -> None:
        """Takes another process's news of stored actions, which may come twice, late or never."""
        self.note(player, offset, entries)
        self.rooms.writer.outbox.send()

    def note(self, player: str, offset: int, entries: bytes) -> None:
        played, room = self.logs.get(player), self.room
        if played is None or offset > len(played):
            self._refresh_soon(self)
        elif offset == len(played):
            played += entries
            if room and room.started:
                if len(self.logs) <= 2:
                    self._tell(room, player, len(played) // log.SIZE, _MOST_STEPS_TOLD)
                else:
                    self._wake_by(self._now() + _CROWD_PACE_MS)

    def _tell(self, room: Room, player: str, seq: int, most: int) -> None:
        for news in self._told.news(player, self.logs[player], seq, most, room.opening_headway):
            for visit in self.visits:
                if visit.player != player and not visit.watching:
                    self.rooms.writer.outbox.add(visit.peer, visit.peer.encode(news))
            if self.audience is not None:
                self.audience.progressed(news)

    def adopt(self, snapshot: Snapshot | None, *, anew: bool = False) -> None:
        """Takes what Redis said. `anew` forgets what was held, as a failover can take numbers backwards."""
        if snapshot is None:
            self.close(no_such_room(self.code))
            return
        before, room = self.room, snapshot.room
        anew |= before is not None and before.mended != room.mended
        if anew:
            self._left.clear()
        kept = {} if anew else self.logs
        self.logs = {seat.player: kept.get(seat.player) or bytearray() for seat in room.players}
        for player, played in self.logs.items():
            played += snapshot.logs.get(player, b"")[len(played) :]
        if before is None or anew or not self.occupied:
            self._told = Told(self._played(room))
        elif room.policy.whole_games and room.phase == "finished":
            self._told = Told(self._played(room))  # the rest of a ghost's game counts at once, and the room tells of it
        elif before.started and room.started:
            self._tell_all(room)
        self.room, renamed = room, self.names.adopt(room)
        changed = before is None or _shown_by(before) != _shown_by(room)
        if anew or renamed or changed:
            self._announce(room, anew)
        self._set_timer()

    def _announce(self, room: Room, anew: bool = False) -> None:
        self._public = room.deal_is_public(self.rooms.clock.now())
        for visit in list(self.visits):
            if refusal := _lost_place(room, visit):
                self.remove(visit)
                visit.peer.refuse(refusal)
        if not self.occupied:
            return
        view = self.view()
        broadcast((visit.peer for visit in self.visits if not visit.watching), view)
        if self.audience:
            self.audience.room_changed(view, anew)
        for visit in self.visits:
            played = self.logs.get(visit.player)
            if played is None:
                if not visit.watching:
                    self.watch(visit)  # the host has given up their seat
            elif visit.racer:
                visit.racer.follow(room)
                if anew:
                    visit.racer.distrust(played)
            else:
                self._unwatch(visit)
                if board := visit.deal_in(room, played):
                    visit.peer.write(board)

    def close(self, why: Refusal) -> None:
        visits = list(dict.fromkeys([*self.visits, *(self.audience or ())]))
        if self.audience:
            self.audience.disband()
            self.audience = None
        for visit in visits:
            self.remove(visit)
        self.room = None
        self._send_away([visit.peer for visit in visits], why)

    def _send_away(self, peers: list[Visitor], why: Refusal) -> None:
        """A crowd is told over several turns of the event loop."""
        for peer in peers[:_TOLD_AT_ONCE]:
            if peer.visit is None:  # or it has found another room meanwhile
                peer.refuse(why)
        if rest := peers[_TOLD_AT_ONCE:]:
            asyncio.get_running_loop().call_soon(self._send_away, rest, why)

    def _played(self, room: Room) -> dict[str, int]:
        return {player: log.length(played) for player, played in course.played(room, self.logs, self._now()).items()}

    def _tell_all(self, room: Room) -> None:
        for player, seq in self._played(room).items():
            self._tell(room, player, seq, _MOST_STEPS_TOLD if len(self.logs) <= 2 else 1)
        self.rooms.writer.outbox.send()

    def _now(self) -> int:
        return self.rooms.clock.now()

    def _set_timer(self) -> None:
        """Bots move, and a daily's deal becomes public, without any write to Redis."""
        room = self.room
        if not room or not self.occupied:
            return
        if room.public_at is not None and not self._public:
            self._wake_by(room.public_at)
        if room.phase == "racing" and room.starts_at is not None and room.ends_at is not None:
            for seat in room.players:
                script, told = self.logs[seat.player], self._told.seqs.get(seat.player, 0)
                if told < log.length(script) and (at := room.starts_at + log.at(script, told + 1).ms) <= room.ends_at:
                    self._wake_by(at)

    def _wake_by(self, instant: int) -> None:
        if self._timer is None or instant < self._timer.instant:
            self.stop_timer()
            self._timer = self.rooms.clock.call_at(instant, self._wake)

    def _wake(self) -> None:
        self._timer = None
        if self.room:
            self._tell_all(self.room)
            if not self._public and self.room.deal_is_public(self._now()):
                self._announce(self.room)
            self._set_timer()

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.close()
            self._timer = None


def _shown_by(room: Room) -> object:
    """A round's `public_at` is stored with its event, and can move without a change to the room."""
    return room.version, room.changed_at, room.public_at


def _lost_place(room: Room, visit: Visit) -> Refusal | None:
    member = room.member(visit.player)
    if member is None:
        began = room.phase != "lobby" and visit.player not in room.barred
        return Refusal("removed", "The race began without you." if began else "You no longer have a seat in this room.")
    if member.epoch == visit.epoch:
        return None
    if member.since < visit.since - 1000:
        return Unavailable("Redis has lost the join")
    return Refusal("replaced", "You have joined this room from another tab or device.")


def no_such_room(code: str) -> Refusal:
    return Refusal("no_such_room", f"There is no room {code}. The code may be wrong, or the room may have expired.")
