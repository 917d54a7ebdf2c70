"""The snapshots that a server takes unasked."""

import asyncio
import random
import shutil
from datetime import date, timedelta

import pytest
import redis
import redis.asyncio

from spider_race.cli.backup import restore
from spider_race.game.refusal import Refusal
from spider_race.settings import Settings
from spider_race.store.private import private_redis, retention
from spider_race.store.private.retention import SnapshotFile
from spider_race.store.private.snapshots import Snapshots, before_upgrade, day_of
from tests.events.support import make
from tests.migration import export
from tests.support.console import sign_in
from tests.support.waiting import until

DAY = 86_400
FIRST = date(2027, 3, 1)


def after_running_on(days, files=(), dailies=7):
    """The folder, once a server has run on each of these days, counted from `FIRST`."""
    files = set(files)
    for today in (FIRST + timedelta(days=day) for day in days):
        changes = retention.renamed(files, today)
        files = {changes.get(file, file) for file in files} | {SnapshotFile(today)}
        files -= set(retention.outdated(files, today, dailies))
    assert {SnapshotFile.named(file.name) for file in files} == files
    return files


def set_aside(files):
    return sorted(file.name for file in files if file.reason)


@pytest.mark.parametrize(
    ("days", "expected"),
    [
        ([0, 2, 4, 6], []),
        ([0, 1, *range(4, 36)], ["2027-03-02-before-gap-until-2027-04-05.rdb"]),
        ([0, 1, *range(4, 37)], []),
        ([0, 365, 730], ["2027-03-01-before-gap-until-2028-03-31.rdb", "2028-02-29-before-gap-until-2029-03-31.rdb"]),
        ([0, 31, *range(32)], ["2027-03-01-to-restore-until-2027-04-01.rdb", "2027-04-01-ahead-until-2027-04-01.rdb"]),
        ([0, 365, *range(33)], []),
        ([100, 0], ["2027-06-09-ahead-until-2027-04-01.rdb"]),
    ],
)
def test_what_is_set_aside_and_for_how_long(days, expected):
    assert set_aside(after_running_on(days)) == expected


@pytest.mark.parametrize("seed", range(50))
def test_whatever_the_clock_has_done_a_month_later_only_the_last_week_is_left(seed):
    chance = random.Random(seed)
    files = after_running_on(chance.randint(-400, 400) for _ in range(20))
    left = after_running_on(range(42), files)
    assert {file for file in left if file.day < FIRST + timedelta(days=35) and not file.reason} == set()
    assert all(file.until is None or file.day >= FIRST for file in left)
    assert sum(file.reason is None for file in left) == 7


def test_a_site_that_runs_one_day_a_week_does_not_keep_them_for_ever():
    files = after_running_on(range(0, 365, 7))
    assert min(file.day for file in files) >= FIRST + timedelta(days=364 - 7 * 7)


@pytest.fixture
def redis_url(tmp_path):
    with private_redis(tmp_path) as url:
        yield url


def names(folder):
    return sorted(path.name for path in (folder / "snapshots").glob("*"))


async def test_each_day_has_one_and_only_the_newest_are_kept(serve, tmp_path):
    server, _ = await serve(data_dir=tmp_path, snapshots=1), await serve(data_dir=tmp_path, snapshots=1)
    today, tomorrow = (day_of(server.now()) + timedelta(days=day) for day in range(2))
    await until(lambda: names(tmp_path) == [f"{today}.rdb"])
    assert (tmp_path / "snapshots" / f"{today}.rdb").stat().st_mode & 0o777 == 0o600
    (tmp_path / "snapshots" / "mine.rdb").touch()
    await server.advance(DAY)
    await until(lambda: names(tmp_path) == [f"{tomorrow}.rdb", "mine.rdb"])
    summary = await (await sign_in(server)).get("summary")
    assert summary["snapshots"] == {"newest": str(tomorrow), "to_restore": None}


