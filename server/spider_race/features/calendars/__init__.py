"""Calendar subscriptions: a player's events, or a club's, at a secret address that can be replaced."""

from ...live.hub import Hub
from ...net.feature import Feature
from .api import CalendarApi

__all__ = ["feature"]


def feature(hub: Hub) -> Feature:
    api = CalendarApi(hub)
    return Feature(
        routes={"POST /api/me/calendar": api.subscribe, "GET /api/calendars/{secret}.ics": api.get},
        export=api.export,
    )
