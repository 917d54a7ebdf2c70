"""One connection that many callers share. What they ask in the same moment goes out as one pipeline."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from typing import Any, cast

import hiredis
from redis.asyncio.connection import AbstractConnection, DefaultParser
from redis.exceptions import ConnectionError, InvalidResponse, ReadOnlyError, RedisError, TimeoutError

from .replicas import Replicas

Value = str | bytes | int | float

TIMEOUT = 5
_REPLICAS_MS = 2000
_MOST_AT_ONCE = 256

_pack = cast(Callable[[tuple[Value, ...]], bytes], hiredis.pack_command)


_Asked = tuple[bytes, str, "asyncio.Future[Any]"]  # a command, its fence, and its answer


class _Line(asyncio.Protocol):
    """Reads the answers on a connection that redis-py has opened. Its own reader costs several turns of the loop."""

    def __init__(
        self, transport: asyncio.Transport, answered: Callable[[list[Any]], None], lost: Callable[[Exception], None]
    ) -> None:
        self._transport, self._answered, self._lost = transport, answered, lost
        self._reader = hiredis.Reader(protocolError=InvalidResponse, replyError=DefaultParser.parse_error)
        self._answers: list[Any] = []
        self._awaited = 0
        transport.set_protocol(self)

    @property
    def closed(self) -> bool:
        return self._transport.is_closing()

    def send(self, commands: list[bytes]) -> None:
        self._answers, self._awaited = [], len(commands)
        self._transport.write(b"".join(commands))

    def data_received(self, data: bytes) -> None:
        if not self._awaited:  # such as the reason why Redis is about to hang up
            self.close()
            return
        self._reader.feed(data)
        try:
            while self._awaited and (answer := self._reader.gets()) is not False:
                if isinstance(answer, ConnectionError):
                    raise answer
                self._answers.append(answer)
                self._awaited -= 1
        except RedisError as error:
            self._lost(error)
            return
        if not self._awaited:
            answers, self._answers = self._answers, []
            self._answered(answers)

    def connection_lost(self, error: Exception | None) -> None:
        """A connection that Redis closes while it is idle need not cost anyone their write."""
        if self._awaited:
            self._lost(ConnectionError(str(error or "Connection closed by server.")))

    def close(self) -> None:
        self._awaited = 0
        if not self.closed:
            self._transport.abort()


class Pipe:
    """A fraction of the CPU of a pooled call, and one fsync for all the callers of a round. It never resends.

    With `replicas`, no answer of a round is given until enough replicas hold what the round wrote.
    With `one_caller`, a round does not wait out the turn of the event loop for others to join it.
    """

    def __init__(
        self, connection: AbstractConnection, replicas: Replicas | None = None, one_caller: bool = False
    ) -> None:
        self._connection, self._replicas, self._one_caller = connection, replicas or Replicas(0), one_caller
        self._wanted = 0  # replicas, for the round that is under way
        self._queue: deque[_Asked] = deque()
        self._round: list[_Asked] = []
        self._deadline = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._line: _Line | None = None
        self._pending: asyncio.Task[None] | None = None  # what the round waits for, other than its answers

    def ask(self, command: tuple[Value, ...], fence: str = "") -> "asyncio.Future[Any]":
        """`fence` is a scratch key. Since Redis 7.2, WAIT covers only a connection's own writes; writing that key
        last makes it cover what the command read as well."""
        answer = asyncio.get_running_loop().create_future()
        self._queue.append((_pack(command), fence, answer))
        if self._one_caller:
            self._begin_round()
        elif len(self._queue) == 1 and not self._round:
            asyncio.get_running_loop().call_soon(self._begin_round)
        return answer

    def _begin_round(self) -> None:
        if self._round or not self._queue:
            return
        while self._queue and len(self._round) < _MOST_AT_ONCE:
            self._round.append(self._queue.popleft())
        self._deadline = time.monotonic() + TIMEOUT
        self._timer = self._timer or asyncio.get_running_loop().call_later(TIMEOUT, self._check_deadline)
        if self._line and not self._line.closed:
            self._send(self._line)
        else:
            self._pending = asyncio.create_task(self._open())

    async def _open(self) -> None:
        try:
            await self._connection.disconnect(nowait=True)
            await self._connection.connect()  # type: ignore[no-untyped-call]
        except (RedisError, OSError) as error:
            self._pending = None
            self._fail(error)
            return
        self._pending, writer = None, self._connection._writer
        if writer is None or writer.is_closing():
            self._fail(ConnectionError("Connection closed by server."))
        else:
            self._line = _Line(cast(asyncio.Transport, writer.transport), self._answered, self._fail)
            self._send(self._line)

    def _send(self, line: _Line) -> None:
        commands = [command for command, _, _ in self._round]
        self._wanted = self._replicas.wanted
        if self._wanted:
            fences = {fence for _, fence, _ in self._round if fence}
            commands += [_pack(("SET", key, 1, "PX", 60_000)) for key in fences]
            commands.append(_pack(("WAIT", self._wanted, _REPLICAS_MS)))
        line.send(commands)

    def _answered(self, answers: list[Any]) -> None:
        if self._line and ReadOnlyError in map(type, answers):
            self._line.close()  # a hosted Redis fails over by giving its name a new address
        if not self._wanted:
            self._end_round(answers)
            return
        answers, (*fenced, confirmed) = answers[: len(self._round)], answers[len(self._round) :]
        if fenced and all(isinstance(answer, Exception) for answer in fenced):
            self._end_round(_unconfirmed(answers, str(fenced[0])))
        elif isinstance(confirmed, Exception):
            advice = "If this Redis does not offer it, set --wait-replicas 0"
            self._end_round(_unconfirmed(answers, f"WAIT failed ({confirmed}). {advice}"))
        elif confirmed < self._wanted:
            self._pending = asyncio.create_task(self._end_short(answers, confirmed))
        else:
            self._end_round(answers)

    async def _end_short(self, answers: list[Any], confirmed: int) -> None:
        if not await self._replicas.do_without(confirmed):
            answers = _unconfirmed(answers, f"--wait-replicas wants {self._wanted}, and {confirmed} confirmed a write")
        self._pending = None
        self._end_round(answers)

    def _end_round(self, answers: list[Any]) -> None:
        asked, self._round = self._round, []
        _answer(asked, answers)
        if self._queue:
            self._begin_round()

    def _check_deadline(self) -> None:
        """One timer serves many rounds, as setting one costs as much as an action."""
        self._timer = None
        if self._round and (left := self._deadline - time.monotonic()) > 0:
            self._timer = asyncio.get_running_loop().call_later(left, self._check_deadline)
        elif self._round:
            self._fail(TimeoutError(f"Redis did not answer within {TIMEOUT} s"))

    def _fail(self, error: Exception) -> None:
        """Also fails those still queued, who would each wait out the same fault."""
        if self._line:
            self._line.close()
        if self._pending:
            self._pending.cancel()
        waiting, self._round = [*self._round, *self._queue], []
        self._queue.clear()
        _answer(waiting, [error] * len(waiting))

    async def close(self) -> None:
        self._fail(ConnectionError("the connection was given up"))
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self._pending:
            await asyncio.wait([self._pending])
        await self._connection.disconnect(nowait=True)


def _unconfirmed(answers: list[Any], cause: str) -> list[Any]:
    # Not a ResponseError, which the caller might take for a redirection and send the command again.
    return [answer if isinstance(answer, Exception) else RedisError(cause) for answer in answers]


def _answer(asked: list[_Asked], answers: list[Any]) -> None:
    for (_, _, future), answer in zip(asked, answers, strict=True):
        if not future.done():
            (future.set_exception if isinstance(answer, Exception) else future.set_result)(answer)