async def test_a_league_that_a_wrong_clock_played_out_is_in_the_snapshot_that_is_named(
    serve, redis_url, key_prefix, tmp_path, caplog
):
    server = await serve(data_dir=tmp_path)
    await until(lambda: names(tmp_path))  # so the day's own snapshot does not have the league
    league = await make(server, await server.client(), rounds=4, period=7 * DAY)
    before = await league.get()

    async def start_with_clock_wrong_by(days):
        await server.stop()
        with redis.Redis.from_url(redis_url) as client:
            client.set(f"{key_prefix}:{{site}}:clock:misset", days * DAY * 1000)
        await server.start()

    await start_with_clock_wrong_by(31)
    await league.when(lambda found: found["phase"] == "finished")
    assert "to restore" not in caplog.text
    await start_with_clock_wrong_by(0)
    await until(lambda: "The snapshot to restore is" in caplog.text)
    file = (await (await sign_in(server)).get("summary"))["snapshots"]["to_restore"]
    assert file in caplog.text
    await server.stop()

    (copy := tmp_path / "copy").mkdir()
    shutil.copytree(tmp_path / "snapshots", copy / "snapshots")
    await asyncio.to_thread(restore, Snapshots(copy).to_restore(), copy)
    assert Snapshots(copy).to_restore() is None
    with private_redis(copy) as url:
        with redis.Redis.from_url(url) as client:
            client.delete(f"{key_prefix}:{{site}}:clock:misset")
        league.server = await serve(redis_url=url)
        assert (await league.get())["phase"] == before["phase"] != "finished"
        await league.server.stop()


async def test_one_that_fails_is_logged_once_and_shown_and_play_goes_on(serve, tmp_path, caplog):
    (tmp_path / "snapshots").touch()
    server = await serve(data_dir=tmp_path)
    await until(lambda: "No snapshot was made" in caplog.text)
    console = await sign_in(server)
    assert "no_snapshot" in (await console.get("summary"))["warnings"]
    (tmp_path / "snapshots").unlink()
    await server.advance(60)

    async def mended():
        return "no_snapshot" not in (await console.get("summary"))["warnings"]

    await until(mended)
    assert caplog.text.count("No snapshot was made") == 1 and names(tmp_path)


async def test_a_private_redis_that_has_lost_its_data_names_the_newest(serve, redis_url, tmp_path, caplog):
    server = await serve(data_dir=tmp_path)
    await until(lambda: names(tmp_path) and names(tmp_path)[0].endswith(".rdb"))
    await server.stop()
    assert "come back empty" not in caplog.text
    with redis.Redis.from_url(redis_url) as client:
        client.flushall()
    await server.start()
    assert f"come back empty, stop, and restore {tmp_path / 'snapshots' / names(tmp_path)[0]}" in caplog.text


def test_an_upgrade_that_is_begun_again_keeps_its_first_snapshot(redis_url, tmp_path):
    settings = Settings(data_dir=tmp_path)
    before_upgrade("unix:///another", settings, FIRST)
    assert not names(tmp_path)
    before_upgrade(redis_url, settings, FIRST)
    (first,) = (tmp_path / "snapshots").iterdir()
    content = first.read_bytes()
    with redis.Redis.from_url(redis_url) as client:
        client.set("half", "migrated")
    before_upgrade(redis_url, settings, FIRST)
    assert names(tmp_path) == [first.name] and first.read_bytes() == content


async def stored(url, prefix):
    async with redis.asyncio.Redis.from_url(url) as client:
        return await export.contents(client, prefix)


@pytest.fixture
async def older_store(redis_url, key_prefix):
    async with redis.asyncio.Redis.from_url(redis_url) as client:
        await export.load(client, key_prefix, "1-racing")
    return await stored(redis_url, key_prefix)


async def test_the_snapshot_before_an_upgrade_has_the_store_as_it_was(older_store, serve, key_prefix, tmp_path):
    await serve(data_dir=tmp_path)
    (file,) = (tmp_path / "snapshots").glob("*-before-upgrade-*")
    await asyncio.to_thread(restore, file, tmp_path / "back")
    with private_redis(tmp_path / "back") as url:
        back = await stored(url, key_prefix)
    assert back["{site}:store"] == older_store["{site}:store"]
    assert {
        key: back[key] for key in older_store if ":room:" in key or ":player:" in key
    }.items() <= older_store.items()


@pytest.mark.slow
async def test_no_snapshot_means_no_upgrade_unless_none_is_wanted(older_store, serve, redis_url, key_prefix, tmp_path):
    (tmp_path / "snapshots").touch()
    with pytest.raises(Refusal, match=r"No snapshot was made.*File exists.*not upgraded.*--snapshots 0"):
        await serve(data_dir=tmp_path)
    assert (await stored(redis_url, key_prefix))["{site}:store"] == older_store["{site}:store"]
    await serve(data_dir=tmp_path, snapshots=0)
    assert (await stored(redis_url, key_prefix))["{site}:store"] != older_store["{site}:store"]
