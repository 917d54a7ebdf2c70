"""Nothing is lost, and no race stops, whatever the archive or another process does."""

import errno
import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from spider_race.features.archive import backlog, check_settings
from spider_race.game.refusal import Refusal
from spider_race.settings import Settings
from spider_race.store.archive import files
from spider_race.store.archive.files import Archive
from spider_race.store.archive.places import open_place
from tests.archive.support import DAY, HOUR, InFolder, archived, finished, gone, got, in_redis, names, stuck
from tests.match.support import nothing_due, signed
from tests.ops.support import reads
from tests.support.console import sign_in
from tests.support.layouts import EASY_LINE
from tests.support.peer import race, rematch
from tests.support.redis_keys import keys_like
from tests.support.waiting import until


async def refused_clearly(server, path):
    answer = await server.get(path)
    assert (answer.status_code, answer.json()["code"]) == (503, "unavailable") and "archive" in answer.json()["message"]


@pytest.mark.slow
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
        await ada.expect("room", lambda room: room["players"][0]["name"] == "Augusta")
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
        await stuck(server, caplog, "")
        await until(lambda: old not in server.hub.rooms.mirrors)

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
        await stuck(server, caplog, "No space left")
        assert await in_redis(server, new) and new not in folder.codes()
        assert await names(server, old) == await names(server, new) == ["Ada"]
    await archived(server, old, new, after=61)
    assert not list(folder.path.rglob("*.draft")) and folder.path.stat().st_mode & 0o077 == 0


async def test_a_change_during_the_move_is_not_lost(serve, folder, monkeypatch):
    server = await serve(archive=folder.url)
    code = await finished(ada := await server.client())
    await server.stock("next")
    put, rematches = Archive.put, []

    async def overtaken(*arguments):
        filed = await put(*arguments)
        if not rematches:
            rematches.append(await rematch(ada))
        return filed

    monkeypatch.setattr(Archive, "put", overtaken)
    await archived(server, code)
    assert [(await got(server, f"/api/rooms/{code}")).json()["next"]] == rematches


async def copy_of(server, prefix):
    """Makes a store with another prefix, as a restored backup of this one would be."""
    store = server.hub.store
    for key in await keys_like(store):
        await store.redis.call("COPY", key, key.replace(store.keys.prefix.encode(), prefix.encode(), 1))
    return prefix


async def test_a_copy_of_the_store_spoils_none_of_the_live_sites_races(serve, archive, key_prefix):
    live = await serve(archive=archive.url)
    ada, bo = await live.client("Ada"), await live.client("Bo")
    old = await finished(ada)
    await archived(live, old)
    running = await race(bo)
    await gone(live, ada, bo)
    copy = await serve(archive=archive.url, key_prefix=await copy_of(live, f"{key_prefix}-copy"))

    async def end(server, actions):
        racer = await server.client(token=bo.token)
        await racer.ask("join", "board", code=running)
        await racer.play(*EASY_LINE[:actions])
        await racer.send("stop")
        await racer.expect("room", phase="finished")
        await gone(server, racer)
        await archived(server, old, running)

    async def seen(server):
        return [(await got(server, f"/api/rooms/{code}{route}")).json() for code in (old, running) for route in routes]

    routes = ("/replay", "/rounds")
    await end(live, 3)
    before, stored = await seen(live), archive.files()
    await copy.stock("next")
    twin = await copy.client(token=ada.token)
    await twin.ask("join", code=old)
    await rematch(twin)
    await copy.request("DELETE", "/api/me", **signed(ada.token))
    await end(copy, 7)
    assert (await names(copy, old), len((await seen(copy))[2]["players"][0]["actions"])) == (["Deleted player"], 7)
    assert await seen(live) == before and stored.items() <= archive.files().items()


async def test_expired_races_go_after_the_flag_is_dropped(serve, archive):
    server = await serve(archive=archive.url, replay_days=1)
    await archived(server, await finished(await server.client()))
    await server.stop()
    plain = await serve()
    await plain.advance(3 * DAY)
    await until(lambda: archive.codes() == [])
    await nothing_due(plain, "archive_sweep")


def test_a_bucket_is_asked_for_no_bulk_delete_and_one_that_keeps_versions_is_named(monkeypatch, caplog):
    asked = []

    class Service(BaseHTTPRequestHandler):
        def do_PUT(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            asked.append(self.command)
            self.send_response(200)
            for name, value in ({"ETag": "1", "Content-Length": "0"} | versions).items():
                self.send_header(name, value)
            self.end_headers()

        def do_DELETE(self):
            self.do_PUT()

    with HTTPServer(("127.0.0.1", 0), Service) as service:
        threading.Thread(target=service.serve_forever, args=[0.01], daemon=True).start()
        endpoint = f"http://127.0.0.1:{service.server_port}"
        for name in ("AWS_ENDPOINT_URL", "AWS_ENDPOINT_URL_S3", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
            monkeypatch.setenv(name, endpoint if "URL" in name else "test")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        place = open_place("s3://races")
        for versions in ({}, {"x-amz-version-id": "7"}):
            place.put("race", b"moves")
            assert ("keeps versions" in caplog.text) == bool(versions)
        place.remove("race")
        service.shutdown()
    assert asked == ["PUT", "PUT", "DELETE"]


async def test_a_redis_that_has_gone_back_finds_its_file_and_a_bad_file_is_an_error(serve, folder):
    server = await serve(archive=folder.url)
    code = await finished(ada := await server.client())
    await archived(server, code)
    (file,) = folder.path.rglob(f"{code}.*")
    redis, key = server.hub.store.redis, server.hub.store.keys.room(code)
    backup = await redis.call("DUMP", key)
    await server.stock("next")
    await rematch(ada)
    await archived(server, code, after=61)
    await redis.call("RESTORE", key, await redis.call("PTTL", key), backup, "REPLACE")
    assert (await got(server, f"/api/rooms/{code}")).json()["next"] is None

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
    await stuck(second, caplog, "is not the one that has this site's races")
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
    await server.rename(ada.player, "Augusta")
    assert await names(server, code) == ["Augusta", "Bo"]


async def test_a_ghost_from_before_the_flag_keeps_its_game(serve, folder):
    plain = await serve()
    ada, bo = await plain.client("Ada"), await plain.client("Bo")
    source = await finished(ada)
    ghost = (await bo.ask("race_ghost", code=source, player=ada.player))["code"]
    game = (await plain.secrets_of(source)).logs[ada.player]
    server = await serve(archive=folder.url)
    await archived(server, source)
    await until(lambda: server.hub.store.redis.call("EXISTS", server.hub.store.keys.log(ghost, "ghost")))
    async with folder.down():
        assert (await plain.secrets_of(ghost)).logs["ghost"] == game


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
