"""A club's chat: posts the club's results and events to a channel that a host has connected."""

from functools import partial

from ...live.hub import Hub
from ...net.feature import Feature
from ..clubs import DUE_DAY
from ..events import DUE_FOR_CHAT
from . import store
from .api import ChatApi
from .service import Poster

__all__ = ["feature"]


def feature(hub: Hub) -> Feature:
    poster = Poster(hub)
    api = ChatApi(hub, poster)
    return Feature(
        routes={
            "GET /api/clubs/{code}/chat": api.get,
            "POST /api/clubs/{code}/chat": api.connect,
            "DELETE /api/clubs/{code}/chat": api.disconnect,
        },
        due={DUE_DAY: poster.after_day, DUE_FOR_CHAT: poster.follow_event, store.DUE: poster.post},
        on_club_deleted=partial(store.disconnect, hub.store),
        on_delete=partial(store.forget, hub.store),
        export=api.export,
    )
