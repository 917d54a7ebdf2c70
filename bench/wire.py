"""A network between a client and a server, which can be slow, cut, or silently dead."""

import asyncio
import contextlib
from asyncio import StreamReader, StreamWriter
from typing import Any, Self


class Wire:
    """`async with Wire(server.port, delay=0.1) as wire`, then visit `wire.url`. The delay is each way."""

    def __init__(self, port: int, delay: float = 0.0) -> None:
        self.port, self.delay = port, delay
        self._down = False
        self._writers: set[StreamWriter] = set()
        self._dead: set[StreamWriter] = set()
        self._tasks: set[Any] = set()

    async def __aenter__(self) -> Self:
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_: object) -> None:
        self._listener.close()
        self.cut()
        await asyncio.gather(*self._tasks)

    def cut(self) -> None:
        """Breaks every connection, and refuses new ones until `mend`."""
        self._down = True
        for writer in self._writers:
            writer.transport.abort()

    def mend(self) -> None:
        self._down = False

    def deaden(self) -> None:
        """The connections of now stay open but carry nothing, as after a phone's sleep. New ones work."""
        self._dead |= self._writers

    async def _accept(self, reader: StreamReader, writer: StreamWriter) -> None:
        self._tasks.add(asyncio.current_task())
        with contextlib.closing(writer), contextlib.suppress(OSError):
            if self._down:
                return
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.port)
            self._writers |= {writer, far_writer}
            if self._down:
                self.cut()
            await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))

    async def _carry(self, reader: StreamReader, writer: StreamWriter) -> None:
        loop, under_way = asyncio.get_running_loop(), asyncio.Queue[tuple[float, bytes] | None]()

        async def deliver() -> None:
            while (item := await under_way.get()) is not None:
                due, data = item
                await asyncio.sleep(due - loop.time())
                if writer not in self._dead and not writer.is_closing():
                    writer.write(data)
            if writer not in self._dead:
                writer.close()

        delivering = asyncio.create_task(deliver())
        with contextlib.suppress(OSError):
            while data := await reader.read(65536):
                under_way.put_nowait((loop.time() + self.delay, data))
        under_way.put_nowait(None)
        await delivering
