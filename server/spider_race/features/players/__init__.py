"""Players' pages and histories, and their say over their own data."""

from functools import partial

from ...live.hub import Hub
from ...net.feature import Feature
from . import api, service, store
from .rules import Raced, raced
from .store import add as add_race
from .store import recent as recent_races
from .store import rule_on_time, void_race
from .views import Rated, RatingStep

__all__ = ["Raced", "Rated", "RatingStep", "add_race", "feature", "raced", "recent_races", "rule_on_time", "void_race"]


def feature(hub: Hub) -> Feature:
    return Feature(
        routes={
            "GET /api/players/{player}": api.get_profile,
            "GET /api/players/{player}/races": api.get_races,
            "GET /api/me": api.get_me,
            "DELETE /api/me": api.delete_me,
            "GET /api/me/export": api.get_export,
            "DELETE /api/me/devices": api.delete_other_devices,
            "POST /api/me/link": api.post_link,
            "POST /api/link": api.use_link,
        },
        pages=["player", "me", "link"],
        due={"erase": hub.players.follow_deletion, "unname": partial(service.unname, hub)},
        on_finish=partial(service.note_race, hub),
        rooms_of=partial(store.rooms_of, hub.store),
    )
