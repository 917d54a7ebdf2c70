"""Redis comes back with something else than it went with: a torn file, a damaged log, an old snapshot."""

import asyncio
import logging
import os
import shutil

import pytest

from bench.storm.redises import wait_for
from spider_race.game.shuffle import commitment
from spider_race.race import log, replay
from spider_race.settings import StoreSettings
from spider_race.store import pool, processes, restarts
from spider_race.store.redis import checkup
from spider_race.store.redis.client import Unavailable
from spider_race.store.store import Store
from tests.faults.support import DEAL, resume
from tests.support.console import sign_in
from tests.support.layouts import EASY_LINE
from tests.support.peer import lobby, race
from tests.support.waiting import until

NOT_AN_ACTION = bytes([0, 0, 0, 0, 255, 255, 0, 0])
ILLEGAL = bytes([0, 0, 0, 0, 0x00, 0x1D, 0, 0])  # thirteen cards at once


@pytest.fixture
def redis_url(own_redis):
    return own_redis.url


async def restart(server, node):
    name = server.hub.rooms.process
    node.kill()
    node.start()
    await until(lambda: server.hub.rooms.process != name and server.hub.lease.joined.is_set())


async def test_half_a_batch_never_runs_on_a_redis_of_your_own(server, own_redis):
    (node,), ada = own_redis.servers, await server.client()
    code = await race(ada)
    await ada.play(*EASY_LINE[:2])
    await until(lambda: node.has_rewritten)
    key = server.hub.store.keys.log(code, ada.player)
    node.tear(("SETRANGE", key, "16", ILLEGAL * 5), ("DEL", key))
    await restart(server, node)
    await (await resume(server, ada, code)).play(*EASY_LINE[2:5])
    await until(lambda: node.has_rewritten)
    await restart(server, node)
    assert log.length(node.call("GET", key)) == 5


async def test_a_redis_that_comes_back_empty_is_said_to_have_and_gets_a_whole_new_store(server, own_redis, caplog):
    (node,), key = own_redis.servers, server.hub.store.keys.site("store")
    described = node.client.hgetall(key)
    node.call("FLUSHALL")
    await restart(server, node)
    assert "Redis has come back empty" in caplog.text and node.client.hgetall(key) == described
    assert "emptied" in (await (await sign_in(server)).get("summary"))["warnings"]
    caplog.clear()


async def test_a_redis_that_is_still_loading_is_not_taken_for_one_without_a_file(own_redis):
    """In a cluster a server can register at one node while another loads, and reports its file as switched off."""
    (node,), store = own_redis.servers, await Store.open(own_redis.url, StoreSettings())
    node.call("MSET", *(part for number in range(1000) for part in (number, os.urandom(2000))))
    node.call("BGREWRITEAOF")
    await until(lambda: node.has_rewritten)
    node.kill()
    with (node.folder / "conf").open("a") as settings:
        settings.write("key-load-delay 100000\nloading-process-events-interval-bytes 1024\n")
    node.launch()
    await asyncio.to_thread(wait_for, "the loading to begin", lambda: node.client.info("persistence")["loading"])
    for look in (restarts.rewrite_append_files(store), checkup.check(store.redis)):
        with pytest.raises(Unavailable) as refusal:
            await look
        assert "loading" in refusal.value.cause
    await store.close()


async def test_a_redis_that_will_not_rewrite_its_file_is_warned_of(serve, own_redis, caplog):
    own_redis.servers[0].call("ACL", "SETUSER", "default", "-bgrewriteaof")
    await race(await (await serve()).client())
    assert "run BGREWRITEAOF" in caplog.text


@pytest.mark.parametrize("junk", [ILLEGAL, NOT_AN_ACTION])
async def test_a_log_that_does_not_replay_is_cut_and_its_player_goes_on(serve, junk, caplog):
    here, there = await serve(), await serve()
    ada, bo = await here.client("Ada"), await there.client("Bo")
    code = await race(ada, bo)
    await ada.play(*EASY_LINE[:3])
    await here.hub.store.redis.call("APPEND", here.hub.store.keys.log(code, ada.player), junk)
    watcher = await there.client("Cy")
    await watcher.ask("watch", code=code)
    bo = await resume(there, bo, code)

    ada = await here.client(token=ada.token)
    told = await ada.ask("join", "error", code=code)
    assert told["code"] == "unavailable" and "after action 3" in told["message"]
    (logged,) = [record.getMessage() for record in caplog.records if record.levelno == logging.ERROR]
    assert code in logged and ada.player in logged and junk.hex() in logged
    caplog.clear()

    ada = await resume(here, ada, code)
    assert ada.seq == 3
    await ada.play(EASY_LINE[3])
    for other in (bo, watcher):
        await other.expect("progress", player=ada.player, seq=4)
    await ada.play(*EASY_LINE[4:])
    await bo.send("stop")
    await ada.expect("room", phase="finished")
    replay.check(replay.read((await here.get(f"/api/rooms/{code}/replay")).text))


async def test_what_a_log_gains_after_the_race_is_not_in_its_replay(server):
    ada = await server.client()
    code = await race(ada)
    await ada.play(DEAL)
    await ada.send("stop")
    await ada.expect("room", phase="finished")
    await server.hub.store.redis.call("APPEND", server.hub.store.keys.log(code, ada.player), ILLEGAL)
    replay.check(replay.read((await server.get(f"/api/rooms/{code}/replay")).text))


async def test_a_process_follows_a_room_until_its_players_are_stored_as_away(server):
    ada, rooms = await server.client(), server.hub.rooms
    code = await race(ada)
    lost = rooms.store.transaction(rooms.store.keys.shard_of(code)).expect("no", "GET", rooms.store.keys.log(code, "x"))
    await rooms.records.exchange(code, lost, rooms.process, "stop")
    assert await processes.some_followed(rooms.store, rooms.process) == [code]


async def test_a_name_is_swept_again_though_a_second_break_comes_first(server, own_redis, monkeypatch):
    rooms, ada = server.hub.rooms, await server.client()
    code, first = await race(ada), rooms.process
    with monkeypatch.context() as patch:
        patch.setattr(rooms, "start_over", asyncio.Event().wait)
        await restart(server, own_redis.servers[0])
    own_redis.servers[0].call("EXPIRE", rooms.store.keys.site("alive", first), 3600)
    await restart(server, own_redis.servers[0])

    async def swept():
        return code not in await processes.some_followed(rooms.store, first)

    await until(swept)


@pytest.mark.parametrize(("idle", "lobby_status"), [(0, 200), (3700, 404)])
async def test_a_snapshot_brings_back_no_deal_for_a_new_room(server, own_redis, tmp_path, idle, lobby_status):
    (node,), files, ada = own_redis.servers, own_redis.servers[0].folder / "appendonlydir", await server.client()
    await server.stock("in a lobby", "published since")
    waiting = await lobby(ada, deal=None, seats=2)
    await until(lambda: node.has_rewritten)
    shutil.copytree(files, tmp_path / "snapshot")
    assert (await pool.take(server.hub.store, 1)).seed == "published since"
    await server.stop()

    node.kill()
    shutil.rmtree(files)
    shutil.copytree(tmp_path / "snapshot", files)
    node.start().call("INCRBY", server.hub.store.keys.site("clock"), idle * 1000)
    await server.start()
    await server.stock("fresh")
    assert (await (await server.client()).ask("create"))["commitment"] == commitment("fresh")
    assert (await server.get(f"/api/rooms/{waiting}")).status_code == lobby_status
