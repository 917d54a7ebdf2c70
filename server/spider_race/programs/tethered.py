"""A program that cannot outlive this process, and is started again if it dies first."""

import logging
import os
import signal
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ..game.refusal import Refusal

logger = logging.getLogger(__name__)

# The pipe on standard input closes however this process ends. A watcher then removes the program's scratch file with
# its folder, and kills the whole group, forks included. Unlike prctl, this works on macOS and from any thread.
_TETHER = """
exec 3<&0
scratch=$1; shift
(trap '' HUP INT TERM; read -r _ <&3; rm -f "$scratch"; rmdir "${scratch%/*}"; kill -s KILL 0) >/dev/null 2>&1 &
exec "$@" 3<&- </dev/null
"""
_STOP_SECONDS = 1
_LOOK_SECONDS, _LONGEST_PAUSE = 0.2, 10.0


class Tethered:
    def __init__(self, command: Sequence[str | Path], scratch: Path | None = None, **options: Any) -> None:
        self._process = subprocess.Popen(
            ["/bin/sh", "-c", _TETHER, "sh", scratch or "", *command],
            stdin=subprocess.PIPE,
            start_new_session=True,  # out of reach of Ctrl+C, so that the server can finish its writes
            **options,
        )

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        process = self._process
        if process.stdin is None or process.stdin.closed:
            return
        try:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_STOP_SECONDS)
        finally:
            # The watcher is still in the group, so its number cannot have passed to a stranger.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            process.stdin.close()


@contextmanager
def looked_after(
    name: str, why_gone: Callable[[], str | None], restart: Callable[[], None], closing: threading.Event
) -> Iterator[None]:
    """Watches from a thread until the block is left, which sets `closing`."""

    def watch() -> None:
        pause = _LOOK_SECONDS
        while not closing.wait(pause):
            if cause := why_gone():
                logger.warning("%s is gone (%s). Starting it again.", name, cause)
                try:
                    restart()
                    pause = _LOOK_SECONDS
                except (Refusal, OSError) as error:
                    logger.error("%s", error)
                    pause = min(2 * pause, _LONGEST_PAUSE)

    (thread := threading.Thread(target=watch, name=name, daemon=True)).start()
    try:
        yield
    finally:
        closing.set()
        thread.join()
