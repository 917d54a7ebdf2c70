"""Runs pure functions in worker processes, so that they never hold the event loop.

The pools of `loky` and `pebble` would do the same, but they start helper processes that take three to five times the
memory of ours, and their processes live on when the server is killed.
"""

import asyncio
import contextlib
import logging
import os
import pickle
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, TypeVarTuple, cast

from ..game.refusal import Refusal
from .compute_worker import LENGTH, framed
from .tasks import Tasks

logger = logging.getLogger(__name__)

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

_IDLE_SECONDS = 60


class _Worker:
    """One process, which starts with its first job and ends when it has had none for a while."""

    def __init__(self, tasks: Tasks, nice: int) -> None:
        self._tasks, self._nice = tasks, nice
        self._process: asyncio.subprocess.Process | None = None
        self._idle: asyncio.TimerHandle | None = None

    async def run(self, order: bytes) -> bytes:
        if self._idle:
            self._idle.cancel()
        process = self._process if self._process and self._process.returncode is None else await self._start()
        assert process.stdin and process.stdout
        try:
            if process.stdin.is_closing():
                raise EOFError("it has ended")
            process.stdin.write(framed(order))
            [length] = LENGTH.unpack(await process.stdout.readexactly(LENGTH.size))
            answer = await process.stdout.readexactly(length)
        except BaseException:
            self._end()  # its answer must not be taken for the next job's
            await process.wait()
            raise
        self._idle = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self._end)
        return answer

    async def _start(self) -> asyncio.subprocess.Process:
        command = (sys.executable, "-P", "-m", f"{__package__}.compute_worker", str(self._nice))
        pipe = asyncio.subprocess.PIPE
        # In a session of its own, so that Ctrl-C reaches only the server.
        self._process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, start_new_session=True)
        self._tasks.spawn(_outlive(self._process))
        return self._process

    def _end(self) -> None:
        if self._process:
            _kill(self._process)
        self._process = None


async def _outlive(process: asyncio.subprocess.Process) -> None:
    try:
        await process.wait()
    finally:
        _kill(process)
        await process.wait()


def _kill(process: asyncio.subprocess.Process) -> None:
    with contextlib.suppress(ProcessLookupError):
        process.kill()


@dataclass
class _Job:
    task: asyncio.Task[Any]
    askers: int = 0
    started: bool = False


class Lane:
    """A queue with workers of its own. It holds up to `jobs` jobs, and gives each up to `seconds` once it has begun."""

    def __init__(self, tasks: Tasks, *, nice: int, workers: int, jobs: int, seconds: float) -> None:
        self._tasks, self._most_jobs, self._seconds = tasks, jobs, seconds
        self._jobs: dict[bytes, _Job] = {}
        self._turns = asyncio.Semaphore(workers)
        # A stack, so that a second process starts only when the first is busy.
        self._free = [_Worker(tasks, nice) for _ in range(workers)]

    async def run(self, function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Returns or raises what `function(*arguments)` would. Refuses with `server_full` past the lane's limits.

        The function is pure, and is found by its module and name. Arguments and result are plain values, pickled on
        the event loop, so large ones should be bytes. All who make the same call while it is under way share one run
        and one result. A job that nobody waits for any more is dropped, unless it has begun.
        """
        order = pickle.dumps((function, arguments))
        if not (job := self._jobs.get(order)):
            if len(self._jobs) >= self._most_jobs:
                raise Refusal("server_full", "The server has too much to work out just now. Try again in a moment.")
            job = self._jobs[order] = _Job(self._tasks.spawn(self._outcome(order)))
        job.askers += 1
        try:
            outcome = await asyncio.shield(job.task)
        finally:
            job.askers -= 1
            if not job.askers and not job.started:
                del self._jobs[order]
                job.task.cancel()
        if isinstance(outcome, Exception):
            raise outcome
        return cast(Result, outcome)

    async def _outcome(self, order: bytes) -> object:
        async with self._turns:
            self._jobs[order].started = True
            worker = self._free.pop()
            try:
                async with asyncio.timeout(self._seconds):
                    return await self._try_twice(worker, order)
            except TimeoutError:
                return Refusal("server_full", f"The server could not work that out in {self._seconds:g} seconds.")
            finally:
                self._free.append(worker)
                del self._jobs[order]

    async def _try_twice(self, worker: _Worker, order: bytes) -> object:
        for _ in range(2):
            try:
                return pickle.loads(await worker.run(order))
            except (OSError, EOFError) as error:
                logger.warning("A worker process failed, and is replaced: %s", error)
        return Refusal("unavailable", "The server's worker process failed. Try again.")


class Compute:
    """`quick` is for up to a second or so of work, and `long` for up to half a minute."""

    def __init__(self, tasks: Tasks, server_processes: int) -> None:
        # The limits are on the wall clock, and leave room for a busy host.
        self.quick = Lane(tasks, nice=5, workers=2, jobs=64, seconds=30)
        half_the_cores = (os.cpu_count() or 1) // 2 // server_processes
        workers = min(max(half_the_cores, 1), 4)
        self.long = Lane(tasks, nice=10, workers=workers, jobs=16, seconds=300)
