"""One player on one server."""

import asyncio
import warnings
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Self, TypeVar
from urllib.parse import quote

from msgspec import convert, structs

from .advice import Hint, Review, fetch_review
from .board import Board, Move
from .calls import Calls
from .club import Clubs
from .errors import Refused
from .event import Event
from .link import Codec, Message, code_in, socket_url
from .notice import Notice
from .rival import Rival
from .room import Owner, Progress, Room, Rules
from .routes import fetch
from .session import Listener, Session
from .state import State

T = TypeVar("T")


class Client:
    """Use it in `async with`. A call returns once the server has answered, or raises `Refused`.

    When the connection drops, calls wait while the client reconnects and returns to its room, and an action is
    applied exactly once. After `patience` seconds without a server they raise `ConnectionLost`.
    """

    def __init__(
        self,
        address: str = "http://127.0.0.1:8080",
        name: str | None = None,
        *,
        token: str | None = None,
        bot: bool = False,
        codec: Codec = "msgpack",
        patience: float = 120,
    ) -> None:
        self._state = State(name, token)
        self._url = socket_url(address)
        self._session = Session(self._url, codec, self._state, bot, patience)
        self._calls = Calls(self._session)
        self.clubs = Clubs(lambda path, body, method=None: fetch(self._url, path, body, self.token, method))

    async def __aenter__(self) -> Self:
        await self._session.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    @property
    def player(self) -> str:
        return self._state.player

    @property
    def name(self) -> str:
        return self._state.name or ""

    @property
    def token(self) -> str:
        """Give it to a later `Client` to be this player again."""
        return self._state.token or ""

    @property
    def room(self) -> Room:
        if self._state.room is None:
            raise self._state.put_out or Refused("not_in_room", "You are in no room.")
        return self._state.room

    @property
    def board(self) -> Board:
        return self._state.own_board()

    @property
    def boards(self) -> Mapping[str, Board]:
        """By player: your own, or those that a spectator may see."""
        return self._state.boards

    @property
    def progress(self) -> Mapping[str, Progress]:
        """The other racers' latest, by player."""
        return self._state.progress

    @property
    def event(self) -> Event:
        """The one that you have entered or follow, as it now stands."""
        if self._state.event is None:
            raise Refused("no_such_event", "You follow no event.")
        return self._state.event

    @property
    def restart_at(self) -> int | None:
        """When the operator has said that the server restarts, in its ms. You need do nothing about it."""
        return self._state.restart_at

    @property
    def racing(self) -> bool:
        racer, board = self.room.racer(self.player), self.boards.get(self.player)
        return bool(racer and racer.status == "racing" and board and not board.won)

    async def create(self, **settings: Any) -> Room:
        """Takes the fields of the `create` message, such as `seats=4, rules={"suits": 2}`."""
        if stray := settings.keys() & Rules.__struct_fields__:  # the server passes over fields that it does not know
            warnings.warn(f"{min(stray)} has no effect here: put it in rules={{...}}.", stacklevel=2)
        # Sent twice, it leaves an empty lobby behind, which expires.
        return await self._insist({"type": "create", **settings})

    async def join(self, code: str) -> Room:
        """Takes a seat, or resumes yours, by the room's code or link."""
        return await self._insist({"type": "join", "code": code_in(code)})

    async def watch(self, code: str, **fields: Any) -> Room:
        room = await self._insist({"type": "watch", "code": code_in(code), **fields})
        self._state.watch = fields
        return room

    async def daily(self, suits: int | None = None) -> Room:
        """Your one attempt at today's deal: new, running or finished. A new one starts with `ready`.

        Without `suits`, it is the lowest count that the site offers today.
        """
        return await self._insist({"type": "daily"} | ({} if suits is None else {"suits": suits}))

    async def enter(self, event: str) -> Event:
        """Takes an event's code or link. In a tournament you are then taken to each round's room."""
        return await self._follow("enter", event)

    async def follow(self, event: str) -> Event:
        """Keeps `event` up to date, without entering."""
        return await self._follow("follow_event", event)

    async def attempt(self, event: str) -> Room:
        """Your one attempt at the open round: new, running or finished. One in a lobby starts with `ready`."""
        room = await self._insist({"type": "attempt", "event": code_in(event)})
        self._state.following = {"type": "enter", "event": code_in(event)}
        return room

    async def rounds(self, event: str) -> AsyncIterator[Board]:
        """Enters, and yields your board in each round that is open to you, until the event ends or you are out."""
        await self.enter(event)
        tried: set[Owner] = set()
        while True:
            await self.until(lambda: self._is_through() or self._open_round() not in {None, *tried})
            if self._is_through() or not (at := self._open_round()):
                return
            tried.add(at)
            try:
                if not (self._state.room and self.room.owner == at):
                    await self.attempt(event)
                if self.room.phase == "lobby":
                    await self.ready()
                board = await self.started()
            except Refused as refused:
                if refused.code not in ("not_open", "no_such_room"):  # else the round has closed just now
                    raise
            else:
                yield board

    def _open_round(self) -> Owner | None:
        event = self.event
        return Owner(event.code, event.season, event.open) if event.open and event.me.can_play else None

    def _is_through(self) -> bool:
        return self.event.phase == "finished" or self.event.me.out is not None or not self.event.me.entered

    async def _follow(self, how: str, event: str) -> Event:
        message = {"type": how, "event": code_in(event)}
        await self._calls.request(message, "event", lambda: False)
        self._state.following = message
        return self.event

    async def race_bot(self, suits: int = 1, pace: str = "casual", strength: int | None = None) -> Room:
        """Against the honest player at `strength` 1 to 5, or else a bot that knows the deal. It starts by itself."""
        return await self._insist({"type": "race_bot", "suits": suits, "pace": pace, **_given(strength=strength)})

    async def practise(self, **settings: Any) -> Room:
        """A game alone, which starts at once. Takes the fields of the `practise` message."""
        return await self._insist({"type": "practise", **settings})

    async def play_on(self, seq: int | None = None, *, code: str | None = None, player: str | None = None) -> Room:
        """Practice from after action `seq` of a finished game: by default, the end of yours in this room."""
        return await self._insist({"type": "play_on", **_given(seq=seq, code=code or self.room.code, player=player)})

    async def hint(self) -> Hint:
        """In practice: what the honest player would do now."""
        return convert(await self.request({"type": "get_hint"}, "hint", resend=True), Hint)

    async def review(self, code: str | None = None, player: str | None = None) -> Review:
        """Waits for the review of a game whose deal is public: by default, yours in this room."""
        return await fetch_review(self._url, code or self.room.code, player or self.player, self.token)

    async def open_rooms(self) -> list[Room]:
        """The games and lobbies that you can `join` again."""
        return convert((await fetch(self._url, "me/rooms", token=self.token))["rooms"], list[Room])

    async def notices(self, read: Sequence[str] = ()) -> list[Notice]:
        """Those that still hold, newest first. `read` takes the ids of those to mark as read."""
        path, body = ("me/notices/read", {"ids": list(read)}) if read else ("me/notices", None)
        return convert((await fetch(self._url, path, body, self.token))["notices"], list[Notice])

    async def push_to(self, subscription: Mapping[str, Any] | None) -> None:
        """Has notices pushed to a Web Push subscription while this token lasts. None ends that."""
        body = None if subscription is None else dict(subscription)
        await fetch(self._url, "me/push", body, self.token, "DELETE" if body is None else "POST")

    async def calendar(self, club: str | None = None, *, replace: bool = False) -> str:
        """The secret address of a calendar of your events, or of that club's."""
        body = {"club": code_in(club) if club else "", "replace": replace}
        return str((await fetch(self._url, "me/calendar", body, self.token))["url"])

    async def recovery_code(self) -> str:
        """A code that `recover` turns into a token for this player. It replaces any earlier one."""
        return str((await fetch(self._url, "me/recovery", {}, self.token))["code"])

    async def report(self, player: str, note: str = "", *, round: str | None = None, room: str | None = None) -> None:
        """Tells the operator of a player's name, or of their result in a room or a round like `daily:DATE:SUITS`."""
        await fetch(self._url, "reports", _given(player=player, note=note, round=round, room=room), self.token)

    async def rivals(self, offset: int = 0) -> list[Rival]:
        """Up to 100, the last met first."""
        return convert((await fetch(self._url, f"me/rivals?offset={offset}", token=self.token))["rivals"], list[Rival])

    async def invite(self, player: str, *, event: str | None = None) -> None:
        """Invites a rival or a fellow club member to your lobby, or to that event."""
        where = {"event": code_in(event)} if event else {"room": self.room.code}
        await fetch(self._url, "invitations", {"player": player, **where}, self.token)

    async def decline(self, player: str, *, room: str | None = None, event: str | None = None) -> None:
        """Declines that player's invitation, whose notice has these among its facts."""
        await fetch(self._url, "invitations/decline", _given(player=player, room=room, event=event), self.token)

    async def block(self, player: str, blocked: bool = True) -> None:
        """They are not told. With False, lets them through again."""
        await fetch(self._url, f"me/blocked/{quote(player)}", None, self.token, "PUT" if blocked else "DELETE")

    async def match(self, suits: int = 1, *, now: bool = False) -> Room:
        """Waits for an opponent, however long it takes; the match starts by itself. Cancelling leaves the queue.

        With `now` there is no wait: you race a recording, or your game becomes one.
        """
        if now:
            return await self._insist({"type": "match", "suits": suits, "now": True})
        try:
            await self._calls.request({"type": "match", "suits": suits}, "room", lambda: False)
        except asyncio.CancelledError:
            if link := self._session.link:  # else the wait has gone with its connection
                await link.ask({"type": "cancel_match"})
            raise
        return self.room

    async def recordings(self, seen: Sequence[str] = ()) -> Message:
        """Your games that are `waiting` for an opponent, and the `results` whose codes you have not yet `seen`."""
        return await self.request({"type": "get_recordings", "seen": list(seen)}, "recordings", resend=True)

    async def ready(self) -> Room:
        return await self._insist({"type": "ready"}, lambda: self.room.phase != "lobby")

    async def start(self) -> Room:
        """For the host: starts with those who are ready."""
        return await self._insist({"type": "start"}, lambda: self.room.phase != "lobby")

    async def stop(self) -> Room:
        """Gives up, to be ranked on the best that you reached. Does nothing once your game is over."""
        try:
            return await self._insist({"type": "stop"}, lambda: not self.racing)
        except Refused:
            if self.racing or self.room.phase in ("lobby", "countdown"):
                raise
            return self.room

    async def end(self) -> Room:
        """Once you have won or stopped: ends the race without waiting for a bot, a ghost, or those long away."""
        return await self._insist({"type": "end"})

    async def react(self, emote: str) -> None:
        """Says `hello`, `good_luck`, `nice`, `oops`, `good_game` or `thanks` to the room. It is never sent twice."""
        await self.request({"type": "react", "emote": emote})

    async def rematch(self) -> Room:
        old = self.room.code
        return await self._insist({"type": "rematch"}, lambda: self.room.code != old)

    async def leave(self) -> None:
        await self._calls.request({"type": "leave"}, "left", lambda: self._state.room is None)

    async def move(self, move: Move) -> Board:
        return await self._calls.act({"type": "move", **structs.asdict(move)})

    async def deal(self) -> Board:
        return await self._calls.act({"type": "deal"})

    async def undo(self) -> Board:
        return await self._calls.act({"type": "undo"})

    async def restart(self) -> Board:
        return await self._calls.act({"type": "restart"})

    async def play(self, action: Mapping[str, Any]) -> Board:
        """An action in its written form, as replays and `spider-race solve` give it."""
        return await self._calls.act({field: value for field, value in action.items() if field != "ms"})

    async def play_out(self, bot: Callable[[Board], Move | str | None]) -> None:
        """Lets a function play this game until it wins, gives up with None, or the race or round ends."""
        await self.started()
        code = self.room.code

        def is_on() -> bool:
            return self.room.code == code and self.racing

        while is_on():
            answer = bot(self.board)
            try:
                if isinstance(answer, Move):
                    await self.move(answer)
                elif answer == "deal":
                    await self.deal()
                elif answer is None:
                    await self.stop()
                else:
                    raise TypeError(f'A bot returns a Move, "deal" or None, not {answer!r}.')
            except Refused as refused:
                if refused.code == "not_racing":  # the time ran out while it thought
                    return
                if is_on():
                    raise

    async def started(self) -> Board:
        """Waits for the cards."""
        await self.until(lambda: self.room.phase in ("racing", "finished") and self.player in self.boards)
        return self.board

    async def finished(self) -> Room:
        """Waits for the end of the race."""
        return await self.until(lambda: self.room if self.room.phase == "finished" else None)

    async def until(self, check: Callable[[], T | None]) -> T:
        """Calls `check` as messages come, and returns the first true value."""
        return await self._session.until(check)

    async def request(self, message: Message, answer: str | None = None, *, resend: bool = False) -> Message:
        """Sends any other message, and returns the reply whose type is `answer`.

        If the connection is lost first, this raises `ConnectionLost`, or with `resend` sends the message again.
        """
        return await self._calls.request(message, answer, (lambda: False) if resend else None)

    def listening(self, listener: Listener) -> AbstractContextManager[None]:
        """Inside this `with`, `listener` is called with each message, after the client has taken it in."""
        return self._session.listening(listener)

    async def _insist(self, message: Message, arrived: Callable[[], bool] = lambda: False) -> Room:
        """For a call that the room answers. After a lost connection it is sent again, unless it has `arrived`."""
        await self._calls.request(message, None, arrived)
        return self.room


def _given(**fields: object) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value is not None}
