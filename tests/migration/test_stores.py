"""What a release stored opens whole."""

import json

import pytest
from typer.testing import CliRunner

from spider_race.cli import app
from tests.migration import export
from tests.protocol.patterns import check
from tests.support.server import ServerProcess

REPLAY = export.STORES / "1-racing/replay.json"


def verify(file):
    return CliRunner().invoke(app, ["verify", str(file)])


def with_new_name(answers):
    """Version 1 went on showing a player's old name in their old rooms."""
    return answers.read_text("utf-8").replace("Rosalind", "Rowena")


@pytest.fixture
async def stored(load):
    return await load("1-racing")


@pytest.mark.parametrize(
    "path", sorted(export.STORES.glob("*/then_*.txt")), ids=lambda it: str(it.relative_to(export.STORES))
)
async def test_a_store_goes_on(play, load, path, tmp_path):
    (today := tmp_path / path.name).write_text(with_new_name(path), "utf-8")
    await play(today, names=await load(path.parent.name))


@pytest.mark.parametrize("shards", [1, 64])
async def test_a_store_keeps_its_shard_count_whatever_the_flag_says(serve, stored, client, key_prefix, shards):
    server = await serve(shards=shards)
    for name in ("ada", "bo", "cy", "di", "eva", "finn", "gus"):
        assert (await server.client(token=stored[f"{name}.token"])).player == stored[name]
        await server.client("Newcomer")
    assert {key.partition(":")[0] for key in await export.contents(client, key_prefix)} == {
        "{0}",
        "{1}",
        "{2}",
        "{site}",
    }


@pytest.mark.parametrize("saved", sorted(export.STORES.glob("*/replay.json")), ids=lambda it: it.parent.name)
async def test_a_stored_race_gives_the_replay_that_it_gave_then_and_both_verify(serve, load, tmp_path, saved):
    names = await load(saved.parent.name)
    server = await serve(archive=tmp_path.as_uri() if (saved.parent / "archive").exists() else None)
    answer = await server.get(f"/api/rooms/{names['finished']}/replay")
    check(json.loads(with_new_name(saved)) | {"checksums": "<any>"}, answer.json(), {}, 0, "replay")
    (tmp_path / "now.json").write_bytes(answer.content)
    assert verify(tmp_path / "now.json").exit_code == verify(saved).exit_code == 0


def test_a_version_1_replay_file_verifies_until_it_is_changed(tmp_path):
    assert verify(REPLAY).exit_code == 0
    changed = json.loads(REPLAY.read_text("utf-8"))
    changed["players"][1]["name"] = "Someone else"  # breaks no rule, so only version 1's checksums can tell
    (tmp_path / "changed.json").write_text(json.dumps(changed))
    result = verify(tmp_path / "changed.json")
    assert result.exit_code == 1 and "checksum" in result.output


@pytest.fixture
async def newer(stored, client, key_prefix):
    """A store from the far future, which must come out as it went in."""
    await client.hset(f"{key_prefix}:{{site}}:store", "format", 1000)
    for key in await client.keys(f"{key_prefix}:*"):
        await client.persist(key)
    before = await export.contents(client, key_prefix)
    yield
    assert await export.contents(client, key_prefix) == before


async def test_a_newer_store_is_refused_and_left_unchanged(serve, newer):
    with pytest.raises(Exception, match=r"format 1000.*Upgrade"):
        await serve()


@pytest.mark.slow
async def test_the_command_says_so_and_fails(newer, redis_url, key_prefix):
    server = ServerProcess("--redis-url", redis_url, "--key-prefix", key_prefix)
    with pytest.raises(AssertionError, match="the server ended"):
        async with server:
            pass
    assert await server.process.wait() == 1
    assert "format 1000" in server.log and "Traceback" not in server.log
