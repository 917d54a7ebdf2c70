"""Rivals: the score between two players, blocks, invitations, and who is online."""

from functools import partial

from ...live.hub import Hub
from ...net.feature import Feature
from ..events import DUE_AFTER_CHALLENGE
from .api import RivalsApi
from .invitations import Invitations
from .online import OnlineHere, who_is_online
from .service import Rivals
from .store.blocks import blocked_by, kept_apart

__all__ = ["Rivals", "blocked_by", "feature", "kept_apart", "who_is_online"]


def feature(hub: Hub) -> Feature:
    rivals, online = Rivals(hub), OnlineHere(hub)
    invitations = Invitations(hub, rivals)
    api = RivalsApi(rivals, invitations)
    return Feature(
        routes={
            "GET /api/me/rivals": api.get_rivals,
            "GET /api/me/rivals/{player}": api.get_rival,
            "GET /api/me/blocked": api.get_blocked,
            "PUT /api/me/blocked/{player}": api.block,
            "DELETE /api/me/blocked/{player}": api.unblock,
            "POST /api/invitations": api.invite,
            "POST /api/invitations/decline": api.decline,
        },
        refusals={"too_many_blocked": 400},
        pages=["rivals"],
        due={DUE_AFTER_CHALLENGE: rivals.count_challenge},
        notices={"invitation": invitations.look_up, "declined": invitations.look_up_answer},
        background=online.run,
        on_hello=online.present.greet,
        on_close=online.present.leave,
        on_finish=rivals.count_race,
        on_ruling=rivals.follow_ruling,
        deaf_to=partial(kept_apart, hub.store),
        on_delete=rivals.forget,
        export=rivals.export,
    )
