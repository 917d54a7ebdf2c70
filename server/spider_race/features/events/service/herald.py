"""Tells an event's entrants of its rounds and results. It is due work of its own, so no round waits for a crowd."""

from ....live.hub import Hub
from ....race.notice import Facts, Notice
from ...notices import Notices
from ..rules import notices as rules
from ..rules.event import Event
from ..store.rounds import RoundStore
from ..store.seasons import Seasons
from .owner import may_see


class Herald:
    def __init__(self, hub: Hub, seasons: Seasons) -> None:
        self._hub, self._seasons, self._notices, self._now = hub, seasons, Notices(hub), hub.clock.now

    async def run(self, name: str) -> int | None:
        """For CODE:SEASON, after each change of its record. Returns when the clock alone calls for the next notice."""
        (code, number), now = name.split(":"), self._now()
        if (season := await self._seasons.find(code, int(number))) is None:
            return None
        for notice in rules.current(season.event, now):
            if not await self._seasons.has_told(season.event, notice):
                await self._notices.tell(list(season.table.numbers), notice)
                await self._seasons.note_told(season.event, notice)
        return min((each.at for each in rules.schedule(season.event) if each.at > now), default=None)

    async def greet(self, event: Event, player: str) -> None:
        """A newcomer gets what the other entrants have been told."""
        for notice in rules.current(event, self._now()):
            await self._notices.tell([player], notice)

    async def look_up(self, player: str, notice: Notice) -> Facts | None:
        _, code, season_number, _ = notice.topic.split(":")
        season = await self._seasons.find(code, int(season_number))
        if not season or not (facts := rules.facts_for(player, notice, season.event, season.table, self._now())):
            return None
        if not await may_see(self._hub, season.event, player):
            return None
        if notice.kind == "starting" or "n" not in notice.facts:
            return facts
        stored = RoundStore(self._hub.store, code, season.event.season, int(notice.facts["n"] or 0))
        holds = await (stored.board.entry(player) if notice.kind == "result" else self._has_yet_to_play(stored, player))
        if holds and notice.kind == "closing" and stored.number > 1:
            # One who let the last round go by too is not forgetting, and one push for each round is enough.
            before = RoundStore(self._hub.store, code, stored.season, stored.number - 1)
            facts["quiet"] = not await before.board.entry(player)
        return facts if holds else None

    async def _has_yet_to_play(self, stored: RoundStore, player: str) -> bool:
        (code,) = await stored.claims(player).codes(stored.name)
        room = await self._hub.rooms.records.record(code) if code else None
        return code is None or (room is not None and room.phase == "lobby")
