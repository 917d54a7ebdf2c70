"""What a player can do, and the two bytes in which it is stored."""

import struct
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

Column = Annotated[int, Meta(ge=0, le=9)]


class Move(Struct, frozen=True, gc=False, tag="move"):
    source: Column
    target: Column
    count: Annotated[int, Meta(ge=1, le=13)]


class Deal(Struct, frozen=True, gc=False, tag="deal"):
    pass


class Undo(Struct, frozen=True, gc=False, tag="undo"):
    pass


class Restart(Struct, frozen=True, gc=False, tag="restart"):
    pass


Action = Move | Deal | Undo | Restart


def number(action: Action) -> int:
    """In hex, a move reads source, target, count. These numbers are a stored format."""
    if isinstance(action, Move):
        return action.source << 8 | action.target << 4 | action.count
    return 0x1000 if isinstance(action, Deal) else 0x2000 if isinstance(action, Undo) else 0x3000


_MOVES = [Move(source, target, count) for source in range(10) for target in range(10) for count in range(1, 14)]
_OTHERS: list[Action] = [Deal(), Undo(), Restart()]
BY_NUMBER: dict[int, Action] = {number(action): action for action in _MOVES + _OTHERS}


def pack_line(actions: Iterable[Action]) -> bytes:
    return b"".join(number(action).to_bytes(2) for action in actions)


def unpack_line(packed: bytes) -> list[Action]:
    return [BY_NUMBER[found] for (found,) in struct.iter_unpack(">H", packed)]
