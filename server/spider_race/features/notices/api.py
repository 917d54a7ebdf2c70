"""A player's list of notices."""

from typing import Annotated

from msgspec import Meta, Struct

from ...net.endpoint import Bearer
from .messages import NoticeList
from .rules import MOST_KEPT
from .service import Notices


class _Read(Struct):
    ids: Annotated[frozenset[str], Meta(max_length=MOST_KEPT)]


async def get_notices(notices: Notices, player: Bearer) -> NoticeList:
    """The player's notices that still hold, newest first."""
    return NoticeList(await notices.listing(player.id))


async def post_read(notices: Notices, player: Bearer, body: _Read) -> NoticeList:
    """Marks notices as read, and gives the list. The id of one that has gone is passed over."""
    await notices.mark(player.id, "read", lambda kept: kept.id in body.ids)
    return NoticeList(await notices.listing(player.id))
