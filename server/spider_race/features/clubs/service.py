"""What members and hosts do to a club, and what a ban or a deletion does."""

import asyncio
import contextlib
import hmac
import secrets
from collections.abc import AsyncIterator, Callable
from typing import Any

from msgspec.structs import replace

from ...game.refusal import Refusal
from ...live.hub import Hub
from ...net.call import Call
from ...race.links import codes_in
from ...race.names import CODE_LENGTH, CODE_LETTERS
from ...store import players
from ...store.transaction import retried
from ..daily import days
from ..events import ClubEvents
from .days import Days
from .rules.club import MOST_MEMBERS, SECRET_LENGTH, Club, invite_in, succession
from .rules.month import COUNTS, month_of
from .store import clubs, memberships, months

Edit = Callable[[Club], Club]  # pure, as it is run again after a conflict


def no_such_club() -> Refusal:
    return Refusal("no_such_club", "There is no such club, you are not a member, or its invite has been replaced.")


def new_secret() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(SECRET_LENGTH))


def require_host(club: Club, player: str) -> None:
    if player not in club.hosts:
        raise Refusal("not_host", "Only a host of the club can do that.")


def require_member(club: Club, player: str) -> None:
    if player not in club.members:
        raise Refusal("not_allowed", "`player` is not a member of this club.", field="player")


