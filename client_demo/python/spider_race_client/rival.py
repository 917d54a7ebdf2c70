"""A rival, and your score against them. docs/reference/rivals.md explains the fields."""

from msgspec import Struct


class Rival(Struct, frozen=True):
    player: str
    name: str
    won: int
    lost: int
    drawn: int
    last: tuple[str, ...]  # "won", "lost" or "drawn", newest first
    online: bool
    blocked: bool
