"""Keeps this process's attempts in touch with their rounds, which lie in other shards."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass

from ....live.mirror import Mirror, Visitor
from ....live.rooms import unchanged
from ....live.slices import slices
from ....race.room import Owner
from ....race.standings import best
from ...rounds import Followers
from ...rounds.rules import score
from ..service.events import Events
from ..store.rounds import RoundStore

_PAUSE_SECONDS = (0.5, 2)


@dataclass(slots=True)
class _Heard:
    """How far a log has been read, and the best that it had reached."""

    mirror: Mirror
    length: int = 0
    score: int | None = None


class Attempts(Followers[Visitor, _Heard]):
    def __init__(self, events: Events) -> None:
        super().__init__(events.hub.tasks, self._look, *_PAUSE_SECONDS)
        self._events = events

    def note(self, visitor: Visitor) -> None:
        """A connection has entered a room."""
        if (visit := visitor.visit) and visit.mirror.room and visit.mirror.room.owner:
            self.add(visitor, _Heard(visit.mirror))

    async def _look(self) -> None:
        racing: dict[Owner, dict[str, _Heard]] = defaultdict(dict)
        waiting: dict[Owner, dict[str, int | None]] = defaultdict(dict)
        now = self._events.now()
        for visitor, heard in list(self.following.items()):
            room = heard.mirror.room
            if not (visitor.visit and visitor.visit.mirror is heard.mirror and room and room.owner):
                self.remove(visitor)
            elif room.phase == "racing" and room.players[0].arrived:
                racing[room.owner][room.players[0].player] = heard
            elif room.deal_is_public(now):
                self.remove(visitor)
            elif room.phase == "finished":
                waiting[room.owner][room.code] = room.public_at
        for owner, racers in racing.items():
            await self._report(owner, racers)
        for owner, instants in waiting.items():
            await self._tell_if_moved(owner, instants)

    async def _report(self, owner: Owner, racers: dict[str, _Heard]) -> None:
        """Each one's best so far, for the live order of a `together` round."""
        if not owner.together:
            return
        for some in slices(list(racers.items()), 256):
            news = {player: _read_on(player, heard) for player, heard in some if heard.mirror.room}
            if better := {player: each[1] for player, each in news.items() if each[1] != racers[player].score}:
                await RoundStore.of(self._events.store, owner).report(better)
            for player, (length, scored) in news.items():
                racers[player].length, racers[player].score = length, scored

    async def _tell_if_moved(self, owner: Owner, instants: dict[str, int | None]) -> None:
        """A fresh read brings a room the instant at which its deal is public, and its mirror then goes by that."""
        rooms = self._events.hub.rooms
        if (public_at := await rooms.records.public_at(owner)) is not None:
            for some in slices([code for code, instant in instants.items() if instant != public_at], 32):
                await asyncio.gather(*(rooms.change_if_there(code, unchanged, fresh=True) for code in some))


def _read_on(player: str, heard: _Heard) -> tuple[int, int]:
    assert heard.mirror.room is not None
    played = heard.mirror.logs.get(player, b"")
    if heard.score is not None and len(played) == heard.length:
        return heard.length, heard.score
    scored = score(*best(played[heard.length :], heard.mirror.room.opening_headway))
    return len(played), scored if heard.score is None else min(scored, heard.score)
