"""Web Push: brings a player's notices to the devices on which they have turned that on."""

from ...live.hub import Hub
from ...net.feature import Feature
from ...settings import Settings
from ..sender import listed_hosts
from .api import InView, PushApi
from .service import Pusher
from .store import DUE

__all__ = ["check_settings", "feature"]


def check_settings(settings: Settings) -> None:
    listed_hosts(settings.outbound_hosts)


def feature(hub: Hub) -> Feature:
    pusher = Pusher(hub)
    api = PushApi(hub, pusher)
    return Feature(
        messages={InView: api.in_view},
        routes={"POST /api/me/push": api.subscribe, "DELETE /api/me/push": api.unsubscribe},
        about_site=api.about_site,
        due={DUE: pusher.run},
        on_notice=pusher.note,
        on_delete=pusher.call_off,
        export=api.export,
    )
