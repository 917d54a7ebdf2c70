"""A race's boards as spectators get them: the logs played against the clock, with no buffer in between."""

import contextlib

from msgspec import Struct

from ....game.board import Board
from ....game.layout import Layout
from ....game.refusal import Refusal
from ....game.view import BoardView, view
from ....race import course, log
from ....race.room import Logs, Room
from .sight import Sight, shown_at, shown_until

# Past this many actions at one time, over all seats, a whole board stands in for a seat's steps.
_MOST_STEPS = 256
# One `wind` plays no more actions than this, and leaves the rest to the next.
_MOST_PLAYED = 500


class Outline(Struct, gc=False, tag="outline"):
    player: str
    heights: list[int]
    stock: int
    runs: int


Picture = BoardView | Outline


class Reel:
    """One for each sight that somebody has, however many they are."""

    def __init__(self, sees: Sight) -> None:
        self._sees = sees
        self._boards: dict[str, Board] = {}
        self._until = -1
        self._layout: Layout | None = None
        self._unshown: set[str] = set()  # boards on their way, of which no picture may be given yet
        self._goals: dict[str, int] = {}
        self._allowance = 0
        self.backlog = 0  # the actions that the last `wind` left unplayed
        self.due_at: int | None = None  # when the clock alone will give `wind` something to do

    def wind(self, room: Room, logs: Logs, now: int) -> list[Picture]:
        """Goes on to what may be shown now, and returns the pictures that take a spectator there."""
        if self._sees == "progress" or not room.started:
            return []
        played = course.played(room, logs, now)
        if self._sees == "live":
            return self._go_to(room, played, {player: log.length(game) for player, game in played.items()})

        until, pictures = shown_until(room, self._sees, now), []
        if until > self._until:
            self._until = until
            pictures = self._go_to(room, played, {player: log.come_by(played[player], until) for player in played})
        elif self.backlog:
            pictures = self._go_to(room, played, self._goals)
        held = self._first_held(played)
        self.due_at = None if held is None else shown_at(room, self._sees, max(held, self._until + 1))
        return pictures

    def whole(self, logs: Logs) -> list[Picture]:
        """All that a newcomer needs before the next `wind`."""
        return [self._whole(player, logs.get(player, b"")) for player in self._boards if player not in self._unshown]

    def _first_held(self, played: Logs) -> int | None:
        if not self._boards:
            return 0
        ahead = ((played[player], board.seq + 1) for player, board in self._boards.items())
        return min((log.came_at(game, seq) for game, seq in ahead if seq <= log.length(game)), default=None)

    def _go_to(self, room: Room, played: Logs, goals: dict[str, int]) -> list[Picture]:
        behind = [player for player, goal in goals.items() if self._seq(player) != goal or player in self._unshown]
        self._goals, self._allowance, self.backlog = goals, _MOST_PLAYED, 0
        pictures: list[Picture] = []
        for player in behind:
            # For a moment after a failover, a log held here can be the start of one game and the end of another.
            with contextlib.suppress(Refusal):
                pictures += self._play(room, player, played[player][: goals[player] * log.SIZE])
        return pictures

    def _seq(self, player: str) -> int | None:
        return self._boards[player].seq if player in self._boards else None

    def _play(self, room: Room, player: str, game: log.Log) -> list[Picture]:
        board, goal = self._boards.get(player), log.length(game)
        # A bot can have been shown past the race's end, before the news of the end came.
        if board is None or board.seq > goal:
            self._layout = self._layout or room.layout()
            board = self._boards[player] = room.rules.board(self._layout)
            self._unshown.add(player)
        stepwise = self._sees != "outlines" and player not in self._unshown
        if stepwise and goal - board.seq <= _MOST_STEPS // len(room.players):
            actions = [entry.action for entry in log.entries(game[board.seq * log.SIZE :])]
            return [view(board, player, board.play(action), action) for action in actions]
        reach = min(goal, board.seq + self._allowance)
        self._allowance -= reach - board.seq
        self._unshown.add(player)
        log.catch_up(board, game[: reach * log.SIZE])
        if reach < goal:
            self.backlog += goal - reach
            return []
        self._unshown.remove(player)
        return [self._whole(player, game)]

    def _whole(self, player: str, game: log.Log) -> Picture:
        board = self._boards[player]
        if self._sees == "outlines":
            return Outline(player, [len(column) for column in board.columns], board.stock, board.runs)
        return view(board, player, action=log.at(game, board.seq).action if board.seq else None)
