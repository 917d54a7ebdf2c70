"""A recorded game, and the way that it took once what was undone is left out."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from ....game.actions import Action, Restart, Undo
from ....game.board import Board
from ....race import log
from ....race.replay import public_game, public_seat
from ....race.room import Logs, Room, RoomDeal, Rules


class Game(NamedTuple):
    rules: Rules
    deal: RoomDeal
    played: bytes  # its log
    cut_off: bool = False  # the race ended while the player was still playing
    had_hints: bool = True  # the honest player's, which only practice offers

    @classmethod
    def of(cls, room: Room, logs: Logs, player: str, now: int) -> Self:
        cut_off = public_seat(room, player, now).done_at is None
        return cls(room.rules, room.deal, public_game(room, logs, player, now), cut_off, room.policy.hints)

    def board(self, seq: int = 0) -> Board:
        """The position after action `seq`."""
        return log.catch_up(self.rules.board(self.deal.layout(self.rules.suits)), self.played[: seq * log.SIZE])


class Path(NamedTuple):
    """From the opening to a restart or the end, by the moves and deals that were never undone."""

    actions: list[Action]
    seqs: list[int]  # the last `seq` at which the game stood after none of them, one of them, and so on


def last_path(played: bytes) -> Path:
    *_, path = paths(played)
    return path


def paths(played: bytes) -> Iterator[Path]:
    """One up to each restart, and one up to the end."""
    path = Path([], [0])
    for seq, entry in enumerate(log.entries(played), 1):
        if isinstance(entry.action, Restart):
            yield path
            path = Path([], [seq])
        elif isinstance(entry.action, Undo):
            path.actions.pop()
            path.seqs[-2:] = [seq]
        else:
            path.actions.append(entry.action)
            path.seqs.append(seq)
    yield path
