"""One connection that many callers share. What they ask in the same moment goes out as one pipeline."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

import hiredis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ConnectionError, RedisError, ResponseError, TimeoutError

Value = str | bytes | int | float

TIMEOUT = 5
_MOST_AT_ONCE = 256


class Pipe:
    """A fraction of the CPU of a pooled call, and one fsync for all the callers of a round. It never resends."""

    def __init__(self, connection: Callable[[], AbstractConnection]) -> None:
        self._connection = connection()
        self._connection.socket_timeout = None  # a round has one deadline, not two for each command
        self._queue: deque[tuple[bytes, asyncio.Future[Any]]] = deque()
        self._task: asyncio.Task[None] | None = None

    def ask(self, command: tuple[Value, ...]) -> "asyncio.Future[Any]":
        answer = asyncio.get_running_loop().create_future()
        self._queue.append((hiredis.pack_command(command), answer))
        self._task = self._task or asyncio.create_task(self._work())
        return answer

    async def _work(self) -> None:
        try:
            while self._queue:
                asked = [self._queue.popleft() for _ in range(min(len(self._queue), _MOST_AT_ONCE))]
                try:
                    answers = await self._round([command for command, _ in asked])
                except (RedisError, OSError) as error:
                    await self._connection.disconnect(nowait=True)
                    # Those still queued would each wait out the same fault.
                    asked += self._queue
                    self._queue.clear()
                    answers = [error] * len(asked)
                for (_, future), answer in zip(asked, answers, strict=True):
                    if not future.done():
                        (future.set_exception if isinstance(answer, Exception) else future.set_result)(answer)
        finally:
            self._task = None

    async def _round(self, commands: Sequence[bytes]) -> list[Any]:
        connection, answers = self._connection, []
        deadline = asyncio.timeout(TIMEOUT)
        try:
            async with deadline:
                await self._drop_if_closed()
                await connection.send_packed_command(b"".join(commands), check_health=False)
                for _ in commands:
                    try:
                        answers.append(await connection.read_response())
                    except ResponseError as error:
                        answers.append(error)
        except OSError:
            if deadline.expired():
                raise TimeoutError(f"Redis did not answer within {TIMEOUT} s") from None
            raise
        return answers

    async def _drop_if_closed(self) -> None:
        """A connection that Redis closed while it was idle need not cost anyone their write."""
        try:
            if not self._connection.is_connected or not await self._connection.can_read():
                return
        except ConnectionError:
            pass
        await self._connection.disconnect(nowait=True)

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        await self._connection.disconnect(nowait=True)
