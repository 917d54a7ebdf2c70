"""One client's conversation: its messages are handled in order, and answered in order."""

import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from msgspec import Struct

from ..game.refusal import Refusal
from ..live.hub import Hub
from ..live.mirror import Visit
from ..live.peer import ACTIONS, RequestId
from ..live.round_trip import RoundTrip
from ..race import log
from ..race.room import Player
from ..store import players
from .caller import Caller
from .codec import JSON, MSGPACK, Codec, RefusedFrame
from .limits import BURST_SECONDS, Limits
from .messages import Done, Error, Hello, Leave, Ping, Ready, Stop

logger = logging.getLogger(__name__)

_MOST_WAITING = 64
_CHARGED_AT_ONCE = 16  # actions
# What still counts when the client has closed behind it. A `join` would take the seat from its next connection.
_LAST_WORDS = (*ACTIONS, Ready, Stop, Leave)

MessageHandler = Callable[["Session", Any], Awaitable[None]]
Turn = Struct | Refusal | Callable[[], Awaitable[None]]


class Line(Protocol):
    """The socket under a session."""

    def pause(self, paused: bool) -> None: ...

    async def keep_up(self) -> None: ...

    def close(self, code: int, reason: str) -> None: ...


class Switchboard:
    """A process's open sessions, and the handlers of their messages."""

    def __init__(self, hub: Hub) -> None:
        self.hub, self.limits = hub, Limits(hub.settings)
        self.handlers: dict[type[Struct], MessageHandler] = {}
        self.for_onlookers: tuple[type[Struct], ...] = ()
        self.sessions: set[Session] = set()
        self.on_close: list[Callable[[Session], object]] = []
        self._codecs: dict[str, Codec] = {}

    def codec(self, subprotocol: str | None) -> Codec:
        name = MSGPACK if subprotocol == MSGPACK else JSON
        if name not in self._codecs:
            self._codecs[name] = Codec(name, [*ACTIONS, *self.handlers], self.hub.settings.max_message_depth)
        return self._codecs[name]


