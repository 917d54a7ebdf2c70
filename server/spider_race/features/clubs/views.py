"""Puts together what a club's page shows. Nothing here reads more of the site than the club's own members."""

import asyncio
from collections.abc import Sequence

from ..rivals import who_is_online
from ..rounds.rules import places
from .lobbies import Lobbies
from .messages import ClubMonth, ClubView, MemberView, MonthRow, OwnClub, Winners
from .names import MemberNames
from .rules.club import Club
from .rules.month import Total, month_of
from .service import Clubs
from .store import months
from .store.months import Month

_MOST_PAST, _MOST_WINNERS = 36, 10  # months, counting each suit count; and those who share one


class Views:
    def __init__(self, clubs: Clubs) -> None:
        self._store, self._days = clubs.hub.store, clubs.days
        self.lobbies, self._events = Lobbies(clubs), clubs.events

    async def club(self, club: Club, player: str) -> ClubView:
        today, played = (await self._days.daily.today()).date, await months.played(self._store, club.code)
        past = [month for month in played if month.month < month_of(today)][:_MOST_PAST]
        tops = await asyncio.gather(*(month.final_table(_MOST_WINNERS) for month in past))
        names, online = MemberNames(self._store, club), await who_is_online(self._store, club.members)
        await names.learn(total.player for top in tops for total in top)
        return ClubView(
            code=club.code,
            name=club.name,
            note=club.note,
            invite=club.invite,
            members=[
                MemberView(each, names.name(each), each in club.hosts, each in online)
                for each in filter(names.is_welcome, club.members)
            ],
            events=await self._events.listed(club.code, player),
            lobbies=await self.lobbies.listed(club, names, player),
            streak=await months.streak(self._store, club.code, today),
            suits=await self._usual_suits(played),
            past=[
                Winners(month.month, month.suits, [row for row in rows if row.place == 1])
                for month, top in zip(past, tops, strict=True)
                if (rows := _rows(top, names))
            ],
        )

    async def _usual_suits(self, played: list[Month]) -> int:
        sizes = [(await month.size(), -month.suits) for month in played if month.month == played[0].month]
        return -max(sizes)[1] if sizes else await self._days.daily.first_offered()

    async def month(self, club: Club, which: str, suits: int) -> ClubMonth:
        month, names = Month(self._store, club.code, which, suits), MemberNames(self._store, club)
        final = await month.final_table()
        totals = final or await self._days.totals(club, month, await month.cards())
        await names.learn(total.player for total in totals)
        return ClubMonth(which, suits, bool(final), _rows(totals, names))

    async def own(self, club: Club, player: str, date: str, suits: int | None) -> OwnClub:
        suits = suits or await self._usual_suits(await months.played(self._store, club.code))
        entries, _ = await self._days.standings(club, date, suits)
        own = entries.get(player)
        place = places(entry.score for entry in entries.values())[own.score] if own else None
        streak = await months.streak(self._store, club.code, (await self._days.daily.today()).date)
        return OwnClub(
            club.code, club.name, len(club.members), player in club.hosts, streak, suits, len(entries), place
        )


def _rows(totals: Sequence[Total], names: MemberNames) -> list[MonthRow]:
    shown = [total for total in totals if names.is_welcome(total.player)]
    place = places(-total.halves for total in shown)
    return [
        MonthRow(place[-halves], player, names.name(player), halves / 2, played) for player, halves, played in shown
    ]
