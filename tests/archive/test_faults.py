"""Nothing is lost, and no race stops, whatever the archive or another process does."""

import asyncio
import errno
import os
import sys

import pytest

from spider_race.features.archive import backlog, check_settings
from spider_race.game.refusal import Refusal
from spider_race.settings import Settings
from spider_race.store.archive import files
from tests.archive.support import HOUR, InFolder, archived, finished, gone, got, in_redis, names
from tests.match.support import nothing_due
from tests.ops.support import reads
from tests.support.console import sign_in
from tests.support.layouts import EASY_LINE
from tests.support.peer import rematch
from tests.support.waiting import until


async def refused_clearly(server, path):
    answer = await server.get(path)
    assert (answer.status_code, answer.json()["code"]) == (503, "unavailable") and "archive" in answer.json()["message"]


async def test_while_it_is_down_races_go_on_and_wait_and_readers_are_told(serve, archive, caplog):
    server = await serve(archive=archive.url)
    ada, bo, cy = [await server.client(name) for name in ("Adalbert", "Bo", "Cy")]
    old = await finished(ada, bo)
    await archived(server, old)
    await server.stock("next")
    lobby = await rematch(ada, bo)
    await until(lambda: old not in server.hub.rooms.mirrors)
    await archived(server, old, after=61)
    await cy.ask("race_ghost", code=old, player=ada.player)

    async with archive.down():
        for route in ("", "/replay", "/series.csv", f"/review/{ada.player}"):
            await refused_clearly(server, f"/api/rooms/{old}{route}")
        dee = await server.client("Dee")
        assert await dee.refused("watch", code=old) == await dee.refused("join", code=old) == "unavailable"
        assert (await bo.ask("join", code=old, newest=True))["code"] == lobby

        await cy.ask("ready")
        await server.advance(60)
        await cy.expect("board", player=cy.player)
        await cy.play(*EASY_LINE)
        ghost = await cy.expect("room", phase="finished")
        assert [seat["status"] for seat in ghost["players"]] == ["won", "won"]

        await ada.send("rename", name="Augusta")
        new = await finished(ada, dee)
        await nothing_due(server, "settle")
        await server.advance(HOUR + 1)
        await reads(server.url, {"archive_backlog": 2})
        assert (await backlog(server.hub)).since == ghost["public_at"] + 1000 * HOUR
        assert await names(server, new) == ["Augusta", "Dee"]
        console = await sign_in(server)
        await server.advance(600)
        summary = await console.get("summary")
        assert (summary["archive"]["races"], "archive_behind" in summary["warnings"]) == (2, True)
        await until(lambda: "The archive cannot be used" in caplog.text and old not in server.hub.rooms.mirrors)

    await server.advance(6)  # the rename is due again
    await nothing_due(server, "renamed")
    await archived(server, old, new, ghost["code"], after=61)
    await reads(server.url, {"archive_backlog": 0})
    assert "archive_behind" not in (await console.get("summary"))["warnings"]
    assert await names(server, old) == ["Augusta", "Bo"] and not archive.holds("Adalbert")


async def test_one_that_hangs_is_given_up_on(serve, bucket, monkeypatch):
    server = await serve(archive=bucket.url)
    code = await finished(ada := await server.client())
    await archived(server, code)
    with bucket.minio.frozen(), monkeypatch.context() as patched:
        patched.setattr(files, "PATIENCE_SECONDS", 0.2)
        await refused_clearly(server, f"/api/rooms/{code}/replay")
        await finished(ada)
    assert await names(server, code) == ["Ada"]


async def test_a_race_stays_until_its_file_is_synced_and_a_full_folder_can_be_read(serve, folder, monkeypatch, caplog):
    server = await serve(archive=folder.url)
    old = await finished(await server.client())
    await archived(server, old)

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", full)
        new = await finished(await server.client())
        await server.advance(HOUR + 1)
        await until(lambda: "No space left" in caplog.text)
        assert await in_redis(server, new) and new not in folder.codes()
        assert await names(server, old) == await names(server, new) == ["Ada"]
    await archived(server, old, new, after=61)
    assert not list(folder.path.rglob("*.draft")) and folder.path.stat().st_mode & 0o077 == 0


async def test_a_slow_process_neither_undoes_a_rename_nor_leaves_the_old_name_behind(serve, folder, monkeypatch):
    slow = await serve(archive=folder.url)
    code = await finished(ada := await slow.client("Adalbert"))
    await gone(slow, ada)
    put, began, go_on, done = slow.hub.rooms.records.archive.put, asyncio.Event(), asyncio.Event(), asyncio.Event()

    async def slowly(*arguments):
        began.set()
        await go_on.wait()
        await put(*arguments)
        done.set()

    monkeypatch.setattr(slow.hub.rooms.records.archive, "put", slowly)
    await nothing_due(slow, "settle")
    await slow.advance(HOUR + 1)
    await began.wait()
    quick, store = await serve(archive=folder.url), slow.hub.store
    await quick.hub.players.rename(ada.player, "Augusta")
    await store.redis.call("DEL", store.keys.site("archive", "turn", store.keys.shard_of(code)))  # it has run out
    await archived(quick, code, after=61)
    go_on.set()
    await done.wait()
    await until(lambda: not folder.holds("Adalbert"))
    assert await names(slow, code) == ["Augusta"] and folder.codes() == [code]


