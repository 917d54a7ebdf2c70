"""Clubs: a standing group behind one link, with its own table of the daily, its month and its events."""

from functools import partial

from ...live.hub import Hub
from ...net.feature import Feature
from ...net.heads import Head
from ..events import DUE_IN_CLUB
from . import operating, telling
from .api import ClubApi
from .reporting import club_words, reported_club
from .rules.club import Club
from .service import Clubs
from .store.clubs import DUE_AFTER_DELETION, DUE_AFTER_LEAVING
from .store.months import DUE_DAY, DUE_MONTH
from .tables import Tables
from .views import Views

__all__ = ["DUE_DAY", "Club", "Clubs", "club_words", "feature", "reported_club"]


def feature(hub: Hub) -> Feature:
    clubs = Clubs(hub)
    views = Views(clubs)
    api, tables = ClubApi(clubs, views), Tables(clubs, views)
    return Feature(
        routes={
            "POST /api/clubs": api.create,
            "POST /api/clubs/look": api.look,
            "POST /api/clubs/join": api.join,
            "GET /api/me/clubs": tables.get_own,
            "GET /api/clubs/{code}": api.get,
            "GET /api/clubs/{code}/invite.svg": api.get_invite,
            "GET /api/clubs/{code}/daily": tables.get_day,
            "GET /api/clubs/{code}/daily.csv": tables.get_day_sheet,
            "GET /api/clubs/{code}/month": tables.get_month,
            "GET /api/clubs/{code}/month.csv": tables.get_month_sheet,
            "POST /api/clubs/{code}/leave": api.leave,
            "POST /api/clubs/{code}/lobby": api.open_lobby,
            "POST /api/clubs/{code}/name": api.reword,
            "POST /api/clubs/{code}/invite": api.replace_invite,
            "POST /api/clubs/{code}/host": api.set_host,
            "POST /api/clubs/{code}/remove": api.remove,
            "GET /api/admin/clubs": partial(operating.get_clubs, clubs),
            "POST /api/admin/clubs/{code}/name": partial(operating.post_name, clubs),
            "POST /api/admin/clubs/{code}/close": partial(operating.post_close, clubs),
        },
        refusals={"club_full": 400, "no_such_club": 404, "too_many_clubs": 400},
        pages=["c", "clubs", "join"],
        heads={
            "c": Head("clubs.club"),
            "clubs": Head("clubs.clubs", "clubs.tileText"),
            "join": Head("clubs.club", "clubs.gainDaily"),
        },
        preloads={"c": "features/clubs/page.js", "join": "features/clubs/join.js"},
        titles={"join": api.title},
        due={
            DUE_IN_CLUB: partial(telling.tell_of_event, clubs),
            DUE_MONTH: clubs.days.close_month,
            DUE_AFTER_LEAVING: clubs.after_leaving,
            DUE_AFTER_DELETION: clubs.after_deletion,
        },
        on_finish=clubs.days.note_attempt,
        on_standing=clubs.follow_standing,
        on_delete=clubs.forget,
        club=clubs.find,
        fellows=clubs.are_fellows,
        notices={"club": partial(telling.look_up_event, clubs), "lobby": views.lobbies.look_up},
        export=clubs.export,
    )
