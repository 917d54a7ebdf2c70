"""The migration runs once, after the older servers have stopped, and from wherever a kill left it."""

import asyncio
import contextlib
import itertools
import logging
import random
import re

import pytest
from typer.testing import CliRunner

from spider_race.cli import app
from spider_race.settings import Settings
from spider_race.store import migrations
from tests.faults.support import opened
from tests.migration import export
from tests.support.console import sign_in
from tests.support.waiting import until

LASTING = re.compile(r"\{\w+\}:(daily|event|ratings|account|recovery):.*")
INSTANT = re.compile(r"\d{13}|\xcf.{8}", re.DOTALL)  # in digits, or in MessagePack


@pytest.fixture
def site(load, serve, tmp_path):
    """Loads a store, and gives its names and a way to start a server on it."""

    async def site(store):
        archive = tmp_path.as_uri() if (export.STORES / store / "archive").exists() else None
        return await load(store), lambda: serve(archive=archive)

    return site


@pytest.mark.parametrize("store", ["1-lived-in", "2-says-1", "2-lived-in"])
async def test_what_lasts_loses_its_expiry_and_nothing_else_does(site, client, key_prefix, store):
    names, start = await site(store)
    await start()
    keys = await export.contents(client, key_prefix)
    lasts = {key for key in keys if await client.pttl(f"{key_prefix}:{key}") == -1}
    racers = [names[name] for name in ("ada", "bo", "banned", "renamed", "member")]
    own = re.compile(rf".*:player:({'|'.join(racers)})(:(races|signin|daily|days|events|event:\w+))?")
    assert {key for key in keys if LASTING.fullmatch(key) or own.fullmatch(key)} - lasts == set()
    assert [key for key in keys if key.endswith(names["idle"])], "a guest who never raced is still there"
    assert not [key for key in lasts if ":room:" in key or names["idle"] in key or names["deleted"] in key]


async def test_version_1_gains_its_established_ratings_and_its_flagged_wins(site):
    names, start = await site("1-lived-in")
    server = await start()
    listed = (await server.get("/api/ratings", params={"established": "true"})).json()["entries"]
    assert [(entry["name"], entry["matches"]) for entry in listed] == [("Adalbert", 10)]
    queue = await (await sign_in(server)).get("queue")
    assert [case["id"] for case in queue["cases"]] == [f"{names['hasty']}:daily:2026-03-02:1"]


async def test_a_player_who_had_expired_leaves_no_blank_line(site, client, key_prefix):
    names, start = await site("1-lived-in")
    await client.delete(*await client.keys(f"{key_prefix}:*:player:{names['ada']}"))
    await start()

    async def gone():
        tables = (await export.contents(client, key_prefix)).items()
        return not [
            key for key, held in tables if re.search(":(daily|ratings):(?!.*opponents)", key) and names["ada"] in held
        ]

    await until(gone, 20)


async def test_it_waits_by_name_for_an_older_server_and_changes_nothing_meanwhile(site, client, key_prefix, caplog):
    _, start = await site("1-racing")
    await client.set(beat := f"{key_prefix}:{{site}}:alive:0123456789ab", 1)
    await client.zadd(f"{key_prefix}:{{site}}:due", {"process:0123456789ab": 0})
    before, starting = await export.contents(client, key_prefix), asyncio.create_task(start())
    await until(lambda: "process 0123456789ab (version 1)" in caplog.text)
    now = await export.contents(client, key_prefix)
    assert now.pop("{site}:migrating") and now == before
    await client.delete(beat)
    assert (await (await starting).get("/readyz")).status_code == 200


async def test_of_servers_that_start_together_one_migrates(site, caplog):
    caplog.set_level(logging.INFO)
    names, start = await site("2-lived-in")
    for server in await asyncio.gather(start(), start(), start()):
        assert (await server.client(token=names["ada.token"])).player == names["ada"]
    await start()
    assert caplog.text.count("Step 1 of") == caplog.text.count("The store is upgraded") == 1


async def test_a_command_leaves_an_older_store_alone(load, client, redis_url, key_prefix):
    names, flags = await load("1-racing"), ["--redis-url", redis_url, "--key-prefix", key_prefix]
    before = await export.contents(client, key_prefix)
    result = await asyncio.to_thread(CliRunner().invoke, app, ["admin", "ban", names["ada"], *flags])
    assert result.exit_code == 1 and "format 1. Start this version's server" in f"{result.output}{result.exception}"
    assert await export.contents(client, key_prefix) == before


async def migrated(client, url, folder, store, prefix, kills=()):
    """What a migration leaves that is killed after each of so many calls to Redis, and the calls of its last run."""
    export.copy_archive(store, folder)
    await export.load(client, prefix, store)
    settings = Settings(key_prefix=prefix, archive=folder.as_uri() if folder.exists() else None)
    for kill_at in (*kills, None):
        async with opened(url, key_prefix=prefix) as opened_store:
            calls = itertools.count(1)
            running = asyncio.create_task(migrations.upgrade(opened_store, url, settings))

            def counted(send, running=running, calls=calls, kill_at=kill_at):
                async def call(*arguments):
                    if kill_at and next(calls) >= kill_at:
                        running.cancel()
                        raise asyncio.CancelledError
                    if not kill_at:
                        next(calls)
                    return await send(*arguments)

                return call

            redis = opened_store.redis
            redis.call, redis.run = counted(redis.call), counted(redis.run)
            with contextlib.suppress(asyncio.CancelledError):
                await running
        await client.delete(f"{prefix}:{{site}}:migrating")  # as it would expire
    contents = await export.contents(client, prefix)
    del contents["{site}:clock"]
    left = {key: ([INSTANT.sub("", part) for part in held], await client.pttl(f"{prefix}:{key}") < 0)
            for key, held in contents.items()}  # fmt: skip
    files = {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    return (left, files), next(calls)


@pytest.mark.parametrize("store", ["1-lived-in", "2-lived-in"])
@pytest.mark.slow
async def test_kills_at_any_points_leave_the_same_store(client, redis_url, key_prefix, tmp_path, store):
    whole, calls = await migrated(client, redis_url, tmp_path / "whole", store, key_prefix)
    for seed in range(12):
        kills = [random.Random(seed).randrange(calls) + 1, random.Random(-seed).randrange(calls // 4) + 1]
        after, _ = await migrated(client, redis_url, tmp_path / str(seed), store, f"{key_prefix}{seed}", kills)
        assert after == whole, kills