class Session(Caller):
    __slots__ = (
        "_allowance",
        "_checked",
        "_codec",
        "_rate",
        "_switchboard",
        "_waiting",
        "browser",
        "closed",
        "deaf",
        "encode",
        "has_account",
        "instance",
        "known",
        "line",
        "round_trip",
        "signed_in_until",
        "token",
        "visit",
        "write",
    )

    def __init__(
        self, switchboard: Switchboard, line: Line, write: Callable[[bytes], None], codec: Codec, address: str
    ) -> None:
        super().__init__(switchboard.hub, switchboard.limits, address)
        self._switchboard, self.line = switchboard, line
        self.write = write
        self.encode, self._codec = codec.encode, codec
        self.round_trip = RoundTrip(self.hub.clock)
        self.known: Player | None = None
        self.token = ""
        self.browser: str | None = None
        self.instance = ""
        self.has_account = False
        self.signed_in_until = 0
        self.visit: Visit | None = None
        self.closed = False
        self.deaf = False  # takes no more messages, but still answers those that it has begun on
        self._waiting: deque[Turn] | None = None
        self._rate = self.hub.settings.messages_per_second if self.limits.on else 0
        self._allowance, self._checked = 0.0, float("-inf")
        switchboard.sessions.add(self)

    @property
    def player(self) -> Player:
        assert self.known is not None
        return self.known

    @property
    def signed_in(self) -> bool:
        """Whether the site's own accounts vouch for the player now."""
        return self.hub.clock.now() < self.signed_in_until

    @property
    def here(self) -> Visit:
        if self.visit is None:
            raise Refusal("not_in_room", "You are in no room.")
        return self.visit

    @property
    def busy(self) -> bool:
        return self._waiting is not None

    async def require_ranked(self) -> None:
        """Also reads the player again, who may have been banned, renamed or deleted since `hello`."""
        if self.hub.settings.ranked_needs_jwt and not self.signed_in:
            raise Refusal("sign_in_first", "Ranked games on this site are for players who have signed in.")
        self.known = await players.by_token(self.hub.store, self.token)

    def send(self, message: Struct) -> None:
        self.write(self.encode(message))

    def confirmation(self, request: RequestId) -> bytes:
        return self.encode(Done(request))

    def refuse(self, refusal: Refusal, seq: int | None = None, request: RequestId | None = None) -> None:
        self.hub.metrics.refusal(refusal.code)
        self.send(Error(refusal.code, refusal.message, seq, request, refusal.details or None))

    def receive(self, data: bytes, text: bool) -> None:
        if self.deaf:
            return
        message: Struct | Refusal
        try:
            if text != self._codec.text:
                raise RefusedFrame(
                    "bad_message", "JSON goes in text frames, and MessagePack, under its subprotocol, in binary ones."
                )
            message = self._codec.decode(data)
        except RefusedFrame as refusal:
            message = refusal
        if self._rate and not self.within_rate():
            why = f"A connection may send {self._rate} messages a second. Slow down and resend."
            message = RefusedFrame("rate_limited", why, *_marks(message), cause="too_fast")
        if self._waiting is not None or not self._play(message):
            self.later(message)

    def later(self, turn: Turn) -> None:
        """Queues a message, or work of the server's own that must run in turn with them. Dropped after a close."""
        if self.deaf:
            return
        if self._waiting is None:
            self._waiting = deque()
            self.hub.tasks.spawn(self._work(self._waiting))
        self._waiting.append(turn)
        if len(self._waiting) >= _MOST_WAITING:
            self.line.pause(True)

    def _play(self, message: Turn) -> bool:
        """A good action needs no task: it joins the next batch, and is answered when that is stored."""
        visit = self.visit
        if not (visit and visit.racer and isinstance(message, ACTIONS)) or visit.racer.play(message) is not None:
            return False
        if not message.seq % _CHARGED_AT_ONCE:
            self.limits.stored.owe(self.address, _CHARGED_AT_ONCE * log.SIZE / 1000)
        return True

    def ponged(self) -> None:
        if not self.round_trip.ponged():
            self.within_rate()
        elif ping := self.round_trip.ping():
            self.write(ping)

    def within_rate(self, frames: int = 1) -> bool:
        """Counts frames, or work that costs as much, against the connection's allowance, and closes a flood."""
        if not self._rate:
            return True
        now, burst = time.monotonic(), self._rate * BURST_SECONDS
        self._allowance = min(burst, self._allowance + (now - self._checked) * self._rate) - frames
        self._checked = now
        if self._allowance < -burst:
            self.line.close(1008, f"Flood: more than {self._rate} messages a second.")
        return self._allowance >= 0

    async def _work(self, waiting: deque[Turn]) -> None:
        try:
            while waiting and (not self.deaf or isinstance(waiting[0], _LAST_WORDS)):
                message = waiting.popleft()
                if not self._play(message):
                    await self.drained()
                    await self.line.keep_up()
                    await self._handle(message)
                if not waiting:
                    self.line.pause(False)
        finally:
            self._waiting = None
            if self.closed:
                self._end()

    async def drained(self) -> None:
        if self.visit and self.visit.racer:
            await self.visit.racer.drained()

    async def _handle(self, message: Turn) -> None:
        seq, request = _marks(message)
        try:
            if isinstance(message, Refusal):
                raise message
            if not isinstance(message, Struct):
                await message()
            elif self.known is None and not isinstance(message, Hello | Ping):
                raise Refusal("hello_first", "Say hello first.")
            elif self.known and not self.token and not isinstance(message, self._switchboard.for_onlookers):
                raise Refusal("not_allowed", "An onlooker can only watch. To play, connect as a player.")
            elif not isinstance(message, ACTIONS):
                await self._switchboard.handlers[type(message)](self, message)
                if request is not None:
                    self.write(self.confirmation(request))
            elif self.visit and self.visit.racer:
                self.visit.racer.judge(message)
            else:
                raise no_game()
        except Refusal as refusal:
            self.refuse(refusal, seq, request)
        except Exception:
            logger.exception("Handling %s failed", type(message).__name__)
            self.refuse(Refusal("internal", "The server failed at that. Its log says why."), seq, request)

    def hear_no_more(self) -> None:
        """When it is the server that ends the conversation, what waits in the queue is dropped too."""
        self.deaf = True
        if self._waiting:
            self._waiting.clear()

    def mute(self) -> None:
        """Safe in the middle of a broadcast, where leaving the room is not."""
        self.deaf, self.write = True, _discard

    def close(self) -> None:
        """Nothing more is sent or started. A running handler finishes first, so that it leaves no visit behind."""
        if not self.closed:
            self.closed = True
            self.mute()
            if self._waiting is None:
                self._end()

    def _end(self) -> None:
        self._switchboard.sessions.discard(self)
        self.hub.entry.depart(self)
        for hook in self._switchboard.on_close:
            hook(self)


def _marks(message: Turn) -> tuple[int | None, RequestId | None]:
    """What tells a client which of its messages an error is about: an action's number, and a request's id."""
    seq = message.seq if isinstance(message, (*ACTIONS, RefusedFrame)) else None
    return seq, getattr(message, "id", None)


def no_game() -> Refusal:
    return Refusal("not_racing", "You have no running game on this connection.")


def _discard(frame: bytes) -> None:
    pass
