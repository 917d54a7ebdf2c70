"""The manual's backup and restore procedures, run as it prints them."""

import asyncio
import contextlib
import os
import sys

import pytest
import redis

from spider_race.cli.backup import backup
from spider_race.game.refusal import Refusal
from spider_race.store.private import find_redis, private_redis
from spider_race.store.private.backup import back_up, loads_in, restore
from spider_race.store.private.binary import Binary
from tests.client.bots import program
from tests.events.support import make
from tests.ops.stack import own_redis
from tests.ops.support import SECRET, commands, signed
from tests.support.console import sign_in
from tests.support.layouts import EASY_LINE
from tests.support.peer import lobby, race


@pytest.fixture
def follow(tmp_path):
    async def run(block, **variables):
        path = os.pathsep.join([f"{sys.prefix}/bin", os.environ["PATH"], str(find_redis().parent)])
        env = os.environ | {"PATH": path} | {name: str(value) for name, value in variables.items()}
        async with program("sh", "-ec", block, cwd=tmp_path, env=env) as process:
            said = (await process.communicate())[0]
        assert process.returncode == 0, said

    return run


@pytest.fixture
def site(serve):
    @contextlib.asynccontextmanager
    async def on(url):
        server = await serve(redis_url=url, key_prefix="sr", jwt_key=SECRET)
        yield server
        server.drop_peers()
        await server.stop()

    return on


async def live_a_little(server, make_backup):
    """Returns the check of a server that has been restored from that backup."""
    host = await server.client()
    sprint, challenge = await make(server, host, start="together"), await make(server, host)
    await server.stock("in a lobby", "waiting")
    ada = await server.client(jwt=signed())
    finished = await race(ada)
    await ada.play(*EASY_LINE)
    await ada.expect("room", phase="finished")
    replay = (await server.get(f"/api/rooms/{finished}/replay")).json()
    waiting = await lobby(await server.client(), deal=None)
    running = await race(ada)
    await ada.play(*EASY_LINE[:3])
    await make_backup()
    await ada.play(*EASY_LINE[3:5])

    async def check(restored):
        assert await restored.deals_left() == 0
        events = [(await restored.get(f"/api/events/{each.code}")).json() for each in (sprint, challenge)]
        assert (sprint.made["open"], [event["open"] for event in events]) == (1, [None, 1])
        assert (await restored.get(f"/api/rooms/{waiting}")).status_code == 404
        assert (await restored.get(f"/api/rooms/{finished}/replay")).json()["players"] == replay["players"]
        assert (await restored.client(jwt=signed())).player == ada.player
        back = await restored.client(token=ada.token)
        assert (await back.ask("join", "board", code=running))["seq"] == 3
        assert (await back.play(*EASY_LINE[3:]))["runs"] == 8

    return check


@pytest.mark.slow
async def test_the_private_redis(site, follow, tmp_path):
    save, load = commands("The private Redis")
    with private_redis(tmp_path / "old") as url:
        async with site(url) as server:
            check = await live_a_little(server, lambda: follow(save, DATA=tmp_path / "old"))
            summary = await (await sign_in(server)).get("summary")
            assert summary["backup_at"] == pytest.approx(summary["now"], abs=600_000)
    assert (tmp_path / "spider-race.rdb").stat().st_mode & 0o777 == 0o600
    await follow(load, NEW_DATA=tmp_path / "new")
    with private_redis(tmp_path / "new") as url:
        async with site(url) as server:
            await check(server)


@pytest.mark.slow
async def test_a_redis_of_your_own_and_a_move_from_it_to_the_private_one(site, follow, tmp_path):
    save, lay_out, mark = commands("A Redis of your own")
    flags = ("--appendonly", "yes", "--repl-diskless-sync-delay", "0", "--requirepass", "sesame")
    async with own_redis(tmp_path / "old", flags) as url, site(url) as server:
        check = await live_a_little(server, lambda: follow(save, REDIS_URL=url))
    (tmp_path / "new").mkdir()
    await follow(lay_out, REDIS_DIR=tmp_path / "new")
    async with own_redis(tmp_path / "new", flags) as url:
        await follow(mark, REDIS_URL=url)
        async with site(url) as server:
            await check(server)

    await asyncio.to_thread(restore, tmp_path / "spider-race.rdb", tmp_path / "private")
    with private_redis(tmp_path / "private") as url:
        async with site(url) as server:
            await check(server)


def test_mistakes_are_refused_and_destroy_nothing(tmp_path):
    data, good, bad, new = (tmp_path / name for name in ("data", "good.rdb", "bad.rdb", "new"))
    with pytest.raises(Refusal, match="No server has kept"):
        back_up(data, good)
    with private_redis(data) as url, redis.Redis.from_url(url) as client:
        client.set("kept", "0123456789abcdef")
    back_up(data, good)
    back_up(data, good)
    whole = good.read_bytes()

    bad.write_text("my thesis")
    for attempt, cause in [
        (lambda: back_up(data, bad), "left alone"),
        (lambda: back_up(data, tmp_path / "nowhere/x.rdb"), "No backup was made"),
        (lambda: restore(bad, new), "not a backup"),
        (lambda: restore(tmp_path / "none", new), "cannot be read"),
        (lambda: restore(good, data), "holds data already"),
    ]:
        with pytest.raises(Refusal, match=cause):
            attempt()
    assert bad.read_text() == "my thesis"
    for damaged in (whole[:-12], whole.replace(b"abcdef", b"abcdeg")):
        bad.write_bytes(damaged)
        with pytest.raises(Refusal, match="is damaged"):
            restore(bad, new)
        assert list(new.iterdir()) == []

    restore(good, new)
    with private_redis(new) as url, redis.Redis.from_url(url) as client:
        assert client.get("kept") == b"0123456789abcdef"


def test_a_backup_says_which_redis_can_load_it(tmp_path, capsys):
    with private_redis(tmp_path / "data"):
        backup(tmp_path / "new.rdb", tmp_path / "data")
    assert f"you need {loads_in(tmp_path / 'new.rdb')}" in capsys.readouterr().out
    for head, readers in [(b"REDIS0009", "any Redis"), (b"REDIS0011", "Redis 7.2"), (b"REDIS0013", "not Valkey")]:
        (tmp_path / "other.rdb").write_bytes(head)
        assert readers in loads_in(tmp_path / "other.rdb")


def test_a_backup_that_no_redis_here_can_load_is_refused_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr("spider_race.store.private.binary.identify", lambda path: Binary(str(path), "valkey", (8, 1)))
    monkeypatch.setattr("spider_race.store.private.binary.fetch", lambda *_: (1, "offline"))
    (tmp_path / "nine.rdb").write_bytes(b"VALKEY080")
    with pytest.raises(Refusal, match="needs Valkey 9 or later; not Valkey 8"):
        restore(tmp_path / "nine.rdb", tmp_path / "new")
    assert not (tmp_path / "new").exists()
