"""A seat's log, the only record of its game: eight bytes for each action, so `seq` is its length over eight.

Each entry also holds the progress that it led to, so standings and progress need no board.
"""

import contextlib
import struct
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..game.actions import BY_NUMBER, Action, Move, number
from ..game.board import RUNS_TO_WIN, Board
from ..game.refusal import Refusal

Log = bytes | bytearray

ENTRY = struct.Struct(">IHBB")  # credit and ms; action; 16 * runs + deals left; headway
SIZE = ENTRY.size
# A day's ms take 27 bits. The five above them hold what was given back for the wait before the action.
_MS_BITS = 27
MS_MASK = (1 << _MS_BITS) - 1
CREDIT_STEP = 10
_BYTES = bytes(range(256))
_RUNS = bytes(state >> 4 for state in _BYTES)
_NO_ACTION = Move(0, 0, 1)  # what damaged bytes are read as; every board refuses it


class Entry(NamedTuple):
    ms: int
    action: Action
    runs: int
    stock: int
    headway: int


def entry(ms: int, action: Action, after: Board, credit: int = 0) -> bytes:
    if credit:
        ms |= credit // CREDIT_STEP << _MS_BITS
    return ENTRY.pack(ms, number(action), len(after.collected) << 4 | after.stock, after.headway)


def length(log: Log) -> int:
    return len(log) // SIZE


def at(log: Log, seq: int) -> Entry:
    """The entry of action number `seq`, counted from 1."""
    ms, action, state, headway = ENTRY.unpack_from(log, (seq - 1) * SIZE)
    return Entry(ms & MS_MASK, BY_NUMBER.get(action, _NO_ACTION), state >> 4, state & 15, headway)


def entries(log: Log) -> Iterator[Entry]:
    return (at(log, seq) for seq in range(1, length(log) + 1))


def last_ms(log: Log) -> int:
    return at(log, length(log)).ms if log else 0


def is_won(log: Log) -> bool:
    return bool(log) and log[-2] >> 4 == RUNS_TO_WIN


def played_by(log: Log, ms: int) -> int:
    """How many of the actions had been made at `ms` on the racer's own clock."""
    return bisect_right(range(1, length(log) + 1), ms, key=lambda seq: at(log, seq).ms)


def credits(log: Log) -> list[int]:
    """The ms that were given back, for each wait that got any."""
    return [(first >> 3) * CREDIT_STEP for first in log[::SIZE].translate(None, _BYTES[:8])]


def credit(log: Log) -> int:
    return sum(credits(log))


def came_at(log: Log, seq: int) -> int:
    """When an action reached the server, in ms since the start, with nothing given back."""
    return at(log, seq).ms + credit(log[: seq * SIZE])


def come_by(log: Log, ms: int) -> int:
    """As `played_by`, with nothing given back."""
    surely, at_most = played_by(log, ms - credit(log)), played_by(log, ms)
    return bisect_right(range(1, at_most + 1), ms, surely, key=lambda seq: came_at(log, seq))


def moves(log: Log) -> int:
    """How many of the actions are moves. The first byte of any other's number is 0x10, 0x20 or 0x30."""
    return length(log) - log[4::SIZE].count(0x10) - undos(log)


def undos(log: Log) -> int:
    """Restarts too."""
    kinds = log[4::SIZE]
    return kinds.count(0x20) + kinds.count(0x30)


def peak(log: Log) -> Entry:
    """The first entry with the most runs and, among those, the most headway. A loop over the entries is too slow."""
    runs = log[6::SIZE].translate(_RUNS)
    most = _largest(runs)
    keep = runs.translate(bytes(most) + b"\xff" + bytes(255 - most))
    headways = (int.from_bytes(log[7::SIZE]) & int.from_bytes(keep)).to_bytes(len(runs))  # 0 where there are fewer runs
    return at(log, headways.index(_largest(headways), runs.index(most)) + 1)


def _largest(values: Log) -> int:
    """As `max`, which would make an object of each."""
    absent = _BYTES.translate(None, values)
    return _BYTES.translate(None, absent)[-1]


def untimed(log: Log) -> bytes:
    """The same game, all played at the start."""
    copy = bytearray(log)
    for offset in range(4):
        copy[offset::SIZE] = bytes(length(log))
    return bytes(copy)


def catch_up(board: Board, log: Log) -> Board:
    """Plays the entries that the board has not had yet."""
    for _, action, _, _ in ENTRY.iter_unpack(log[board.seq * SIZE :]):
        board.play(BY_NUMBER.get(action, _NO_ACTION))
    return board


def sound_part(board: Board, log: Log) -> bytes:
    """The log up to its first action that cannot be played."""
    with contextlib.suppress(Refusal):
        catch_up(board, log)
    return bytes(log[: board.seq * SIZE])


def record(board: Board, timed: Iterable[tuple[int, Action]]) -> bytes:
    """The log of playing these actions at these times."""
    log = bytearray()
    for ms, action in timed:
        board.play(action)
        log += entry(ms, action, board)
    return bytes(log)
