"""The pool of secret, proven deals, and the worker that fills it."""

import asyncio
import contextlib
import os
import signal
from pathlib import Path

import pytest

from spider_race.game.actions import unpack_line
from spider_race.game.solver import wins
from spider_race.live import compute_worker, stocker
from spider_race.live import pool as live_pool
from spider_race.live.compute import Lane
from spider_race.store import pool, processes
from tests.support.peer import lobby, race
from tests.support.server import ServerProcess
from tests.support.waiting import until

on_linux = pytest.mark.skipif(not Path("/proc/self/stat").exists(), reason="reads /proc")


def assert_proven(deal, suits):
    assert deal.named is None and len(bytes.fromhex(deal.seed)) >= 16
    for face_up in (False, True):
        assert wins(deal.layout(suits), unpack_line(deal.solution(face_up)), face_up=face_up)


def stat(pid):
    """The fields of /proc/PID/stat from the state on, or None once the process has ended."""
    with contextlib.suppress(OSError):
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return None if fields[0] == "Z" else fields
    return None


def session_nice(pid):
    """The process's own, on a kernel that does not schedule by session."""
    group = Path(f"/proc/{pid}/autogroup")
    return int(group.read_text().split()[-1] if group.exists() else stat(pid)[16])


def workers(parent):
    """The niceness that it was given -> process id."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        if (fields := stat(folder.name)) and int(fields[1]) == parent:
            with contextlib.suppress(OSError):
                words = (folder / "cmdline").read_text().split("\0")
                if compute_worker.__name__ in words:
                    found[int(words[-2])] = int(folder.name)
    return found


async def test_each_seed_is_used_once_across_servers(serve):
    servers = [await serve(), await serve()]
    await servers[0].stock(*(f"once-{number}" for number in range(6)))
    hosts = [await servers[number % 2].client() for number in range(9)]
    rooms = await asyncio.gather(*(host.ask("create") for host in hosts))
    seeds = [(await servers[0].secrets_of(room["code"])).room.deal.seed for room in rooms]
    assert len(set(seeds)) == 9
    assert {f"once-{number}" for number in range(6)} < set(seeds)


async def test_a_dry_pool_says_so_and_then_gives_a_proven_deal(server):
    ada = await server.client()
    room = await ada.ask("create")
    assert ada.heard[-2] == {"type": "preparing", "suits": 1}
    assert_proven((await server.secrets_of(room["code"])).room.deal, 1)

    await server.stock("ready")
    ada.heard.clear()
    await ada.ask("create")
    assert "preparing" not in [message["type"] for message in ada.heard]


@pytest.mark.parametrize("asked", ["create", "race_bot", "practise"])
async def test_with_no_proof_in_time_there_is_no_game(serve, monkeypatch, asked):
    monkeypatch.setattr(live_pool.DealPool, "start", lambda *_: None)
    monkeypatch.setattr(live_pool, "_LONGEST_WAIT", 0.05)
    ada = await (await serve()).client()
    assert await ada.refused(asked) == "no_deal"
    assert ada.room is None


async def test_a_seed_that_the_solver_cannot_win_is_passed_over(server, monkeypatch):
    tried, run = [], Lane.run

    async def only_the_third(lane, job, seed, suits):
        tried.append(seed)
        return await run(lane, job, seed, suits) if len(tried) >= 3 else None

    monkeypatch.setattr(Lane, "run", only_the_third)
    deal = await server.hub.pool.take(1)
    assert deal.seed in tried[2:] and deal.seed not in tried[:2]
    assert_proven(deal, 1)


@pytest.fixture
def no_prover(monkeypatch):
    monkeypatch.setattr(live_pool.DealPool, "start", lambda *_: None)


async def seeds_left(server, suits=1):
    return [(await pool.take(server.hub.store, suits)).seed for _ in range(await server.deals_left(suits))]


@pytest.mark.parametrize("processes", [1, 2])
async def test_racers_who_press_rematch_together_use_one_deal(no_prover, serve, processes):
    servers = [await serve() for _ in range(processes)]
    racers = [await servers[number % processes].client() for number in range(24)]
    await race(*racers)
    for racer in racers:
        await racer.send("stop")
    for racer in racers:
        await racer.expect("room", phase="finished")
    await servers[0].stock("once-0", "once-1", "once-2")
    await asyncio.gather(*(racer.send("rematch") for racer in racers))
    [code] = {(await racer.expect("room", phase="lobby"))["code"] for racer in racers}
    used = (await servers[0].secrets_of(code)).room.deal.seed
    assert sorted([used, *await seeds_left(servers[0])]) == ["once-0", "once-1", "once-2"]


async def test_a_deal_that_a_lobby_gives_up_or_is_refused_goes_back(no_prover, serve):
    server = await serve()
    await server.stock("once-0")
    await server.stock_deal(2, live_pool.RoomDeal("two"))
    ada, bo = await server.client(), await server.client()
    await lobby(ada, bo, deal=None)
    for suits in (2, 1, 2, 1):
        assert (await ada.ask("configure", rules={"suits": suits}))["rules"]["suits"] == suits
    assert await ada.refused("configure", rules={"suits": 2}, seats=1) == "not_allowed"
    assert (await seeds_left(server), await seeds_left(server, 2)) == ([], ["two"])


@pytest.mark.parametrize(("redis_broke", "left"), [(False, ["once-0"]), (True, [])])
async def test_an_abandoned_lobbys_deal_goes_back_unless_it_may_have_been_played(no_prover, serve, redis_broke, left):
    server = await serve()
    await server.stock("once-0")
    ada = await server.client()
    code = await lobby(ada, deal=None)
    await ada.ask("leave", "left")
    if redis_broke:
        await processes.retire(server.hub.store, name := server.hub.rooms.process)
        await until(lambda: server.hub.rooms.process != name)
    await server.advance(3601)
    await server.run_due("room", code)
    assert await seeds_left(server) == left


async def test_a_closed_socket_loses_its_place_in_the_wait(no_prover, serve):
    server = await serve()
    ada, bo = await server.client(), await server.client()
    for host in (ada, bo):
        await host.ask("create", "preparing")
    await ada.close()
    await until(lambda: len(server.site.sessions) == 1)
    await server.stock("once-0")
    assert (await bo.expect("room"))["host"] == bo.player


@on_linux
async def test_a_deal_that_someone_waits_for_is_proved_at_the_servers_own_priority(server):
    await server.hub.pool.take(1)
    assert [int(stat(pid)[16]) for pid in workers(os.getpid()).values()] == [os.nice(0)]


@on_linux
@pytest.mark.slow
async def test_the_workers_sleep_when_the_pool_is_full_and_refill_it(serve, monkeypatch):
    monkeypatch.setattr(stocker, "_NICE", {1: 1, 2: 2, 4: 3})  # at 19, a busy machine proves nothing
    store = (server := await serve(pool_size=1)).hub.store

    async def full():
        return [await pool.depth(store, suits) for suits in (1, 2, 4)] == [1, 1, 1]

    async def at_rest():
        places = [await store.redis.call("EXISTS", store.keys.site("proving", suits)) for suits in (1, 2, 4)]
        return not any(places) and {stat(pid)[0] for pid in pids.values()} == {"S"}

    await until(full, within=100)
    pids = workers(os.getpid())
    await until(at_rest)
    assert 3 in pids and await full()

    first = await server.hub.pool.take(1)
    await until(full, within=100)
    for suits in (1, 2, 4):
        deal = await pool.take(store, suits)
        assert_proven(deal, suits)
        assert deal.seed != first.seed


@on_linux
@pytest.mark.slow
async def test_workers_that_start_together_all_lower_their_sessions(server):
    """The kernel takes one such change in a tenth of a second, and refuses the others."""
    lanes = [Lane(server.hub.tasks, nice=1, workers=1, jobs=1, seconds=100) for _ in range(6)]
    pids = await asyncio.gather(*(lane.run(os.getpid) for lane in lanes))
    await until(lambda: {session_nice(pid) for pid in pids} == {min(19, os.nice(0) + 1)})


@on_linux
@pytest.mark.slow
async def test_a_worker_that_is_killed_is_replaced(redis_url, key_prefix):
    async with ServerProcess("--redis-url", redis_url, "--key-prefix", key_prefix) as server:
        ada = await server.client()
        await ada.ask("create")
        os.kill(workers(server.process.pid)[0], signal.SIGKILL)
        assert (await ada.ask("create"))["commitment"]


@on_linux
@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["kill", "term"])
async def test_busy_workers_give_way_to_the_server_and_end_with_it(redis_url, key_prefix, how):
    async with ServerProcess("--redis-url", redis_url, "--key-prefix", key_prefix, "--pool-size", 10000) as server:

        async def all_three():
            return (pids := workers(server.process.pid)).keys() >= {5, 15, 19} and pids

        async def gone():
            return not any(map(stat, pids.values()))

        await (await server.client()).ask("create")
        pids = await until(all_three)
        await until(lambda: all(int(stat(pid)[16]) == min(19, os.nice(0) + nice) for nice, pid in pids.items()))
        await server.stop(how)
        assert await until(gone)
