"""One connection: maps in, maps out."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, Self
from urllib.parse import urlsplit

import msgspec
from websockets import ConnectionClosed, Subprotocol, WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from .errors import ConnectionLost

Message = dict[str, Any]
Codec = Literal["msgpack", "json"]

_LONGEST_MESSAGE = 8192


def socket_url(address: str) -> str:
    """Takes `host:port`, the server's page, an invite link, or the socket's own URL."""
    address = address.strip()
    parts = urlsplit(address if "://" in address else f"http://{address}")
    scheme = {"http": "ws", "https": "wss"}.get(parts.scheme, parts.scheme)
    base = parts.path.partition("/r/")[0].rstrip("/").removesuffix("/ws")
    return f"{scheme}://{parts.netloc}{base}/ws"


class Link:
    def __init__(self, socket: ClientConnection, codec: Codec) -> None:
        self._socket = socket
        self._text = codec == "json"
        self._encode: Callable[[Message], bytes] = msgspec.json.encode if self._text else msgspec.msgpack.encode
        self._decode: Callable[[bytes], Message] = msgspec.json.decode if self._text else msgspec.msgpack.decode
        self.echo = 0  # of the last fence

    @classmethod
    async def open(cls, url: str, codec: Codec) -> Self:
        offered = [Subprotocol(f"spider.v1.{codec}")]
        try:
            socket = await connect(
                url, subprotocols=offered, compression=None, ping_interval=5, ping_timeout=10, close_timeout=1
            )
        except (OSError, ValueError, WebSocketException) as error:
            raise ConnectionLost(f"No Spider Race server answers at {url}: {str(error) or 'timed out'}") from error
        return cls(socket, codec)

    async def send(self, message: Message) -> None:
        data = self._encode(message)
        # The server would close the connection, and a resend would do it again.
        if len(data) > _LONGEST_MESSAGE:
            raise ValueError(f"A message may have {_LONGEST_MESSAGE} bytes; this {message['type']} has {len(data)}.")
        with suppress(ConnectionClosed):  # `receive` reports it, after the messages that came first
            await self._socket.send(data, text=self._text)

    async def fence(self) -> None:
        """Sends a ping. The server takes messages in order, so its pong follows every earlier answer."""
        self.echo += 1
        await self.send({"type": "ping", "echo": self.echo})

    async def receive(self) -> Message:
        try:
            return self._decode(await self._socket.recv(decode=False))
        except ConnectionClosed as error:
            raise ConnectionLost(f"The connection closed: {error}") from error

    async def close(self) -> None:
        await self._socket.close()
