"""Keeps a private Redis running for as long as the server does."""

import os
import re
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from spider_race.game.refusal import Refusal
from spider_race.programs.tethered import looked_after

from . import append_file, memory
from .binary import choose, refuse_windows
from .child import SOCKET, Child, ping
from .folder import Folder

_SILENCE_SECONDS = 60  # a Redis that says it is loading may take as long as it needs


@contextmanager
def private_redis(data_dir: Path, megabytes: int | None = None) -> Iterator[str]:
    """Yields the URL of a Redis that keeps its files in `data_dir`, once it answers. Refuses with `no_redis`.

    A Redis that dies is started again at the same URL. None outlives this process, however that ends.
    """
    refuse_windows()
    folder = Folder(data_dir)
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(folder.locked())
            socket_path = Path(stack.enter_context(_socket_folder()), SOCKET)
            keeper = _Keeper(folder, socket_path, lock, megabytes * memory.MB if megabytes else memory.default_limit())
            stack.callback(keeper.close)
            keeper.start()
            stack.enter_context(looked_after("The private Redis", keeper.why_gone, keeper.restart, keeper.closing))
        except OSError as error:
            raise Refusal(
                "no_redis", f"The data folder {folder.path} cannot be used ({error}). Name another with --data-dir."
            ) from error
        yield f"unix://{socket_path}"


def running_url(data_dir: Path) -> str | None:
    """The URL of the private Redis of the server that is running on `data_dir`, if one is."""
    try:
        socket_path = Path(os.fsdecode(Folder(data_dir).socket_note.read_bytes()))
    except OSError:
        return None
    return f"unix://{socket_path}" if ping(socket_path) else None


def _socket_folder() -> tempfile.TemporaryDirectory[str]:
    """A socket's path may have about 100 bytes and must fit in a URL, so it cannot be in the data folder."""
    usual = tempfile.gettempdir()
    parent = usual if re.fullmatch(r"[\w/.-]{1,64}", usual, re.ASCII) else "/tmp"
    return tempfile.TemporaryDirectory(prefix="spider-race-", dir=parent, ignore_cleanup_errors=True)


class _Keeper:
    def __init__(self, folder: Folder, socket_path: Path, lock: int, limit: int) -> None:
        self._folder = folder
        self._socket = socket_path
        self._lock = lock
        self._limit = limit
        self._child: Child | None = None
        self.closing = threading.Event()

    def close(self) -> None:
        if self._child:
            self._child.stop()
        self._folder.socket_note.unlink(missing_ok=True)

    def start(self) -> None:
        binary = choose(self._folder.writer())
        self._folder.remove_drafts()
        append_file.mend(self._folder.files)
        self._child = child = Child(binary, self._folder.files, self._socket, self._lock, self._limit)
        heard = time.monotonic()
        while (answer := ping(self._socket)) != b"+PONG":
            if answer:
                heard = time.monotonic()
            if not child.alive or time.monotonic() - heard > _SILENCE_SECONDS:
                child.stop()
                raise Refusal(
                    "no_redis",
                    f"{binary} did not start on the files in {self._folder.files}: {child.last_words()} "
                    f"(the rest is in {child.log.name} there). Mend that, or start afresh with another --data-dir.",
                )
            if self.closing.wait(0.01):
                return
        self._folder.note(binary, self._socket)

    def why_gone(self) -> str | None:
        if self._child and not self._child.alive:
            return self._child.last_words()
        # Some systems sweep old files out of the temporary folder, sockets among them.
        return None if self._socket.exists() else "its socket was deleted"

    def restart(self) -> None:
        if self._child:
            self._child.stop()
        parent = self._socket.parent
        parent.mkdir(mode=0o700, exist_ok=True)
        if parent.lstat().st_uid != os.getuid():
            raise PermissionError(f"{parent} now belongs to another user. Restart the server.")
        self.start()
