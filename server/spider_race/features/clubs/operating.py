"""The operator finds, renames and closes clubs."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ...live.operator import MOST_FOUND
from ...net.call import Call
from ...net.operators import AtConsole, Nothing, Reasoned
from ...race.links import code_in, codes_in
from ...race.names import CODE_LENGTH, fold
from ...store import players
from .api import clean
from .rules.club import invite_in
from .service import Clubs
from .store import clubs


class _ClubSearch(Struct):
    text: Annotated[str, Meta(max_length=300)] = ""


class FoundClub(Struct):
    code: str
    name: str
    note: str
    host: str | None
    host_name: str | None
    members: int


class FoundClubs(Struct):
    clubs: list[FoundClub]
    more: bool


class _ClubRenaming(Reasoned, kw_only=True):
    name: str
    note: str = ""


async def get_clubs(service: Clubs, operator: AtConsole, query: _ClubSearch) -> FoundClubs:
    """Clubs by code, link or a part of their name."""
    hub, part, found = service.hub, fold(query.text).strip(), []
    codes = [*codes_in(query.text), *filter(None, [invite_in(query.text)[:CODE_LENGTH]])]
    async for names in clubs.every_name(hub.store):
        codes += (code for code, name in names.items() if part in fold(name))
        if len(codes) > MOST_FOUND:
            break
    for club in filter(None, [await service.find(code) for code in dict.fromkeys(codes[:MOST_FOUND])]):
        host = await players.named(hub.store, club.first_host) if club.first_host else None
        found.append(
            FoundClub(club.code, club.name, club.note, club.first_host, host.name if host else None, len(club.members))
        )
    return FoundClubs(sorted(found, key=lambda club: (-club.members, club.code)), len(codes) > MOST_FOUND)


async def post_name(service: Clubs, call: Call, operator: AtConsole, body: _ClubRenaming) -> Nothing:
    """Replaces a club's name and note."""
    club, (name, note) = await service.read(code_in(call.path["code"])), await clean(call, body.name, body.note)
    await operator.record("rename_club", club.first_host or "", f"{club.code}, {name}", body.reason)
    await service.edit(club.code, lambda club: replace(club, name=name, note=note))
    return Nothing()


async def post_close(service: Clubs, call: Call, operator: AtConsole, body: Reasoned) -> Nothing:
    """Deletes a club, and ends its events."""
    club = await service.read(code_in(call.path["code"]))
    await operator.record("close_club", club.first_host or "", f"{club.code}, {club.name}", body.reason)
    await service.close(club.code)
    return Nothing()
