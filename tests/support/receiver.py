"""A loopback server that stands in for a chat or a push service."""

import asyncio
import contextlib
import json
from typing import NamedTuple


class Post(NamedTuple):
    headers: dict
    content: bytes
    path: str

    @property
    def body(self):
        return json.loads(self.content)


class Receiver:
    """Gives the `answers` in turn, and then 204. None is no answer at all."""

    def __init__(self):
        self.answers, self.posts, self.writers = [], [], []

    async def take(self, reader, writer):
        self.writers.append(writer)
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
        self.posts.append(Post(headers, await reader.readexactly(int(headers["content-length"])), first.split()[1]))
        if answer := self.answers.pop(0) if self.answers else "204 Done":
            writer.write(f"HTTP/1.1 {answer}\r\nconnection: close\r\n\r\n".encode())
            writer.close()


@contextlib.asynccontextmanager
async def receiving(**options):
    found = Receiver()
    async with await asyncio.start_server(found.take, "127.0.0.1", 0, **options) as listener:
        found.port = listener.sockets[0].getsockname()[1]
        found.host = f"127.0.0.1:{found.port}"
        found.url = f"http://{found.host}/hooks/only-we-know"
        yield found
        for writer in found.writers:
            writer.close()
