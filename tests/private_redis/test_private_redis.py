"""The private Redis, as a real child of a real process."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
import redis

from spider_race.game.refusal import Refusal
from spider_race.store.private import private_redis, running_url

HOLDER = """
import pathlib, signal, sys, redis
from spider_race.store.private import private_redis
signal.signal(signal.SIGINT, signal.default_int_handler)
with private_redis(pathlib.Path(sys.argv[1])) as url:
    try:
        print(url, flush=True)
        sys.stdin.read()
    except KeyboardInterrupt:
        redis.from_url(url).set("last", "write")
"""


@contextmanager
def holder(data_dir):
    command = [sys.executable, "-c", HOLDER, data_dir]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, text=True, start_new_session=True) as process:
        yield process, process.stdout.readline().strip()


def ask(url, *command):
    with redis.from_url(url) as client:
        return client.execute_command(*command)


def pid_of(url):
    return ask(url, "INFO")["process_id"]


def eventually(check):
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        with suppress(redis.ConnectionError):
            if check():
                return True
        time.sleep(0.02)
    return False


def is_gone(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        if Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].startswith("Z"):
            return True
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    return False


def test_it_syncs_every_write_opens_no_port_and_leaves_nothing_running(tmp_path):
    assert running_url(tmp_path) is None
    with private_redis(tmp_path) as url, redis.from_url(url) as client:
        settings = client.config_get("*")
        assert (settings["appendonly"], settings["appendfsync"], settings["port"]) == ("yes", "always", "0")
        assert settings["lazyfree-lazy-expire"] == "yes"
        assert running_url(tmp_path) == url
        pid = pid_of(url)
    assert is_gone(pid)
    assert running_url(tmp_path) is None
    assert not Path(url.removeprefix("unix://")).parent.exists()
    assert (tmp_path / "redis").stat().st_mode & 0o077 == 0


def test_long_and_odd_paths_work(tmp_path, monkeypatch):
    odd = tmp_path / ("long" * 40) / 'it\'s "données" $HOME #1?\n%20'
    odd.mkdir(parents=True)
    monkeypatch.setattr("tempfile.tempdir", str(odd))
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    with private_redis(odd) as url:
        ask(url, "SET", "card", "KS")
    with private_redis(odd) as url:
        assert ask(url, "GET", "card") == b"KS"


def test_a_second_server_is_told_who_has_the_folder(tmp_path):
    with private_redis(tmp_path) as url:
        with pytest.raises(Refusal, match=rf"process {os.getpid()}\).*--data-dir"), private_redis(tmp_path):
            pass
        assert running_url(tmp_path) == url


def test_a_start_straight_after_kill_9_has_every_write_and_the_only_redis(tmp_path):
    with holder(tmp_path) as (process, old_url):
        ask(old_url, "SET", "card", "KS")
        old = pid_of(old_url)
        os.kill(old, signal.SIGSTOP)  # even a child that cannot heed a signal has to go
        process.kill()
        with private_redis(tmp_path) as url:
            assert ask(url, "GET", "card") == b"KS"
            assert eventually(lambda: is_gone(old))
    assert not Path(old_url.removeprefix("unix://")).parent.exists()


def test_a_start_waits_for_whatever_still_holds_the_files(tmp_path, monkeypatch):
    import fcntl

    monkeypatch.setattr("spider_race.store.private.folder._CHILD_SECONDS", 0.1)
    (tmp_path / "redis").mkdir()
    with (tmp_path / "redis/redis.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with pytest.raises(Refusal, match="earlier server"), private_redis(tmp_path):
            pass


def test_ctrl_c_leaves_redis_up_for_the_last_writes(tmp_path):
    with holder(tmp_path) as (process, _):
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(30) == 0
    with private_redis(tmp_path) as url:
        assert ask(url, "GET", "last") == b"write"


@pytest.mark.parametrize("mishap", ["killed", "socket swept away"])
def test_a_lost_redis_comes_back_at_the_same_url(tmp_path, mishap):
    with private_redis(tmp_path) as url:
        ask(url, "SET", "card", "KS")
        old = pid_of(url)
        if mishap == "killed":
            os.kill(old, signal.SIGKILL)
        else:
            shutil.rmtree(Path(url.removeprefix("unix://")).parent)
        assert eventually(lambda: pid_of(url) != old and ask(url, "GET", "card") == b"KS")


def test_the_url_comes_only_when_a_long_log_is_loaded(tmp_path):
    with private_redis(tmp_path):
        pass
    (log,) = (tmp_path / "redis").glob("*/*.incr.aof")
    log.write_bytes(b"*2\r\n$4\r\nINCR\r\n$1\r\nn\r\n" * 300_000 + b"*2\r\n$4\r\nIN")
    with private_redis(tmp_path) as url:
        assert ask(url, "GET", "n") == b"300000"


def test_damaged_files_are_named_and_left_alone(tmp_path):
    with private_redis(tmp_path):
        pass
    (log,) = (tmp_path / "redis").glob("*/*.incr.aof")
    log.write_bytes(b"not a log\r\n")
    with pytest.raises(Refusal, match=r"did not start.*Bad file format"), private_redis(tmp_path):
        pass
    assert log.read_bytes() == b"not a log\r\n"


def test_a_file_is_no_data_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Refusal, match=r"cannot be used.*--data-dir"), private_redis(tmp_path / "file"):
        pass


def test_a_folder_from_a_later_redis_is_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr("spider_race.store.private.binary.fetch", lambda *_: (1, "offline"))
    with private_redis(tmp_path):
        pass
    note = tmp_path / "redis/written-by.json"
    note.write_text(json.dumps(json.loads(note.read_text()) | {"make": "redis", "version": [99, 2]}))
    with pytest.raises(Refusal, match=r"written by Redis 99\.2"), private_redis(tmp_path):
        pass


def test_drafts_of_a_killed_snapshot_or_rewrite_are_removed(tmp_path):
    with private_redis(tmp_path):
        pass
    drafts = [tmp_path / "redis" / name for name in ("temp-41.rdb", "temp-rewriteaof-bg-42.aof")]
    for draft in drafts:
        draft.write_bytes(b"REDIS0010")
    with private_redis(tmp_path):
        assert not any(draft.exists() for draft in drafts)
