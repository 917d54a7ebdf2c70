"""Players' pages and histories, and their say over their own data."""

from functools import partial

from ...live.hub import Hub
from ...net.feature import Feature
from ...net.heads import Head
from . import api, forgetting, operating, service
from .operating import COMMANDS
from .rules import Raced, raced
from .store import add as add_race
from .store import drop_lost_practice, rule_on_time, void_race
from .store import recent as recent_races
from .views import Rated, RatingStep

__all__ = [
    "COMMANDS",
    "Raced",
    "Rated",
    "RatingStep",
    "add_race",
    "drop_lost_practice",
    "feature",
    "raced",
    "recent_races",
    "rule_on_time",
    "void_race",
]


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
            "POST /api/admin/players/{player}/delete": operating.post_delete,
            "POST /api/admin/players/{player}/export": operating.post_export,
        },
        pages=["player", "me", "link"],
        heads={"me": Head("players.me"), "link": Head("players.addDevice")},
        background=partial(forgetting.count_days, hub),
        due={
            forgetting.KIND: partial(forgetting.delete_absent, hub),
            "erase": hub.players.follow_deletion,
        },
        on_finish=partial(service.note_race, hub),
    )
