"""Calls to the server's HTTP routes."""

import asyncio
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import msgspec

from .errors import ConnectionLost, Refused
from .link import socket_url


async def recover(address: str, code: str) -> str:
    """A token for the player who has this recovery code. Give it to a `Client`."""
    return str((await fetch(socket_url(address), "recover", {"code": code}))["token"])


async def fetch(
    socket: str, path: str, body: dict[str, Any] | None = None, token: str | None = None, method: str | None = None
) -> Any:
    """The JSON of `api/PATH`, or None if it is not ready yet. With a body it is a POST, unless `method` is given."""
    site = "http" + socket.removeprefix("ws").removesuffix("/ws")
    request = Request(f"{site}/api/{path}", None if body is None else msgspec.json.encode(body), method=method)
    if token:
        request.add_unredirected_header("Authorization", f"Bearer {token}")
    return await asyncio.to_thread(_ask, request)


def _ask(request: Request) -> Any:
    try:
        with urlopen(request, timeout=30) as answer:
            return msgspec.json.decode(answer.read()) if answer.status in (200, 201) else None
    except OSError as error:
        if isinstance(error, HTTPError) and error.headers.get_content_type() == "application/json":
            with error:
                refusal = msgspec.json.decode(error.read())
            raise Refused(refusal["code"], refusal["message"]) from None
        raise ConnectionLost(f"No Spider Race server answers at {request.full_url}: {error}") from error
