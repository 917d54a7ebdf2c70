"""Clubs, and the calls for them. docs/reference/clubs.md explains the fields."""

from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlencode

from msgspec import Struct, convert

from .link import code_in


class Member(Struct, frozen=True):
    player: str
    name: str
    host: bool
    online: bool


class Club(Struct, frozen=True):
    code: str
    name: str
    note: str
    invite: str
    members: tuple[Member, ...]
    events: tuple[dict[str, Any], ...]
    lobbies: tuple[dict[str, Any], ...]
    streak: dict[str, int]
    past: tuple[dict[str, Any], ...]


class OwnClub(Struct, frozen=True):
    """One of your clubs, and where you stand in it today."""

    code: str
    name: str
    members: int
    host: bool
    suits: int
    played: int
    place: int | None


class DayEntry(Struct, frozen=True):
    place: int
    player: str
    name: str
    points: float
    counts: bool
    status: str
    ms: int
    runs: int
    headway: int


class MonthRow(Struct, frozen=True):
    place: int
    player: str
    name: str
    points: float
    played: int


class Chat(Struct, frozen=True):
    state: str
    service: str | None
    worked_at: int | None
    failed_at: int | None
    failure: str | None
    status: int | None


class Clubs:
    """`client.clubs`. A `club` is its code, or the link to its page."""

    def __init__(self, fetch: Callable[..., Awaitable[Any]]) -> None:
        self._fetch = fetch

    async def _get(self, club: str, part: str, **query: object) -> Any:
        given = urlencode({name: value for name, value in query.items() if value is not None})
        return await self._fetch(f"clubs/{code_in(club)}{part}?{given}", None)

    async def _post(self, club: str, part: str, **body: object) -> Any:
        return await self._fetch(f"clubs/{code_in(club)}/{part}", body)

    async def mine(self) -> list[OwnClub]:
        return convert((await self._fetch("me/clubs", None))["clubs"], list[OwnClub])

    async def start(self, name: str, note: str = "") -> Club:
        return convert(await self._fetch("clubs", {"name": name, "note": note}), Club)

    async def join(self, invite: str) -> Club:
        """Takes a link with the invite too."""
        return convert(await self._fetch("clubs/join", {"invite": invite}), Club)

    async def leave(self, club: str) -> None:
        await self._post(club, "leave")

    async def get(self, club: str) -> Club:
        return convert(await self._get(club, ""), Club)

    async def daily(self, club: str, suits: int | None = None, date: str | None = None) -> list[DayEntry]:
        return convert((await self._get(club, "/daily", suits=suits, date=date))["entries"], list[DayEntry])

    async def month(self, club: str, suits: int | None = None, month: str | None = None) -> list[MonthRow]:
        return convert((await self._get(club, "/month", suits=suits, month=month))["table"], list[MonthRow])

    async def open_lobby(self, club: str, room: str) -> None:
        await self._post(club, "lobby", room=code_in(room))

    async def rename(self, club: str, name: str, note: str = "") -> Club:
        return convert(await self._post(club, "name", name=name, note=note), Club)

    async def replace_invite(self, club: str) -> Club:
        return convert(await self._post(club, "invite"), Club)

    async def set_host(self, club: str, player: str, host: bool = True) -> Club:
        return convert(await self._post(club, "host", player=player, host=host), Club)

    async def remove(self, club: str, player: str) -> Club:
        return convert(await self._post(club, "remove", player=player), Club)

    async def chat(self, club: str) -> Chat:
        return convert(await self._get(club, "/chat"), Chat)

    async def connect_chat(self, club: str, url: str, language: str | None = None) -> Chat:
        return convert(await self._post(club, "chat", url=url, language=language), Chat)

    async def disconnect_chat(self, club: str) -> None:
        await self._fetch(f"clubs/{code_in(club)}/chat", None, "DELETE")