class Clubs:
    def __init__(self, hub: Hub) -> None:
        self.hub, self._store, self._now, self.days = hub, hub.store, hub.clock.now, Days(hub)
        self.events = ClubEvents(hub)

    async def find(self, code: str) -> Club | None:
        return await clubs.find(self._store, code)

    async def read(self, code: str) -> Club:
        if found := await self.find(code):
            return found
        raise no_such_club()

    async def of_player(self, player: str) -> list[Club]:
        found = await asyncio.gather(*map(self.find, await memberships.current(self._store, player)))
        return [club for club in found if club and player in club.members]

    async def are_fellows(self, one: str, other: str) -> bool:
        return any(other in club.members for club in await self.of_player(one))

    async def asked_for(self, call: Call, player: str, *, host: bool = False) -> Club:
        """The club in a route's path. An outsider cannot tell it from one that does not exist."""
        club = await self.find(codes[0]) if (codes := codes_in(call.path["code"])) else None
        if club is None or player not in club.members:
            raise no_such_club()
        if host:
            require_host(club, player)
        call.limits.work.spend(call.address, len(club.members))
        return club

    async def invited_to(self, text: str, player: str | None = None) -> Club:
        """A replaced invite still leads a member to their club, as it may be the only link that they have."""
        invite = invite_in(text)
        club = await self.find(invite[:CODE_LENGTH]) if invite else None
        if club is None or not (player in club.members or hmac.compare_digest(invite, club.invite)):
            raise no_such_club()
        return club

    @contextlib.asynccontextmanager
    async def _listed(self, code: str, player: str) -> AsyncIterator[None]:
        """Around the write that makes a member."""
        await memberships.add(self._store, player, code, self._now())
        try:
            yield
        finally:
            await memberships.settle(self._store, player, code, self._now())
        # A deletion changes the player first and their clubs second, so one of the two sees the other.
        if await players.named(self._store, player) is None:
            await self._part(code, player)
            await self._strike(code, player)
            await memberships.forget(self._store, player)

    async def found(self, host: str, name: str, note: str) -> Club:
        club = Club(self.hub.rooms.new_code(), name, note, new_secret(), (host,), frozenset([host]))
        async with self._listed(club.code, host):
            change = clubs.founding(self._store, club)
            await self.days.note_newcomer(change, club.code, host)
            await change.commit()
        return await self.read(club.code)

    @retried
    async def join(self, invite: str, player: str, before_new: Callable[[], object]) -> Club:
        club = await self.invited_to(invite, player)
        if player in club.members:
            return club
        if await clubs.has_removed(self._store, club.code, player):
            raise Refusal("removed", "A host has removed you from this club.")
        # A banned member stays on the list, in case they are let back in, but holds no seat.
        taken = len(club.members)
        if taken >= MOST_MEMBERS:
            taken = len(await players.welcome(self._store, club.members))
        if taken >= MOST_MEMBERS:
            raise Refusal("club_full", f"This club has its {MOST_MEMBERS} members.")
        before_new()
        async with self._listed(club.code, player):
            change = clubs.joining(self._store, club, player, len(club.members) + MOST_MEMBERS - taken)
            await self.days.note_newcomer(change, club.code, player)
            await change.commit()
        has_host = await players.welcome(self._store, club.hosts)
        return await (self.read(club.code) if has_host else self.edit(club.code))

    async def _hosted(self, club: Club, but: str = "") -> Club:
        staying = [player for player in club.members if player != but]
        return replace(club, hosts=succession(staying, club.hosts, await players.welcome(self._store, staying)))

    @retried
    async def edit(self, code: str, edit: Edit = lambda club: club, by: str | None = None) -> Club:
        """With `by`, only if that player is a host. Whatever the edit, the club is left with one."""
        club = await self.read(code)
        if by is not None:
            require_host(club, by)
        if (after := await self._hosted(edit(club))) != club:
            change = clubs.write(self._store, after, clubs.unchanged(self._store, club))
            await change.due(clubs.DUE_AFTER_LEAVING, code, 0).commit()  # an event may be waiting for a host
        return after

    async def leave(self, code: str, player: str, removed_by: str | None = None) -> None:
        await self._part(code, player, removed_by)
        await memberships.settle(self._store, player, code, self._now())

    @retried
    async def _part(self, code: str, player: str, removed_by: str | None = None) -> None:
        """One who leaves keeps the days that they played. One who is removed loses this month's, and cannot return."""
        club = await self.find(code)
        if club is None or (player not in club.members and not removed_by):
            return
        if removed_by:
            require_host(club, removed_by)
        if club.members == (player,):
            await clubs.deletion(self._store, club).commit()
            return
        change = clubs.leaving(self._store, await self._hosted(club, but=player), player)
        if removed_by:
            if code not in await memberships.ever(self._store, player):
                require_member(club, player)
            change.do("SADD", self._store.keys.club(code, "removed"), player)
            this_month = month_of((await self.days.daily.today()).date)
            for month in await months.played(self._store, code):
                if month.month == this_month:
                    month.strike(change, player)
        await change.commit()

    @retried
    async def close(self, code: str) -> None:
        await clubs.deletion(self._store, await self.read(code)).commit()

    async def after_leaving(self, code: str) -> None:
        """Due work."""
        await self.events.follow(code, await clubs.removed(self._store, code))

    async def after_deletion(self, code: str) -> None:
        """Due work."""
        await months.delete(self._store, code)
        await self.events.follow(code)
        for hook in filter(None, (feature.on_club_deleted for feature in self.hub.features)):
            await hook(code)

    async def follow_standing(self, player: str) -> None:
        """A ban may have taken a club's last host, or an event's."""
        for club in await self.of_player(player):
            await self.edit(club.code)
            await clubs.change(self._store, club.code).due(clubs.DUE_AFTER_LEAVING, club.code, 0).commit()

    async def forget(self, player: str) -> None:
        """One who signs in again gets the same id, so on a site with accounts a removal stays."""
        may_return = await players.may_return(self._store)
        for code in await memberships.ever(self._store, player):
            await self._part(code, player)
            await self._strike(code, player)
            if not may_return:
                await self._store.redis.call("SREM", self._store.keys.club(code, "removed"), player)
        await memberships.forget(self._store, player)

    async def _strike(self, code: str, player: str) -> None:
        change = clubs.change(self._store, code).do("HDEL", self._store.keys.club(code, "lobbies"), player)
        for month in await months.played(self._store, code):
            month.strike(change, player)
        await change.commit()

    async def export(self, player: str, data: dict[str, Any]) -> None:
        """Of a club that the player is no longer in, it holds only what is their own."""
        data["clubs"] = []
        for club in filter(None, [await self.find(code) for code in await memberships.ever(self._store, player)]):
            is_member, counted = player in club.members, []
            for month in await months.played(self._store, club.code):
                if card := await month.card(player):
                    marked = zip(days.of_month(month.month), card, strict=False)
                    dates = [date for date, letter in marked if letter == COUNTS]
                    points = next(
                        (each.halves / 2 for each in await month.final_table() if each.player == player), None
                    )
                    counted.append({"month": month.month, "suits": month.suits, "days": dates, "points": points})
            standing = {"member": is_member, "host": player in club.hosts}
            standing["removed"] = await clubs.has_removed(self._store, club.code, player)
            data["clubs"].append(
                {"code": club.code, "name": club.name if is_member else None, **standing, "months": counted}
            )
