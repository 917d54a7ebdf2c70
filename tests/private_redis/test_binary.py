"""Which Redis program is chosen, and what is said when there is none."""

import socket
from pathlib import Path

import pytest
from platformdirs.macos import MacOS
from platformdirs.unix import Unix

from spider_race.game.refusal import Refusal
from spider_race.store.private import default_data_dir, find_redis, private_redis, running_url
from spider_race.store.private.binary import Binary, choose


@pytest.fixture
def bare(tmp_path, monkeypatch):
    """A machine with nothing on PATH and nothing fetched."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path


def program(path, says):
    path.write_text(f"#!/bin/sh\necho '{says} sha=00000000:0 bits=64'\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize(
    ("reader", "writer", "reads"),
    [
        (("redis", (8, 8)), ("redis", (7, 0)), True),
        (("valkey", (9, 1)), ("redis", (7, 0)), True),
        (("redis", (7, 2)), ("valkey", (8, 1)), True),
        (("redis", (7, 0)), ("valkey", (8, 1)), False),
        (("redis", (7, 0)), ("redis", (8, 8)), False),
        (("valkey", (9, 1)), ("redis", (7, 4)), False),
        (("redis", (8, 8)), ("valkey", (9, 1)), False),
    ],
)
def test_who_reads_whose_files(reader, writer, reads):
    assert Binary("", *reader).reads(Binary("", *writer)) is reads


@pytest.mark.parametrize("says", ["Valkey server v=9.1.0", "Server v=7.2.5"])
def test_an_old_redis_is_passed_over(bare, says):
    program(bare / "bin/redis-server", "Redis server v=6.2.14")
    valkey = program(bare / "bin/valkey-server", says)
    assert choose(None).make == "valkey"
    assert find_redis() == valkey


def test_the_writer_is_kept_when_path_changes(bare):
    program(bare / "bin/redis-server", "Redis server v=8.8.0")
    writer = Binary(str(program(bare / "earlier", "Redis server v=7.0.15")), "redis", (7, 0))
    assert choose(writer) == writer
    Path(writer.path).unlink()
    assert choose(writer).version == (8, 8)


@pytest.mark.slow
def test_offline_it_says_what_to_do(bare, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for name in ("HTTPS_PROXY", "https_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{deaf.getsockname()[1]}")
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        with pytest.raises(Refusal, match=r"conda-forge failed.*apt install redis-server.*--redis-url"):
            find_redis()
    assert list((bare / "cache/spider-race").iterdir()) == []


@pytest.mark.slow
def test_with_no_redis_one_is_fetched_once_and_runs(bare, capsys):
    with private_redis(bare / "data") as url:
        assert running_url(bare / "data") == url
    assert "from conda-forge" in capsys.readouterr().err
    assert find_redis().is_relative_to(bare / "cache")
    assert capsys.readouterr().err == ""


def test_on_windows_it_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    with pytest.raises(Refusal, match=r"WSL.*--redis-url"), private_redis(tmp_path):
        pass


@pytest.mark.parametrize(("system", "place"), [(Unix, ".local/share"), (MacOS, "Library/Application Support")])
def test_data_goes_where_the_system_keeps_it(monkeypatch, tmp_path, system, place):
    monkeypatch.setattr("platformdirs.PlatformDirs", system)
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    assert default_data_dir() == Path.home() / place / "spider-race"
    monkeypatch.setenv("XDG_DATA_HOME", "a/relative/path")
    assert default_data_dir() == Path.home() / place / "spider-race"
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert default_data_dir() == tmp_path / "spider-race"
