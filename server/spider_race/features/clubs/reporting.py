"""What a report of a club is about."""

from ...live.hub import Hub
from ...race.links import codes_in
from ...store.store import Store
from ..events import HostsWords
from .rules.club import Club
from .service import Clubs
from .store import clubs


def _words(club: Club) -> HostsWords:
    return HostsWords(club.code, club.name, club.note, club.first_host)


async def club_words(store: Store, code: str) -> HostsWords | None:
    return _words(club) if (club := await clubs.find(store, code)) else None


async def reported_club(hub: Hub, text: str, by: str) -> HostsWords:
    """A member may give the code. Anyone else has seen the name only if they hold the invite."""
    club = await clubs.find(hub.store, codes[-1]) if (codes := codes_in(text)) else None
    return _words(club if club and by in club.members else await Clubs(hub).invited_to(text))
