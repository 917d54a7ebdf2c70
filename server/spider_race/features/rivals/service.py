"""Counts finished races in their scores, and shows a player their rivals."""

import asyncio
from typing import Any

from msgspec import Struct

from ...live.hub import Hub
from ...race.room import Room
from ...store import players
from ...store.rooms import Snapshot
from ...store.store import DAY_MS
from ..events import Seasons
from . import rules
from .online import who_is_online
from .rules import Meeting, Outcome, Score
from .store import blocks
from .store.scores import Scores

PAGE = 100
_SPARE_MS = 8 * DAY_MS  # a recording's room outlives that of its second game by up to a week
_CHALLENGE_MS = 31 * DAY_MS  # for so long, a ruling on a challenge changes the score


class RivalView(Struct):
    player: str
    name: str
    won: int
    lost: int
    drawn: int
    last: list[Outcome]  # newest first
    met_at: int | None
    online: bool
    blocked: bool
    invitable: bool


class Rivals:
    """It keeps nothing but a cache, so any feature may have one."""

    def __init__(self, hub: Hub) -> None:
        self._hub, self._store = hub, hub.store
        self._scores, self._seasons = Scores(hub.store), Seasons(hub.store)

    async def count_race(self, finished: Snapshot) -> None:
        if met := rules.meeting_in(finished.room):
            await self._count(met, self._remembered(finished.room))

    async def void_race(self, room: Room) -> None:
        """Takes a race out of its score for good, even if it has yet to be counted."""
        if met := rules.meeting_in(room):
            await self._count(met._replace(outcome=None), self._remembered(room), anew=True)

    def _remembered(self, room: Room) -> int:
        """A race can be settled again, or voided, for as long as its room is kept."""
        return self._hub.rooms.records.kept_for(room, self._hub.clock.now()) + _SPARE_MS

    async def count_challenge(self, name: str, anew: bool = False) -> None:
        """Due work for CODE:SEASON. An event of one round is a race of two if it had just two entrants."""
        code, number = name.split(":")
        season = await self._seasons.find(code, int(number))
        if season is None or season.event.ended_at is None or not season.event.plan.is_challenge:
            return
        entrants, ended_at = list(season.table.numbers), season.event.ended_at
        if len(season.table.roster) != 2 or len(entrants) != 2:
            return
        if not anew or self._hub.clock.now() < ended_at + _CHALLENGE_MS:
            met = rules.meeting(f"{code}.{number}", ended_at, {player: season.place_of(player) for player in entrants})
            await self._count(met, _CHALLENGE_MS, anew=anew)

    async def follow_ruling(self, round_name: str) -> None:
        kind, code, number, *_ = round_name.split(":")
        if kind == "event":
            await self.count_challenge(f"{code}:{number}", anew=True)

    async def _count(self, met: Meeting, keep: int, *, anew: bool = False) -> None:
        await self._scores.count(met, keep, anew=anew)
        # Read after the write, so that a deletion at the same moment sees the score, or is seen here.
        named = await players.names(self._store, met.pair)
        for player, other in (met.pair, met.pair[::-1]):
            if player not in named:
                await self._scores.forget_pair(player, other)

    async def know_each_other(self, player: str, other: str) -> bool:
        """Whether they are rivals or fellow members."""
        if player == other:
            return False
        if await self._scores.between(player, other):
            return True
        asked = (feature.fellows(player, other) for feature in self._hub.features if feature.fellows)
        return any(await asyncio.gather(*asked))

    async def one(self, player: str, other: str, name: str) -> RivalView:
        """A stranger has an empty score, and is never shown as online."""
        known, blocked = await self.know_each_other(player, other), await blocks.has_blocked(self._store, player, other)
        online = known and bool(await who_is_online(self._store, [other]))
        return _rival(other, name, await self._scores.between(player, other) or Score(), online, blocked, known)

    async def page(self, player: str, offset: int, limit: int) -> tuple[int, list[RivalView]]:
        """The last met first. One who is banned is counted in the total, and left out of the page."""
        total, others = await self._scores.rivals(player, offset, limit)
        named, online, blocked, scores = await asyncio.gather(
            players.names(self._store, others),
            who_is_online(self._store, others),
            blocks.blocked_by(self._store, player),
            asyncio.gather(*(self._scores.between(player, other) for other in others)),
        )
        return total, [
            _rival(other, named[other].name, score, other in online, other in blocked, known=True)
            for other, score in zip(others, scores, strict=True)
            if score and other in named and not named[other].banned
        ]

    async def forget(self, player: str) -> None:
        await self._scores.forget(player)
        await blocks.forget(self._store, player)

    async def export(self, player: str, data: dict[str, Any]) -> None:
        total, data["rivals"] = await self.page(player, 0, PAGE)
        for offset in range(PAGE, total, PAGE):
            data["rivals"] += (await self.page(player, offset, PAGE))[1]
        data["blocked"] = sorted(await blocks.blocked_by(self._store, player))


def _rival(other: str, name: str, score: Score, online: bool, blocked: bool, known: bool) -> RivalView:
    last, met_at = [each.outcome for each in score.last], score.last[0].at if score.last else None
    return RivalView(
        other, name, score.won, score.lost, score.drawn, last, met_at, online, blocked, known and not blocked
    )
