"""Spectating."""

from msgspec import Struct

from ...live.audience import Caster
from ...race.names import clean_code
from ..messages import Text
from ..session import Session
from ..site import Site


class Watch(Struct, tag="watch"):
    code: Text
    key: Text | None = None


def install(site: Site) -> None:
    site.on(Watch, _watch)
    site.replies.append(Caster)


async def _watch(session: Session, message: Watch) -> None:
    with session.site.guessing(session.address):
        await session.site.hub.doors.watch(session, session.player.id, clean_code(message.code), message.key)
