"""Something that waits for the player, or that they have waited for."""

from msgspec import Struct


class Notice(Struct, frozen=True):
    id: str
    kind: str  # invitation, round, closing, starting, result or daily
    at: int
    path: str  # of the page that it leads to, which `join` and `enter` take as a link
    read: bool
    facts: dict[str, str | int | bool | None]
