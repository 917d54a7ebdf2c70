"""Carries a removal, a ban or a deletion into events, and gives a player their own data. Each is safe to repeat.

No name is stored with an event, so a new one needs nothing here.
"""

from typing import Any

from msgspec.structs import replace

from ....game.refusal import Refusal
from ....store import players
from ....store.standing import copy_standing
from ....store.transaction import retried
from ...rounds import Entries
from ..rules.event import require_not_bound
from ..rules.table import Mark
from ..store import lists
from ..store.rounds import RoundStore, claims_of
from ..store.seasons import Season
from .events import Events, require_host
from .steward import Steward


class People:
    def __init__(self, events: Events, steward: Steward) -> None:
        self._events, self._steward, self._store, self._seasons = events, steward, events.store, events.seasons

    async def _rounds(self, code: str, player: str) -> list[RoundStore]:
        claimed = await claims_of(self._store, player, code).all()
        rounds = (RoundStore.claimed(self._store, code, name) for name in claimed)
        return sorted(rounds, key=lambda each: (each.season, each.number))

    @retried
    async def _mark(self, code: str, player: str, mark: Mark, on: bool) -> None:
        season = await self._seasons.find(code)
        if season and player in season.table.numbers and season.table.has(player, mark) != on:
            await self._seasons.marking(season, player, mark, on).commit()

    async def _follow_up(self, code: str) -> None:
        if season := await self._seasons.find(code):
            await self._events.relist(season.event)
            if season.event.unscored:
                await self._seasons.tally_soon(season, self._seasons.change(code)).run()

    async def remove(self, code: str, by: str, player: str) -> Season:
        season = await self._seasons.read(code)
        require_host(season.event, by)
        require_not_bound(season.event, season.table)
        if player not in season.table.numbers:
            raise Refusal("not_allowed", "`player` is not an entrant of this event.", field="player")
        return await self.expel(code, player)

    async def expel(self, code: str, player: str) -> Season:
        """A season that has finished keeps its table, and the player's results in it."""
        await self._mark(code, player, "removed", on=True)
        season = await self._seasons.read(code)
        for unscored in season.event.unscored:
            await self._steward.seal_attempt(self._events.round(season.event, unscored.number), player, stop=True)
        for played in await self._rounds(code, player):
            if played.season == season.event.season and not season.table.row(player):
                await played.strike(player)
        await self._follow_up(code)
        return await self._seasons.read(code)

    async def follow_standing(self, player: str) -> None:
        codes = await lists.of_player(self._store, player)

        async def mark(named: players.Named | None) -> None:
            for code in codes:
                await self._mark(code, player, "banned", on=bool(named and named.banned))

        await copy_standing(self._store, player, mark)
        for code in codes:
            await Entries(self._store, player).follow_ban([each.board for each in await self._rounds(code, player)])
            await self._follow_up(code)

    async def forget(self, player: str) -> None:
        """A member who signs in again gets the same id, so their removal and their claims on open rounds stay."""
        may_return = await players.may_return(self._store)
        for code in await lists.of_player(self._store, player):
            await Entries(self._store, player).forget([each.board for each in await self._rounds(code, player)])
            kept, for_ms = [], 0
            if season := await self._seasons.find(code):
                await self._erase(code, player, ["banned", "left"] if may_return else ["banned", "left", "removed"])
                for number in range(1, season.event.season + 1):
                    await self._unhost(code, number, player)
                await self._follow_up(code)
                if may_return and season.event.unscored:
                    kept = [self._events.round(season.event, each.number).name for each in season.event.unscored]
                    for_ms = season.event.rounds[-1].public_at - self._events.now()
            await claims_of(self._store, player, code).forget(kept, for_ms)
        await lists.forget_player(self._store, player)

    @retried
    async def _erase(self, code: str, player: str, marks: list[Mark]) -> None:
        season = await self._seasons.read(code)
        if player in season.table.numbers:
            await self._seasons.erasing(season, player, marks).commit()
        for unscored in season.event.unscored:
            await self._events.round(season.event, unscored.number).dismiss(player).run()

    @retried
    async def _unhost(self, code: str, number: int, player: str) -> None:
        season = await self._seasons.find(code, number)
        if season and season.event.host == player:
            event = replace(season.event, host=None, caster_key=None)
            await self._seasons.write(event, self._seasons.unchanged(season)).commit()

    async def export(self, player: str, data: dict[str, Any]) -> None:
        data["events"] = []
        for code in await lists.of_player(self._store, player):
            if season := await self._seasons.find(code):
                event, row = season.event, season.table.row(player)
                played = [
                    {"season": each.season, "round": each.number, **entry}
                    for each in await self._rounds(code, player)
                    if (entry := await Entries(self._store, player).exported(each.board))
                ]
                about = {"code": code, "title": event.title, "season": event.season, "host": event.host == player}
                standing = {"place": season.place_of(player), "points": row and row.line.halves / 2}
                data["events"].append(about | {"entered": season.table.entered(player), **standing, "entries": played})
