"""What the server's messages add up to. No I/O."""

from msgspec import convert, structs

from .board import Board
from .errors import Refused
from .event import Event
from .link import Message
from .room import Progress, Room


class State:
    def __init__(self, name: str | None, token: str | None) -> None:
        self.player = ""
        self.name = name
        self.token = token
        self.room: Room | None = None
        self.boards: dict[str, Board] = {}
        self.progress: dict[str, Progress] = {}
        self.put_out: Refused | None = None  # why the player is no longer in the room
        self.watch: Message = {}  # the last `watch` sent, which may hold a caster's key
        self.event: Event | None = None
        self.following: Message | None = None  # what makes a new connection follow the event
        self.restart_at: int | None = None

    def take(self, message: Message) -> None:
        match message["type"]:
            case "welcome":
                self.player, self.name, self.token = message["player"], message["name"], message["token"]
            case "room":
                room = convert(message, Room)
                if self.room is None or self.room.code != room.code:
                    self.leave()
                self.room = room
            case "board":
                self._take_board(convert(message, Board))
            case "progress":
                self.progress[message["player"]] = convert(message, Progress)
            case "event":
                self.event = convert(message, Event)
            case "restart_notice":
                self.restart_at = message["at"]
            case "left" | "queued":
                self.leave()
            case "error" if _puts_out(message):
                self.leave(Refused(message["code"], message["message"]))

    def leave(self, why: Refused | None = None) -> None:
        self.room, self.put_out = None, why
        self.boards.clear()
        self.progress.clear()

    def own_board(self) -> Board:
        if self.player not in self.boards:
            raise self.put_out or Refused("not_racing", "You have no board: no race of yours has begun here.")
        return self.boards[self.player]

    def way_back(self) -> Message | None:
        """The message that returns a new connection to the room, unless another device has the seat."""
        if self.room is None:
            return None
        if self.room.racer(self.player):
            return {"type": "join", "code": self.room.code, "resume": True}
        if self.room.host == self.player:
            return {"type": "join", "code": self.room.code, "resume": True, "or_watch": True}
        return {**self.watch, "type": "watch", "code": self.room.code}

    def _take_board(self, board: Board) -> None:
        held = self.boards.get(board.player)
        if held is None and len(board.columns) < 10:
            return
        columns = {column.index: column for column in (held.columns if held else ()) + board.columns}
        whole = tuple(columns[index] for index in range(10))
        credit = board.credit or (held.credit if held else 0)  # an answer has it only when it has grown
        self.boards[board.player] = structs.replace(board, columns=whole, credit=credit)


def _puts_out(error: Message) -> bool:
    # Unasked for, `no_such_room` means that the lobby has expired.
    return error["code"] in ("replaced", "removed") or (error["code"] == "no_such_room" and "id" not in error)
