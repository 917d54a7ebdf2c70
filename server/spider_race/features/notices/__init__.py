"""Notices: the one way in which a feature tells a player something."""

from functools import partial

from ...live.hub import Hub
from ...net.feature import Feature
from . import api
from .delivery import Delivery
from .messages import NoticeGone, NoticeView
from .service import TOPIC, Notices

__all__ = ["NoticeView", "Notices", "feature"]


def feature(hub: Hub) -> Feature:
    notices = Notices(hub)
    delivery = Delivery(hub, notices)
    return Feature(
        replies=[NoticeView, NoticeGone],
        routes={
            "GET /api/me/notices": partial(api.get_notices, notices),
            "POST /api/me/notices/read": partial(api.post_read, notices),
        },
        pages=["notices"],
        topics={TOPIC: delivery.hear},
        on_hello=delivery.present.greet,
        on_close=delivery.present.leave,
        on_delete=notices.forget,
        export=notices.export,
    )
