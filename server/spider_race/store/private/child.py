"""One run of the Redis program, which can be killed at any time: every answered write is already on disk."""

import shutil
import socket
from contextlib import suppress
from pathlib import Path

from ...programs.tethered import Tethered
from .binary import Binary, environment

SOCKET = "redis.sock"
_SETTINGS = {
    "port": "0",
    "unixsocketperm": "700",
    "appendonly": "yes",
    "appendfsync": "always",
    "save": "",
    "maxmemory-policy": "noeviction",
    "lazyfree-lazy-expire": "yes",  # an old leaderboard is large, and freeing it must not hold up the moves
    "loglevel": "warning",
}
_FULL_DISK = 1 << 16


class Child(Tethered):
    def __init__(self, binary: Binary, files: Path, socket_path: Path, lock: int, memory: int) -> None:
        """`lock` stays held for as long as the child or any fork of it lives."""
        self.log = files / "redis.log"
        settings = {**_SETTINGS, "unixsocket": str(socket_path), "maxmemory": str(memory)}
        flags = [word for name, value in settings.items() for word in (f"--{name}", value)]
        with self.log.open("wb") as log:
            command = [binary.path, *flags]
            super().__init__(
                command, socket_path, cwd=files, env=environment(), stdout=log, stderr=log, pass_fds=[lock]
            )

    def last_words(self) -> str:
        lines: list[str] = []
        with suppress(OSError):
            lines = self.log.read_text(errors="replace").strip().splitlines()
            if shutil.disk_usage(self.log.parent).free < _FULL_DISK:
                lines.append("The disk is full.")  # so Redis may have been unable to say it
        said = [line.partition(" # ")[2] or line for line in lines if "WARNING" not in line]
        return " ".join(said[-3:])[-600:] or f"exit status {self._process.poll()}"


def ping(socket_path: Path) -> bytes:
    """`+PONG` from a Redis that is ready, `-LOADING` from one still reading its files, else nothing."""
    with suppress(OSError), socket.socket(socket.AF_UNIX) as link:
        link.settimeout(5)
        link.connect(str(socket_path))
        link.sendall(b"PING\r\n")
        return b"".join(link.recv(256).split()[:1])
    return b""
