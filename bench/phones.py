"""A push service on loopback, and the subscriptions of phones that use it."""

import asyncio
import base64
import contextlib
import os
import re
from collections.abc import AsyncIterator
from typing import Any

from spider_race.features.push import sealing


class PushService:
    def __init__(self) -> None:
        self.host = ""
        self.pushed: list[str] = []  # the phone of each push
        self._keys = {
            "p256dh": sealing.public_text(sealing.new_number()),
            "auth": base64.urlsafe_b64encode(os.urandom(16)).decode(),
        }

    def subscription(self, phone: str, timezone: str) -> dict[str, Any]:
        return {"endpoint": f"http://{self.host}/{phone}", "keys": self._keys, "timezone": timezone}

    async def take(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        await reader.readexactly(int(re.findall(r"(?i)content-length: (\d+)", head)[0]))
        self.pushed.append(head.split()[1].removeprefix("/"))
        writer.write(b"HTTP/1.1 201 Created\r\ncontent-length: 0\r\n\r\n")
        writer.close()


@contextlib.asynccontextmanager
async def push_service() -> AsyncIterator[PushService]:
    os.environ["no_proxy"] = "*"
    service = PushService()
    async with await asyncio.start_server(service.take, "127.0.0.1", 0) as listener:
        service.host = f"127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        yield service
