"""A backup is one RDB file: Redis's own picture of everything at one instant."""

import contextlib
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from redis import Redis
from redis.exceptions import RedisError, ResponseError

from spider_race.game.refusal import Refusal

from .binary import Binary, choose
from .folder import Folder, sync
from .keeper import private_redis, running_url

DRAFTS = ".backup-"  # begins the name of a folder with a backup that is not yet whole
_BASE = "appendonly.aof.1.base.rdb"

# By a backup's first bytes: the oldest program that writes that format, and all that can load it.
_FORMATS = {
    b"REDIS0010": (Binary("", "redis", (7, 0)), "any Redis 7 or later, or Valkey"),
    b"REDIS0011": (Binary("", "redis", (7, 2)), "Redis 7.2 or later, or Valkey; not Debian 12's Redis 7.0"),
    b"REDIS": (Binary("", "redis", (7, 4)), "a Redis no older than the one that wrote it, 7.4 or later; not Valkey"),
    b"VALKEY": (Binary("", "valkey", (9, 0)), "Valkey 9 or later; not Valkey 8, which Compose runs, or any Redis"),
}


def back_up(data_dir: Path, target: Path) -> None:
    """From a running server, which goes on serving, or from the folder of a stopped one."""
    folder = Folder(data_dir)
    if not folder.files.is_dir():
        raise Refusal("no_redis", f"No server has kept its data in {folder.path}. Give its --data-dir.")
    if target.is_dir() or (target.exists() and target.stat().st_size and not _is_backup(target)):
        raise Refusal("bad_file", f"{target} exists and is not a backup, so it was left alone. Name another file.")
    url = running_url(data_dir)
    with (
        explained("No backup was made"),
        folder.backing_up(),
        contextlib.nullcontext(url) if url else private_redis(data_dir) as url,
    ):
        save(url, folder, target)
        # A full Redis takes no note, and the backup is good all the same.
        with contextlib.suppress(RedisError), Redis.from_url(url) as redis:
            _mark_stores(redis, b"backup", int(time.time() * 1000))  # for the console


def save(url: str, folder: Folder, target: Path) -> None:
    """The caller holds the folder's `backing_up`. An earlier file of that name stays until the new one is whole."""
    with Redis.from_url(url) as redis, tempfile.TemporaryDirectory(prefix=DRAFTS, dir=target.parent) as drafts:
        _dump(redis, folder)
        draft = Path(shutil.move(folder.files / "dump.rdb", drafts))
        draft.chmod(0o600)
        sync(draft)
        draft.replace(target)
        sync(target.parent)


def _mark_stores(redis: Any, name: bytes, value: int) -> None:
    for key in redis.scan_iter("*:{site}:store", count=10_000):
        redis.set(key.removesuffix(b"store") + name, value)


def _dump(redis: Any, folder: Folder) -> None:
    # The file is smaller than the memory that it pictures. If it filled the disk, Redis would stop.
    needed, free = redis.info("memory")["used_memory"], shutil.disk_usage(folder.files).free
    if free < needed:
        raise OSError(f"the disk of {folder.files} has {free >> 20} MB free, and Redis holds {needed >> 20} MB")
    while True:
        try:
            redis.bgsave(schedule=False)
            break
        except ResponseError as error:
            if "in progress" not in str(error) and "child process" not in str(error):
                raise
            time.sleep(0.1)
    while (state := redis.info("persistence"))["rdb_bgsave_in_progress"]:
        time.sleep(0.02)
    if state["rdb_last_bgsave_status"] != "ok":
        raise OSError("Redis could not write its snapshot. Is the disk full?")


def restore(source: Path, data_dir: Path) -> None:
    """Into a folder with no data in it, which gets them only once a Redis has read them all."""
    folder = Folder(data_dir)
    with explained("Nothing was restored"):
        if not _is_backup(source):
            raise Refusal("bad_file", f"{source} is not a backup: one begins with REDIS or VALKEY. Is it compressed?")
        if folder.files.exists() and any(folder.files.iterdir()):
            raise Refusal(
                "bad_setting",
                f"{folder.path} holds data already. Stop its server and move {folder.files} away, or name another.",
            )
        writer, readers = _format(source)
        reader = choose(writer, f"Nothing was restored: {source} needs {readers}. Put one on PATH.")
        folder.path.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".restore-", dir=folder.path) as trial:
            files = Folder(Path(trial)).files
            files.mkdir(mode=0o700)
            _lay_out(source, files / "appendonlydir")
            Folder(Path(trial)).note(reader, Path())
            try:
                with private_redis(Path(trial)) as url, Redis.from_url(url) as redis:
                    redis.config_set("maxmemory", 0)
                    _mark_stores(redis, b"restored", 1)  # for `live.restore`
            except Refusal as refusal:
                cause = refusal.message.partition(" (the rest is in")[0]
                raise Refusal("bad_file", f"{source} is damaged, or from a newer Redis. {cause}") from None
            files.replace(folder.files)
            sync(folder.path)


def _lay_out(source: Path, log: Path) -> None:
    """A Redis that keeps a log ignores dump.rdb, and would start empty. So the backup becomes the log's beginning."""
    log.mkdir()
    shutil.copyfile(source, log / _BASE)
    sync(log / _BASE)
    (log / "appendonly.aof.manifest").write_text(f"file {_BASE} seq 1 type b\n")


def loads_in(backup: Path) -> str:
    return _format(backup)[1]


def _format(backup: Path) -> tuple[Binary, str]:
    with backup.open("rb") as file:
        head = max(file.read(9), b"REDIS0010")  # every Redis loads the formats before its own
    return next(known for start, known in _FORMATS.items() if head.startswith(start))


def _is_backup(path: Path) -> bool:
    with explained(f"{path} cannot be read"), path.open("rb") as file:
        return file.read(6).startswith((b"REDIS0", b"VALKEY"))


@contextlib.contextmanager
def explained(outcome: str) -> Iterator[None]:
    try:
        yield
    except (OSError, RedisError) as error:
        raise Refusal("bad_file", f"{outcome}: {error}") from None
