"""An open WebSocket. `websockets`' sans-I/O protocol reads and writes all but the most common frames."""

import asyncio
import contextlib
import logging
import socket
import time
from collections.abc import Callable

from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.protocol import State
from websockets.server import ServerProtocol

from ..game.refusal import Refusal
from .handshake import Upgrade
from .parting import end_output
from .session import Session
from .site import Site

_quiet = logging.getLogger("websockets.server")
_quiet.setLevel(logging.WARNING)

_SMALL_HEAD = 6  # of a client's frame of under 126 bytes: kind, size and mask
_WHOLE_TEXT, _WHOLE_BINARY = 0x81, 0x82
_EMPTY_PONG = b"\x8a\x80"
# The length of such a frame, by its first two bytes, if it is masked and holds a whole message or answers a ping.
_SMALL_FRAMES = {
    bytes((kind, 0x80 | size)): _SMALL_HEAD + size for kind in (_WHOLE_TEXT, _WHOLE_BINARY) for size in range(126)
} | {_EMPTY_PONG: _SMALL_HEAD}
_CLOSE_SECONDS = 2
_FINISH_SECONDS = 3
_EARLY_SECONDS = 0.002  # a timer may ring this early, and one that is set for less would spin
# Left alone, the kernel would hold megabytes for a client that does not read.
_KERNEL_BUFFER = 65536


