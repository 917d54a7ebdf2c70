"""The operator's console, at /admin. Any feature may add routes to it: `net/operators.py` guards them all."""

from functools import partial

from ...live.hub import Hub
from ...net.feature import Feature
from ...store import admin_passes
from . import api, restart, search, signin
from .activity import Activity
from .commands import COMMANDS
from .summary import get_summary
from .visitors import Visitors

__all__ = ["COMMANDS", "feature"]


def feature(hub: Hub) -> Feature:
    activity = Activity(hub)
    visitors = Visitors(hub, activity)
    return Feature(
        replies=[restart.RestartNotice],
        routes={
            "POST /admin/login/{link}": signin.spend_link,
            "GET /admin": signin.get_page,
            "GET /admin/{screen:path}": signin.get_page,
            "GET /api/admin/session": signin.get_session,
            "DELETE /api/admin/session": signin.end_session,
            "GET /api/admin/summary": partial(get_summary, activity, visitors),
            "GET /api/admin/find": search.find,
            "GET /api/admin/log": api.get_log,
            "GET /api/admin/players/{player}": api.get_player,
            "POST /api/admin/players/{player}/rename": api.rename,
            "POST /api/admin/players/{player}/ban": partial(api.ban, True),
            "POST /api/admin/players/{player}/unban": partial(api.ban, False),
            "POST /api/admin/restart": api.announce_restart,
            "POST /api/admin/restart/cancel": api.call_off_restart,
        },
        topics={restart.TOPIC: visitors.hear},
        background=visitors.run,
        on_hello=visitors.present.greet,
        on_close=visitors.present.leave,
        on_finish=activity.count_race,
        on_restore=partial(admin_passes.end_all, hub.store),  # a backup may hold sessions that were ended since
    )
