"""The routes that give a club's tables, as JSON and as CSV."""

from msgspec import Struct

from ...game.refusal import Refusal
from ...net.call import Call
from ...net.endpoint import Bearer, Sheet
from ...net.messages import Text
from ...race import spreadsheet
from ...race.room import Suits
from ..daily import Which, days
from .messages import ClubDay, ClubMonth, OwnClubs
from .rules.month import month_of
from .service import Clubs
from .views import Views

_DAY_COLUMNS = ("place", "player", "name", "points", "counts", "status", "seconds", "actions", "runs", "headway")
_MONTH_COLUMNS = ("place", "player", "name", "points", "played")


class _WhichMonth(Struct, frozen=True):
    suits: Suits | None = None
    month: Text | None = None


class _DaySheet(Which, frozen=True):
    separator: spreadsheet.Separator = "comma"


class _MonthSheet(_WhichMonth, frozen=True):
    separator: spreadsheet.Separator = "comma"


class Tables:
    def __init__(self, clubs: Clubs, views: Views) -> None:
        self._clubs, self._views, self._daily = clubs, views, clubs.days.daily

    async def get_own(self, call: Call, player: Bearer, query: Which) -> OwnClubs:
        """The player's clubs, and where they stand in each on that day. By default, with its usual `suits`."""
        date, *_ = await self._daily.which(query)
        clubs = await self._clubs.of_player(player.id)
        call.limits.work.spend(call.address, sum(len(club.members) for club in clubs))
        return OwnClubs([await self._views.own(club, player.id, date, query.suits or None) for club in clubs])

    async def get_day(self, call: Call, player: Bearer, query: Which) -> ClubDay:
        """A day of the site's daily among a club's members, with their points."""
        club, (date, suits, _) = await self._clubs.asked_for(call, player.id), await self._daily.which(query)
        return ClubDay(date, suits, await self._clubs.days.table(club, date, suits))

    async def get_month(self, call: Call, player: Bearer, query: _WhichMonth) -> ClubMonth:
        """A month's points in a club, today's included. It is `final` once its last day is over."""
        club, today = await self._clubs.asked_for(call, player.id), (await self._daily.today()).date
        month = query.month or month_of(today)
        last_day = days.of_month(month)[-1]
        if month > month_of(today):
            raise Refusal("not_found", f"{month} has not come yet: today is {today}.")
        _, usual, _ = await self._daily.which(Which(date=min(today, last_day)))
        return await self._views.month(club, month, query.suits or usual)

    async def get_day_sheet(self, call: Call, player: Bearer, query: _DaySheet) -> Sheet[str]:
        """A club's day as CSV."""
        day = await self.get_day(call, player, query)
        rows = [
            [
                *(each.place, spreadsheet.identifier(each.player), each.name, each.points, int(each.counts)),
                *(each.status, each.ms / 1000, each.seq, each.runs, each.headway),
            ]
            for each in day.entries
        ]
        call.name_file(f"spider-race-club-{day.date}-{day.suits}-suit.csv")
        return spreadsheet.sheet(_DAY_COLUMNS, rows, query.separator)

    async def get_month_sheet(self, call: Call, player: Bearer, query: _MonthSheet) -> Sheet[str]:
        """A club's month as CSV."""
        month = await self.get_month(call, player, query)
        rows = [(it.place, spreadsheet.identifier(it.player), it.name, it.points, it.played) for it in month.table]
        call.name_file(f"spider-race-club-{month.month}-{month.suits}-suit.csv")
        return spreadsheet.sheet(_MONTH_COLUMNS, rows, query.separator)
