"""An archive that is away, or a file that is lost, holds up only what needs that race."""

import asyncio
import threading

from spider_race.store import processes
from spider_race.store.archive import files, places
from tests.archive.support import DAY, HOUR, archived, finished, gone, got, names
from tests.daily import support as daily
from tests.events import support as events
from tests.match.support import signed
from tests.moderation.support import win
from tests.support.console import sign_in
from tests.support.peer import race
from tests.support.waiting import until


async def test_lost_files_keep_neither_an_export_nor_a_deletion_from_the_other_races(serve, folder):
    server = await serve(archive=folder.url)
    ada = await server.client("Adalbert")
    *lost, whole = [await finished(ada) for _ in range(3)]
    await gone(server, ada)
    await archived(server, *lost, whole)
    missing, damaged = (next(folder.path.rglob(f"{code}.*")) for code in lost)
    backup = {file: file.read_bytes() for file in (missing, damaged)}
    missing.unlink()
    damaged.write_bytes(b"")

    for code in lost:
        assert "missing or damaged" in (await server.get(f"/api/rooms/{code}/replay")).json()["message"]
    export = (await got(server, "/api/me/export", **signed(ada.token))).json()
    assert [each["code"] for each in export["races"] if each["actions"]] == [whole]
    await server.request("DELETE", "/api/me", **signed(ada.token))
    for file, content in backup.items():
        file.write_bytes(content)
    for code in (*lost, whole):
        assert await names(server, code) == ["Deleted player"]


async def test_the_bots_race_on_and_running_races_are_listed(serve, folder):
    server = await serve(archive=folder.url, archive_after=0)
    await server.stock("first", "second")
    viewer = await server.client("Bo")
    old = (await viewer.ask("watch_bots"))["code"]
    await server.advance(HOUR)
    await viewer.expect("room", phase="finished")
    await gone(server, viewer)
    listed = await finished(ada := await server.client(), public=True)
    await gone(server, ada)
    await archived(server, old, listed, after=61)
    assert listed in (await got(server, "/api/races")).text
    async with folder.down():
        new = (await (await server.client("Cy")).ask("watch_bots"))["code"]
        await server.advance(3)
        races = (await got(server, "/api/races")).json()
        assert [each["room"]["code"] for each in races["running"]] == [new] and not races["finished"]


async def test_a_history_needs_no_archive(serve, folder):
    server = await serve(archive=folder.url)
    host, ada = await events.people(server, "Host Ada")
    event = await events.make(server, host)
    code = await event.play(ada, 1)
    await event.do("close", round=1)
    await server.advance(DAY // 4)
    await event.over(1)
    await archived(server, code, after=2 * HOUR)
    async with folder.down():
        (line,) = (await got(server, f"/api/players/{ada.player}/races", **signed(ada.token))).json()["races"]
    assert (line["code"], line["replay"]) == (code, "ready")


async def test_the_moderators_queue_opens_without_the_evidence(serve, folder):
    server = await serve(archive=folder.url)
    await daily.at(server, 6)
    await server.stock(*daily.SEEDS)
    flash = await server.client("Flash")
    code = (await daily.begin(server, flash))["code"]
    await win(server, flash, flash.room["day"], 0)
    await archived(server, code, after=2 * DAY)
    console = await sign_in(server)
    assert (await console.get("queue"))["cases"][0]["result"]["evidence"]
    async with folder.down():
        (case,) = (await console.get("queue"))["cases"]
    assert (case["name"], case["result"]["evidence"]) == ("Flash", None)


async def test_a_dead_process_is_swept_and_its_archived_rooms_follow(serve, folder):
    server = await serve(archive=folder.url)
    rooms, ada, bo = server.hub.rooms, await server.client("Ada"), await server.client("Bo")
    old = await finished(ada)
    await archived(server, old)
    running = await race(bo)
    for code, peer in ((old, ada), (running, bo)):
        await rooms.change(code, lambda room, *_, player=peer.player: room.with_member(player, via="dead"))
        await rooms.records.exchange(code, None, "dead", "start")
    await archived(server, old, after=61)

    async with folder.down():
        await processes.retire(server.hub.store, "dead")
        await bo.expect("room", lambda room: not room["players"][0]["online"])
        await until(lambda: is_swept(server, "dead"))
    await server.advance(6)
    await ada.expect("room", lambda room: not room["players"][0]["online"])


async def is_swept(server, process):
    return not await processes.some_followed(server.hub.store, process)


async def test_nobody_queues_behind_an_archive_that_hangs(serve, folder, monkeypatch):
    server = await serve(archive=folder.url)
    code = await finished(ada := await server.client())
    await gone(server, ada)
    await archived(server, code)
    thawed, hanging, get = threading.Event(), [], places.Folder.get

    def hang(*arguments):
        hanging.append(arguments)
        thawed.wait()
        return get(*arguments)

    async def failures():
        reads = (server.hub.rooms.records.read(code) for _ in range(100))
        return sum(isinstance(each, files.ArchiveDown) for each in await asyncio.gather(*reads, return_exceptions=True))

    monkeypatch.setattr(places.Folder, "get", hang)
    monkeypatch.setattr(files, "PATIENCE_SECONDS", 0.2)
    try:
        while len(hanging) < files.THREADS:
            await failures()
        monkeypatch.setattr(files, "PATIENCE_SECONDS", HOUR)
        async with asyncio.timeout(60):
            assert await failures() == 100
    finally:
        thawed.set()
    await until(lambda: is_zero(failures))


async def is_zero(count):
    return await count() == 0