class Connection(asyncio.Protocol):
    __slots__ = (
        "_address",
        "_everyone",
        "_heard_at",
        "_opened_at",
        "_parts",
        "_paused",
        "_pinged",
        "_session",
        "_site",
        "_text",
        "_timer",
        "_transport",
        "_unparsed",
        "_wire",
    )

    def __init__(self, site: Site, request: Upgrade, transport: asyncio.Transport, everyone: set[object]) -> None:
        """Answers the request, or raises a `Refusal` and leaves the transport as it was."""
        if site.addresses.within(request.path) != "/ws":
            raise Refusal("not_found", "The socket is at /ws.")
        site.addresses.check_origin(request.header(b"origin"), request.header(b"host") or "")
        acceptance, forwarded = request.acceptance(), request.header(b"x-forwarded-for")
        peer = (transport.get_extra_info("peername") or ("",))[0]
        self._address = site.addresses.client(peer, [forwarded] if forwarded else [])
        site.limits.connect(self._address)

        self._site, self._transport, self._everyone = site, transport, everyone
        self._wire: ServerProtocol | None = None  # only while it is needed, as it takes a quarter of a racer's memory
        self._unparsed = 0  # bytes of a frame that it has begun on
        self._parts: bytes | None = None  # of a fragmented message
        self._timer: asyncio.TimerHandle | None = None
        self._opened_at = self._heard_at = time.monotonic()
        self._pinged = self._paused = self._text = False
        self._session: Session | None = Session(
            site, self, transport.write, site.codec(request.subprotocol), self._address
        )
        transport.set_write_buffer_limits(site.settings.max_write_buffer)
        with contextlib.suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _KERNEL_BUFFER)
        transport.write(acceptance)
        everyone.add(self)
        self._check_alive()

    def data_received(self, data: bytes) -> None:
        self._heard_at, self._pinged = time.monotonic(), False
        session, at, last = self._session, 0, len(data)
        assert session is not None
        # Nearly every frame is a small one. Unmasking it here costs a fraction of the parser's time.
        while at < last:
            size = _SMALL_FRAMES.get(data[at : at + 2])
            if size is None or (end := at + size) > last or self._wire is not None:
                self._parse(session, data[at:])
                return
            message = apply_mask(data[at + _SMALL_HEAD : end], data[at + 2 : at + _SMALL_HEAD])
            if data[at] == _WHOLE_BINARY:
                session.receive(message, False)
            elif data[at] == _WHOLE_TEXT:
                self._take_text(session, message)
            else:
                session.ponged()
            at = end

    def _parse(self, session: Session, data: bytes) -> None:
        wire = self._need_wire()
        self._unparsed += len(data)
        wire.receive_data(data)
        for frame in wire.events_received():
            assert isinstance(frame, Frame)
            size = len(frame.data)
            self._unparsed -= _SMALL_HEAD + size + (0 if size < 126 else 2 if size < 65536 else 8)
            self._take(session, frame)
        self._flush(wire)

    def _take(self, session: Session, frame: Frame) -> None:
        if frame.opcode is Opcode.TEXT or frame.opcode is Opcode.BINARY:
            self._text = frame.opcode is Opcode.TEXT
        elif frame.opcode is Opcode.PONG:
            session.ponged()
            return
        elif frame.opcode is not Opcode.CONT:
            session.within_rate()
            return
        data, self._parts = (self._parts or b"") + frame.data, None
        if not frame.fin:
            self._parts = data
            session.within_rate()
        elif self._text:
            self._take_text(session, data)
        else:
            session.receive(data, False)

    def _take_text(self, session: Session, data: bytes) -> None:
        if data.isascii() or _is_utf8(data):
            session.receive(data, True)
        else:
            self.close(1007, "A text frame must be UTF-8.")

    def _need_wire(self) -> ServerProtocol:
        if self._wire is None:
            most = self._site.settings.max_message_bytes
            self._wire = ServerProtocol(state=State.OPEN, max_size=most, logger=_quiet)
        return self._wire

    def _drop_wire(self) -> None:
        if self._wire:
            self._wire.parser.close()  # it refers back to its protocol, which would then wait for a full collection
            self._wire = None

    def _flush(self, wire: ServerProtocol) -> None:
        for data in wire.data_to_send():
            if self._transport.is_closing():
                break
            if data:
                self._transport.write(data)
            else:
                end_output(self._transport)
        if wire.state is State.OPEN:
            if not self._unparsed and self._parts is None:
                self._drop_wire()
        elif self._session and not self._session.closed:
            self._session.close()
            self._after(_CLOSE_SECONDS, self._transport.abort)

    def _after(self, seconds: float, callback: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, callback)

    def _check_alive(self) -> None:
        settings, session, now = self._site.settings, self._session, time.monotonic()
        if not (session and (session.known or session.busy)):
            if (left := self._opened_at + settings.hello_seconds - now) > _EARLY_SECONDS:
                self._after(min(left, settings.ping_seconds), self._check_alive)
            else:
                self.close(1008, f"No hello within {settings.hello_seconds:g} s.")
        elif (left := self._heard_at + settings.ping_seconds - now) > _EARLY_SECONDS:
            self._after(left, self._check_alive)
        elif self._pinged and not self._paused:
            self._cut()
        else:
            self._pinged = True
            self._after(settings.ping_seconds, self._check_alive)
            wire = self._need_wire()
            wire.send_ping(b"")
            self._flush(wire)

    def pause(self, paused: bool) -> None:
        if paused != self._paused and not self._transport.is_closing():
            self._paused = paused
            (self._transport.pause_reading if paused else self._transport.resume_reading)()

    async def keep_up(self) -> None:
        """Lets a client that has sent far ahead read its answers, before more of them overflow the buffer."""
        settings, transport = self._site.settings, self._transport
        deadline = time.monotonic() + settings.ping_seconds
        while not transport.is_closing() and transport.get_write_buffer_size() > settings.max_write_buffer // 4:
            if time.monotonic() > deadline:
                self.pause_writing()
            await asyncio.sleep(0.01)

    def pause_writing(self) -> None:
        """The client has stopped reading, so a close frame would only queue behind the rest. It can come back."""
        self._site.hub.metrics.refusal("slow_reader")
        self._cut()

    def _cut(self) -> None:
        if self._session:
            self._session.mute()
        self._transport.abort()

    def close(self, code: int, reason: str) -> None:
        if self._session is None:
            return
        self._session.hear_no_more()
        if (wire := self._need_wire()).state is State.OPEN:
            wire.send_close(code, reason)
            self._flush(wire)
            self.pause(False)

    def shutdown(self) -> None:
        """Called by uvicorn. The actions under way are stored and answered first."""
        self._site.hub.entry.stopping = True
        self._site.hub.tasks.spawn(self._finish())

    async def _finish(self) -> None:
        if session := self._session:
            session.hear_no_more()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_FINISH_SECONDS):
                    await session.drained()
        self.close(1012, "The server is restarting.")

    def eof_received(self) -> None:
        if self._session:
            self._session.mute()

    def connection_lost(self, error: Exception | None) -> None:
        self._everyone.discard(self)
        if self._timer:
            self._timer.cancel()
        self._site.limits.disconnect(self._address)
        if self._session:
            self._session.close()
        self._session = self._timer = None
        self._drop_wire()


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
