"""How a connection enters and leaves a room."""

import asyncio
import random
import secrets
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from ..game.board import Board
from ..game.refusal import Refusal
from ..race import course, lobby, log
from ..race.room import Logs, Player, Room
from ..store.archive.files import ArchiveDown
from ..store.redis.client import Unavailable
from ..store.rooms import Snapshot
from .mirror import Mirror, Visit, Visitor
from .rooms import Rooms, unchanged
from .tasks import persist

# When this many rooms lose someone at once, a network has failed. Most will be back before it is worth a write.
_CROWD = 256
_CROWD_SECONDS = (10, 15)


class RoomEntry:
    def __init__(self, rooms: Rooms, max_spectators: int) -> None:
        self._rooms, self._max_spectators = rooms, max_spectators
        self.stopping = False  # the server is shutting down
        self._rooms_to_mark = 0
        self.on_enter: list[Callable[[Visitor], object]] = []
        self.on_depart: list[Callable[[Visitor], object]] = []

    async def join(
        self, peer: Visitor, player: Player, code: str, *, as_organiser: bool = False, resume: bool = False
    ) -> None:
        """Takes a seat or resumes one. With `as_organiser`, a host who has no seat stays without.

        With `resume` the player has not asked, so nothing is taken from their other tabs and devices.
        """
        rooms, epoch = self._rooms, f"{peer.instance}.{secrets.token_urlsafe(9)}"

        def command(room: Room, logs: Logs, now: int) -> Room:
            if peer.closed:  # while this waited, the player may have come back on a new connection
                raise Refusal("not_allowed", "The connection has closed.")
            if resume and _went_on_elsewhere(room, player.id, peer.instance):
                raise Refusal("replaced", "You have joined this room from another tab or device.")
            if as_organiser and room.organiser and room.organiser.player == player.id:
                room = replace(room, host=player.id)
            else:
                room = lobby.sit(room, player, now)
            return room.with_member(player.id, epoch=epoch, via=rooms.process, since=now)

        async with rooms.mirrors.using(code) as mirror:
            visit = Visit(peer, player.id, mirror, rooms.clock.now(), epoch)
            try:
                snapshot = await rooms.commit(mirror, command, entering=True)
            except Unavailable as failure:
                if not isinstance(failure, ArchiveDown):
                    self._mark_away(mirror)  # in case the join was stored
                raise
            board = await mirror.board(snapshot, player.id)
            self._enter(visit, snapshot, watching=not snapshot.room.seat(player.id), board=board)

    async def watch(
        self, peer: Visitor, player: str, code: str, key: str | None = None, *, by_key: bool = False, late: bool = False
    ) -> None:
        if not self._rooms.new_audience:
            raise Refusal("room_full", "This site has no spectators.")
        here = peer.visit
        if here and here.mirror.code == code and _done_racing(here):
            # Still at the table, and so still online, while they watch the others.
            peer.send(here.mirror.view())
            here.mirror.watch(here)
            return
        async with self._rooms.mirrors.using(code) as mirror:
            if len(mirror.audience or ()) >= self._max_spectators:
                raise Refusal("room_full", f"This room has its {self._max_spectators} spectators on this server.")
            visit = Visit(peer, player, mirror, self._rooms.clock.now())
            visit.caster_key, visit.by_key, visit.late = key, by_key, late
            snapshot = _held(mirror) or await self._rooms.commit(mirror, unchanged, entering=True)
            self._enter(visit, snapshot, watching=True)

    def _enter(self, visit: Visit, snapshot: Snapshot, watching: bool, board: Board | None = None) -> None:
        self.depart(visit.peer)
        if snapshot.logs is not visit.mirror.logs:
            visit.mirror.adopt(snapshot)
        visit.mirror.add(visit, snapshot, watching, board)
        for hook in self.on_enter:
            hook(visit.peer)

    def depart(self, peer: Visitor) -> None:
        """Stops the room's messages. The seat stays."""
        for hook in self.on_depart:
            hook(peer)
        if visit := peer.visit:
            visit.mirror.remove(visit)
            if visit.epoch is None:
                self._rooms.mirrors.release(visit.mirror)
            else:
                self._mark_away(visit.mirror)

    def _mark_away(self, mirror: Mirror) -> None:
        """One task for each room sees to all who have gone, however long Redis keeps it waiting.

        A server that is stopping leaves that to the sweep, by when most of its players are back on another.
        """
        if not mirror.away_unstored and not self.stopping:
            self._rooms.tasks.spawn(self._mark_away_persistently(mirror.code))
        mirror.away_unstored = True

    async def _mark_away_persistently(self, code: str) -> None:
        self._rooms_to_mark += 1
        if self._rooms_to_mark > _CROWD:
            await asyncio.sleep(random.uniform(*_CROWD_SECONDS))
        await persist(partial(self._store_away, code))
        self._rooms_to_mark -= 1

    async def _store_away(self, code: str) -> None:
        rooms = self._rooms
        async with rooms.mirrors.using(code) as mirror:
            mirror.away_unstored = False  # so that the last one out stops following in the same step

            def command(room: Room, logs: Logs, now: int) -> Room:
                return course.disconnect(room, rooms.process, now, keep={visit.epoch for visit in mirror.visits})

            if mirror.room and not mirror.stale and command(mirror.room, {}, 0) is mirror.room:
                return  # they are back
            try:
                mirror.adopt(await rooms.commit(mirror, command))
            except Unavailable:
                if not mirror.away_unstored:  # Otherwise someone else has gone meanwhile, and their task takes over.
                    mirror.away_unstored = True
                    raise
            except Refusal:
                pass  # the room is gone

    async def leave(self, peer: Visitor, visit: Visit) -> None:
        """Gives up the seat. A refusal leaves the connection where it was."""

        def command(room: Room, logs: Logs, now: int) -> Room:
            member = room.member(visit.player)
            return course.leave(room, visit.player, now) if member and member.epoch == visit.epoch else room

        if visit.epoch is None:
            self.depart(peer)
            return
        async with self._rooms.mirrors.using(visit.mirror.code) as mirror:
            snapshot = await self._rooms.commit(mirror, command)
            if peer.visit is visit:
                mirror.remove(visit)
            mirror.adopt(snapshot)


def _went_on_elsewhere(room: Room, player: str, instance: str) -> bool:
    if member := room.member(player):
        return member.epoch != "" and member.epoch.rpartition(".")[0] != instance
    return room.phase == "lobby" and player not in room.barred  # they have left it from there


def _done_racing(visit: Visit) -> bool:
    seat = visit.mirror.room.seat(visit.player) if visit.mirror.room else None
    if visit.racer is None or seat is None:
        return False
    # The log has a win a moment before the room does.
    return seat.status == "stopped" or log.is_won(visit.mirror.logs[visit.player])


def _held(mirror: Mirror) -> Snapshot | None:
    """A crowd that arrives at once costs Redis one read."""
    return Snapshot(mirror.room, mirror.logs) if mirror.room and mirror.occupied and not mirror.stale else None
