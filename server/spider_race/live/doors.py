"""How a connection enters and leaves a room."""

import asyncio
import random
import secrets
from collections.abc import Callable
from functools import partial

from ..game.refusal import Refusal
from ..race import course, lobby
from ..race.room import Logs, Player, Room
from ..store.link import Unavailable
from ..store.rooms import Snapshot
from .mirror import Mirror
from .peer import Peer, Visit
from .rooms import Rooms, unchanged
from .tasks import persist

# When this many drop at once a network has failed, and most will be back before it is worth saying that they went.
_CROWD = 256
_CROWD_SECONDS = (5, 10)


class Doors:
    def __init__(self, rooms: Rooms, max_spectators: int) -> None:
        self._rooms, self._max_spectators = rooms, max_spectators
        self._leaving = 0
        self.on_enter: list[Callable[[Peer], object]] = []

    async def join(self, peer: Peer, player: Player, code: str, *, as_organiser: bool = False) -> None:
        """Takes a seat or resumes one. With `as_organiser`, a host who has no seat stays without."""
        rooms, epoch = self._rooms, secrets.token_urlsafe(9)

        def command(room: Room, logs: Logs, now: int) -> Room:
            if not (as_organiser and room.organiser and room.organiser.player == player.id):
                room = lobby.sit(room, player, now)
            return room.with_member(player.id, epoch=epoch, via=rooms.process, since=now)

        async with rooms.using(code) as mirror:
            visit = Visit(peer, player.id, mirror, rooms.clock.now(), epoch)
            try:
                snapshot = await rooms.commit(mirror, command, enter=True)
            except Unavailable:
                self._mark_away(visit)  # in case the join was stored
                raise
            self._enter(visit, snapshot, watching=not snapshot.room.seat(player.id))

    async def watch(self, peer: Peer, player: str, code: str, caster_key: str | None = None) -> None:
        here = peer.visit
        if here and here.mirror.code == code and _done_racing(here):
            # Still at the table, and so still online, while they watch the others.
            peer.send(here.mirror.view())
            here.mirror.watch(here)
            return
        async with self._rooms.using(code) as mirror:
            if len(mirror.audience or ()) >= self._max_spectators:
                raise Refusal("room_full", f"This room has its {self._max_spectators} spectators on this server.")
            visit = Visit(peer, player, mirror, self._rooms.clock.now())
            visit.caster_key = caster_key
            self._enter(visit, _held(mirror) or await self._rooms.commit(mirror, unchanged, enter=True), watching=True)

    def _enter(self, visit: Visit, snapshot: Snapshot, watching: bool) -> None:
        self.depart(visit.peer)
        if snapshot.logs is not visit.mirror.logs:
            visit.mirror.adopt(snapshot)
        visit.mirror.add(visit, snapshot, watching)
        for hook in self.on_enter:
            hook(visit.peer)

    def depart(self, peer: Peer) -> None:
        """Stops the room's messages. The seat stays."""
        if visit := peer.visit:
            visit.mirror.remove(visit)
            if self._rooms.closing:
                return
            if visit.epoch is None:
                self._rooms.release(visit.mirror)
            else:
                self._mark_away(visit)

    def _mark_away(self, visit: Visit) -> None:
        visit.mirror.leaving += 1
        self._leaving += 1
        self._rooms.tasks.spawn(self._tell_away(visit, crowd=self._leaving > _CROWD))

    async def _tell_away(self, visit: Visit, crowd: bool) -> None:
        if crowd:
            await asyncio.sleep(random.uniform(*_CROWD_SECONDS))
        await persist(partial(self._store_away, visit))
        self._leaving -= 1

    async def _store_away(self, gone: Visit) -> None:
        async with self._rooms.using(gone.mirror.code) as mirror:
            mirror.leaving -= 1  # so that the last one out stops following in the same step
            if any(visit.player == gone.player and visit.since >= gone.since for visit in mirror.visits):
                return
            try:
                away = await self._rooms.commit(
                    mirror, lambda room, _, now: course.disconnect(room, now, epoch=gone.epoch)
                )
            except Unavailable:
                mirror.leaving += 1
                raise
            except Refusal:
                return  # the room is gone
            mirror.adopt(away)

    async def leave(self, peer: Peer, visit: Visit) -> None:
        """Gives up the seat. A refusal leaves the connection where it was."""

        def command(room: Room, logs: Logs, now: int) -> Room:
            member = room.member(visit.player)
            return course.leave(room, visit.player, now) if member and member.epoch == visit.epoch else room

        if visit.epoch is None:
            self.depart(peer)
            return
        async with self._rooms.using(visit.mirror.code) as mirror:
            snapshot = await self._rooms.commit(mirror, command)
            if peer.visit is visit:
                mirror.remove(visit)
            mirror.adopt(snapshot)


def _done_racing(visit: Visit) -> bool:
    seat = visit.mirror.room.seat(visit.player) if visit.mirror.room else None
    return visit.racer is not None and seat is not None and seat.status in ("won", "stopped")


def _held(mirror: Mirror) -> Snapshot | None:
    """A crowd that arrives at once costs Redis one read."""
    return Snapshot(mirror.room, mirror.logs) if mirror.room and mirror.occupied and not mirror.stale else None