async def test_a_change_during_the_move_keeps_the_race_in_redis(serve, folder, monkeypatch):
    server = await serve(archive=folder.url)
    code = await finished(ada := await server.client("Adalbert"))
    await gone(server, ada)
    put = server.hub.rooms.records.archive.put

    async def overtaken(*arguments):
        await put(*arguments)
        await server.hub.players.rename(ada.player, "Augusta")

    monkeypatch.setattr(server.hub.rooms.records.archive, "put", overtaken)
    await server.advance(HOUR + 1)
    await until(lambda: has_name(server, code, "Augusta"))
    await archived(server, code, after=61)
    assert await names(server, code) == ["Augusta"] and not folder.holds("Adalbert")


async def has_name(server, code, name):
    return await names(server, code) == [name]


async def test_a_redis_that_has_gone_back_reads_the_newest_file_and_a_bad_file_is_an_error(serve, folder):
    server = await serve(archive=folder.url)
    code = await finished(ada := await server.client("Adalbert"))
    await gone(server, ada)
    await archived(server, code)
    redis, key = server.hub.store.redis, server.hub.store.keys.room(code)
    backup = await redis.call("DUMP", key)
    await server.hub.players.rename(ada.player, "Augusta")
    await archived(server, code, after=61)
    await redis.call("RESTORE", key, await redis.call("PTTL", key), backup, "REPLACE")
    assert await names(server, code) == ["Augusta"]
    await server.hub.players.rename(ada.player, "Ada")
    await archived(server, code, after=61)
    assert await names(server, code) == ["Ada"]

    (file,) = folder.path.rglob(f"{code}.*")
    whole = file.read_bytes()
    for damaged in (b"", whole[:-9], whole[:40] + bytes([whole[40] ^ 1]) + whole[41:]):
        file.write_bytes(damaged)
        await refused_clearly(server, f"/api/rooms/{code}/replay")
    file.unlink()
    await refused_clearly(server, f"/api/rooms/{code}/replay")


async def test_another_folder_is_not_written_to_unless_the_archive_has_moved_there(serve, folder, tmp_path, caplog):
    first, plain = await serve(archive=folder.url), await serve()
    old = await finished(await plain.client())
    await archived(first, old)
    await first.stop()
    other = InFolder(tmp_path / "other")
    second = await serve(archive=other.url)
    new = await finished(await plain.client())
    await second.advance(HOUR + 1)
    await until(lambda: "is not the one that has this site's races" in caplog.text)
    assert await in_redis(second, new) and not other.path.exists() and await names(plain, old) == ["Ada"]
    folder.path.rename(other.path)
    await archived(second, old, new, after=61)
    assert await names(plain, old) == await names(plain, new) == ["Ada"]


async def test_earlier_races_are_moved(serve, folder):
    old = await serve()
    ada, bo = await old.client("Adalbert"), await old.client("Bo")
    code = await finished(ada, bo)
    before = (await got(old, f"/api/rooms/{code}/replay")).json()
    server = await serve(archive=folder.url, archive_after=0)
    for peer in (ada, bo):
        await peer.ask("leave", "left")
    await old.stop()
    await nothing_due(server, "settle")
    await archived(server, code, after=20)
    assert (await got(server, f"/api/rooms/{code}/replay")).json()["players"] == before["players"]
    await server.hub.players.rename(ada.player, "Augusta")
    await until(lambda: not folder.holds("Adalbert"))
    assert await names(server, code) == ["Augusta", "Bo"]


async def test_a_ghost_from_before_the_flag_keeps_its_game(serve, folder):
    plain = await serve()
    ada, bo = await plain.client("Ada"), await plain.client("Bo")
    source = await finished(ada)
    ghost = (await bo.ask("race_ghost", code=source, player=ada.player))["code"]
    game = (await plain.hub.rooms.read(source)).logs[ada.player]
    server = await serve(archive=folder.url)
    await archived(server, source)
    await until(lambda: server.hub.store.redis.call("EXISTS", server.hub.store.keys.log(ghost, "ghost")))
    async with folder.down():
        assert (await plain.hub.rooms.read(ghost)).logs["ghost"] == game


@pytest.mark.parametrize(
    ("url", "said"),
    [
        ("/var/races", "file:///DIR"),
        ("file://var/races", "three slashes"),
        ("file:races", "whole path"),
        ("s3://", "s3://BUCKET/PREFIX"),
        ("s3://[", "s3://BUCKET/PREFIX"),
        ("gs://races", "s3://BUCKET/PREFIX"),
        ("s3://me:hunter2@races/old", "AWS_SECRET_ACCESS_KEY"),
        ("file:///races#2", "%23"),
        ("s3://races/old", r"pip install '.\[archive\]'"),
    ],
)
def test_a_bad_url_or_a_missing_obstore_is_named(url, said, monkeypatch):
    monkeypatch.setitem(sys.modules, "obstore.exceptions", None)
    with pytest.raises(Refusal, match=said) as refused:
        check_settings(Settings(archive=url))
    assert "hunter2" not in refused.value.message
