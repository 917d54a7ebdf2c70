"""One connection: maps in, maps out."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, Self, get_args
from urllib.parse import urlsplit

import msgspec
from websockets import ConnectionClosed, Subprotocol, WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from .errors import ConnectionLost

Message = dict[str, Any]
Codec = Literal["msgpack", "json"]

_LONGEST_MESSAGE = 8192


def socket_url(address: str) -> str:
    """Takes `host:port`, the server's page, a room's or event's link, or the socket's own URL."""
    address = address.strip()
    parts = urlsplit(address if "://" in address else f"http://{address}")
    scheme = {"http": "ws", "https": "wss"}.get(parts.scheme, parts.scheme)
    base = re.split(r"/[re]/|/(?:watch|replay)/\w{8}/?$", parts.path)[0].rstrip("/").removesuffix("/ws")
    return f"{scheme}://{parts.netloc}{base}/ws"


def code_in(text: str) -> str:
    """Takes a room's, an event's or a club's code, or a link to one of its pages."""
    found = re.findall(r"(?:^|/)(?:r|e|c|watch|replay)/([^/?#\s]+)", text)
    return str(found[-1]) if found else text


def ends_request(message: Message) -> bool:
    return message["type"] in ("done", "error") and "id" in message


class Link:
    def __init__(self, socket: ClientConnection, codec: Codec) -> None:
        self._socket = socket
        self._text = codec == "json"
        self._encode: Callable[[Message], bytes] = msgspec.json.encode if self._text else msgspec.msgpack.encode
        self._decode: Callable[[bytes], Message] = msgspec.json.decode if self._text else msgspec.msgpack.decode
        self._asked = self._ended = 0  # request ids

    @classmethod
    async def open(cls, url: str, codec: Codec) -> Self:
        if codec not in get_args(Codec):
            raise ValueError(f"The codec is 'msgpack' or 'json', not {codec!r}.")
        offered = [Subprotocol(f"spider.v1.{codec}")]
        try:
            socket = await connect(
                url, subprotocols=offered, compression=None, ping_interval=5, ping_timeout=10, close_timeout=1
            )
        except (OSError, ValueError, WebSocketException) as error:
            raise ConnectionLost(f"No Spider Race server answers at {url}: {str(error) or 'timed out'}") from error
        return cls(socket, codec)

    @property
    def idle(self) -> bool:
        """Whether every request has ended. The server takes them in order, so the last one tells."""
        return self._ended == self._asked

    async def ask(self, message: Message) -> int:
        """Sends a request, and returns the id that its `done` or `error` will have."""
        request = self._asked + 1
        data = self._encode({**message, "id": request})
        # The server would close the connection, and a resend would do it again.
        if len(data) > _LONGEST_MESSAGE:
            raise ValueError(f"A message may have {_LONGEST_MESSAGE} bytes; this {message['type']} has {len(data)}.")
        self._asked = request
        with suppress(ConnectionClosed):  # `receive` reports it, after the messages that came first
            await self._socket.send(data, text=self._text)
        return request

    async def receive(self) -> Message:
        try:
            message = self._decode(await self._socket.recv(decode=False))
        except ConnectionClosed as error:
            raise ConnectionLost(f"The connection closed: {error}") from error
        if message["type"] == "error" and message["code"] == "bad_message" and not self.idle:
            message.setdefault("id", self._ended + 1)  # the server could not even read the id
        if ends_request(message):
            self._ended = message["id"]
        return message

    async def close(self) -> None:
        await self._socket.close()
