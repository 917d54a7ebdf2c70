"""`--workers`, as real processes."""

import asyncio
import json
import os
import signal
import socket
import subprocess
import sys

import pytest

from spider_race.net.server import bind, running
from spider_race.settings import Settings
from tests.client.bots import program, read_until
from tests.ops.support import alive, close_code, family, held_by, reads, scrape, workers
from tests.support.layouts import EASY_LINE
from tests.support.peer import race
from tests.support.server import ServerProcess, free_port
from tests.support.waiting import until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux spreads connections evenly.")


@pytest.mark.slow
async def test_workers_share_the_players_and_the_metrics_and_a_dead_one_is_replaced(store_flags):
    port = free_port()
    metrics = f"http://127.0.0.1:{port}"
    async with ServerProcess(*store_flags, "--workers", 2, "--metrics-port", port, "--log-format", "json") as server:
        peers = [await server.client(f"Racer {n}") for n in range(40)]
        doomed, survivor = workers(server)
        lost, kept = held_by(doomed, peers), held_by(survivor, peers)
        assert len(lost) + len(kept) == 40 and min(len(lost), len(kept)) >= 4
        assert store_flags[1] not in " ".join(doomed.cmdline())

        ada, bo = lost[0], kept[0]
        code = await race(ada, bo)
        await ada.play(*EASY_LINE[:3])
        await bo.play(*EASY_LINE[:2])
        assert [await peer.refused("join", code="x") for peer in (ada, bo)] == ["no_such_room"] * 2
        counted = {"actions_total": 5, "refusals_total:no_such_room": 2, "rooms:racing": 1, "workers": 2}
        await reads(metrics, counted | {"connections": 40})
        assert {(await scrape(metrics))["actions_total"] for _ in range(12)} == {5}
        assert (await server.get("/metrics")).status_code == 404

        doomed.kill()
        assert await close_code(ada) == 1006
        back = await server.client(token=ada.token)
        await back.ask("join", "board", code=code)
        assert back.seq == 3
        await reads(metrics, counted | {"connections": len(kept) + 1, "worker_restarts_total": 1})
        assert survivor in workers(server) and len(workers(server)) == 2
        await back.play(EASY_LINE[3])
        await bo.expect("progress", seq=4)
        await reads(metrics, {"actions_total": 6})

        everyone = family(server)
        assert await server.stop() == 0
        assert {await close_code(peer) for peer in (back, *kept)} == {1012}
        assert not any(map(alive, everyone))
    (error,) = [line for line in map(json.loads, server.log.splitlines()) if line["level"] == "error"]
    assert str(doomed.pid) in error["message"] and error["worker"] in (0, 1)


async def test_a_worker_that_starts_never_makes_a_listener_block_for_the_others(redis_url, key_prefix):
    blocked = []

    class Inherited(socket.socket):
        def dup(self):
            copy = super().dup()
            blocked.append(os.get_blocking(shared.fileno()))
            return copy

    with bind("127.0.0.1", 0) as shared:
        shared.setblocking(False)
        listener = Inherited(fileno=os.dup(shared.fileno()))
        async with running(
            [], Settings(pool_size=0, key_prefix=key_prefix, accept_data_loss=True), redis_url, listener
        ):
            assert set(blocked) == {False}


@pytest.mark.slow
async def test_nothing_outlives_a_killed_parent_and_its_port_and_folder_can_be_used_again(tmp_path):
    env = os.environ | {"TMPDIR": str(tmp_path)}
    async with ServerProcess("--data-dir", tmp_path, "--workers", 2, "--pool-size", 1, env=env) as server:
        assert len(list(tmp_path.glob("spider-race-metrics-*"))) == 1
        ada = await server.client()
        code = await race(ada)
        await ada.play(*EASY_LINE[:2])
        everyone = family(server)
        await server.stop(signal.SIGKILL)
        assert await close_code(ada) == 1012
        await until(lambda: not any(map(alive, everyone)), 15)
        assert list(tmp_path.glob("spider-race-metrics-*")) == []
        await server.start()
        back = await server.client(token=ada.token)
        assert (await back.ask("join", "board", code=code))["seq"] == 2

        serve = (sys.executable, "-m", "spider_race", "serve", "--workers", "2", "--port", str(server.port))
        async with program(*serve, "--data-dir", tmp_path / "other") as second:
            assert b"the port is in use" in await second.stdout.read()


@pytest.mark.slow
async def test_a_hung_worker_is_replaced(store_flags):
    impatient = "from spider_race.cli import main, workers; workers.HUNG_LOOKS = 3; main()"
    server = ServerProcess()
    flags = ("--port", str(server.port), "--workers", "2", "--pool-size", "0", *store_flags)
    async with program(sys.executable, "-c", impatient, "serve", *flags) as server.process:
        await read_until(server.process, "Spider Race is at")
        hung = workers(server)[0]
        hung.suspend()
        await until(lambda: not alive(hung))
        await reads(server.url, {"workers": 2})
        server.process.terminate()
        assert b"A worker has hung" in await server.process.stdout.read()


@pytest.mark.slow
async def test_workers_that_cannot_start_say_why_once(tmp_path):
    flags = ("--workers", "2", "--port", "0", "--redis-url", f"unix://{tmp_path}/none")
    command = (sys.executable, "-m", "spider_race", "serve", *flags)
    done = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert line.startswith("spider-race: Redis cannot be used")
