"""The network around a test's browser."""

import asyncio
import contextlib

from bench.wire import Wire

__all__ = ["CUT_OFF", "Wire", "other_site"]

# What the browser logs when its network goes. A page may still be fetching its features' scripts.
CUT_OFF = "WebSocket connection to .* failed|Failed to load resource: net::ERR_"


@contextlib.asynccontextmanager
async def other_site(port, html):
    """Another origin, with this page at every path."""

    async def answer(reader, writer):
        with contextlib.closing(writer), contextlib.suppress(asyncio.IncompleteReadError, ConnectionError):
            await reader.readuntil(b"\r\n\r\n")
            writer.write(b"HTTP/1.0 200 OK\r\ncontent-type: text/html\r\n\r\n" + html.encode())

    listener = await asyncio.start_server(answer, "127.0.0.1", port)
    with contextlib.closing(listener):
        yield
