"""A crowd: its order, its cost, its number, and those who stop reading."""

import asyncio
import random
import socket

import pytest

from spider_race.features.watch import crowd
from spider_race.features.watch.crowd import Crowd
from spider_race.features.watch.store import COUNT_LIFE_MS
from tests.support.layouts import EASY_LINE
from tests.support.peer import lobby, race
from tests.support.server import ServerProcess
from tests.support.waiting import until
from tests.watch.support import DEAL, UNDO, heard, spectator


class Listener:
    def __init__(self):
        self.writes, self.owed = [], b""
        self.write = self.writes.append


@pytest.mark.parametrize("seed", range(5))
async def test_each_gets_exactly_what_was_posted_during_their_stay(seed):
    chance, people, inside, everyone = random.Random(seed), Crowd(), [], []
    for step in range(1500):
        match chance.choices("arpy", (5 if step < 900 else 1, 3 if step < 900 else 6, 3, 2))[0]:
            case "a":
                back = [gone for gone in everyone[:9] if gone not in inside]
                everyone += [] if back else [Listener()]
                inside.append(back[0] if back else everyone[-1])
                people.add(inside[-1])
            case "r" if inside:
                gone = inside.pop(chance.randrange(len(inside)))
                people.remove(gone)
                assert b"".join(gone.writes) == gone.owed
            case "p":
                people.post(b"%d," % step)
                for listener in inside:
                    listener.owed += b"%d," % step
            case "y":
                await asyncio.sleep(0)
    await until(lambda: all(b"".join(listener.writes) == listener.owed for listener in everyone))


async def test_others_have_their_turns_while_a_large_crowd_is_written_to_and_posts_are_joined():
    people, listeners = Crowd(), [Listener() for _ in range(2000)]
    for listener in listeners:
        people.add(listener)
    for frame in (b"a", b"b", b"c"):
        people.post(frame)
    written = 0
    while written < len(listeners):
        before, written = written, sum(len(listener.writes) for listener in listeners)
        assert written - before <= len(listeners) / 10
        await asyncio.sleep(0)
    assert all(listener.writes == [b"abc"] for listener in listeners)

    people.post(b"d")
    await asyncio.sleep(0)
    people.disband()
    written = sum(len(listener.writes) for listener in listeners)
    for _ in listeners:
        await asyncio.sleep(0)
    assert sum(len(listener.writes) for listener in listeners) == written < 2 * len(listeners)


async def test_spectators_who_come_during_play_get_every_step_once_and_it_is_encoded_once(server, monkeypatch):
    monkeypatch.setattr(crowd, "SLICE", 1)
    encoded = []
    for name in ("spider.v1.json", "spider.v1.msgpack"):
        codec = server.site.codec(name)
        codec.encode = lambda message, encode=codec.encode: encoded.append(message) or encode(message)
    ada = await server.client()
    code = await race(ada)
    viewers = [await server.client(codec=("json", "msgpack")[number % 2]) for number in range(12)]
    for seq, action in enumerate(EASY_LINE, 1):
        await ada.send(**action, seq=seq)
        if seq <= len(viewers):
            await viewers[seq - 1].send("watch", code=code)
            await ada.expect("board", seq=seq)
    await ada.expect("room", phase="finished")
    for viewer in viewers:
        await viewer.expect("room", phase="finished")
        seqs = [board["seq"] for board in heard(viewer, "board")]
        assert seqs == list(range(seqs[0], len(EASY_LINE) + 1))
        assert viewer.columns == ada.columns
    last = [type(message).__name__ for message in encoded if getattr(message, "seq", 0) == len(EASY_LINE)]
    assert sorted(last) == ["BoardView"] * 3 + ["Progress"] * 2  # the racer's answer, and each format


async def test_a_viewer_who_stops_reading_is_cut_off_and_can_come_back(serve):
    server = await serve(max_write_buffer=65536, rate_limits="off")
    ada = await server.client()
    code = await race(ada)
    plug = socket.socket()
    plug.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    plug.connect(("127.0.0.1", server.port))
    asleep = await server.connect(sock=plug)
    await asleep.ask("hello", "welcome")
    await asleep.ask("watch", code=code)
    asleep.socket.transport.pause_reading()
    awake = await spectator(server, code)
    audience = server.hub.rooms.mirrors[code].audience
    while len(audience) == 2:
        assert ada.seq < 2000, "a megabyte has gone to a viewer who does not read"
        await ada.play(*[DEAL, UNDO] * 20)
        await awake.expect("board", seq=ada.seq)
    await ada.play(DEAL)
    await awake.expect("board", seq=ada.seq)
    assert (await spectator(server, code, token=asleep.token)).columns == awake.columns == ada.columns


async def counts(server, viewer, count):
    """Moves the clock from census to census until the viewer has been told that number."""
    for _ in range(200):
        await server.advance(0.5)
        await viewer.sync()
        if heard(viewer, "spectators")[-1]["count"] == count:
            return
    raise AssertionError(f"never {count}: {heard(viewer, 'spectators')}")


async def test_the_number_watching_covers_all_processes_and_changes_no_room(serve):
    here, there = await serve(), await serve()
    ada = await here.client()
    code = await race(ada, public=True)
    version = ada.room["version"]
    first = await spectator(here, code)
    assert heard(first, "spectators") == [{"type": "spectators", "code": code, "count": 1}]
    others = [await spectator(there, code) for _ in range(3)]
    await counts(here, first, 4)
    await counts(here, others[0], 4)
    assert (await here.get("/api/races")).json()["running"][0]["spectators"] == 4
    for other in others:
        await other.close()
    await counts(here, first, 1)
    assert (await here.get(f"/api/rooms/{code}")).json()["version"] == version


@pytest.mark.slow
async def test_a_dead_process_leaves_no_ghost_spectators(server, redis_url, key_prefix):
    ada = await server.client()
    code = await race(ada)
    viewer = await spectator(server, code)
    async with ServerProcess("--redis-url", redis_url, "--key-prefix", key_prefix) as doomed:
        await spectator(doomed, code)
        await counts(server, viewer, 2)
        await doomed.stop(9)
    await server.advance(COUNT_LIFE_MS / 1000)
    await viewer.expect("spectators", count=1)


@pytest.mark.slow
async def test_a_crowd_hears_that_its_room_is_gone_though_not_all_at_once(serve):
    server = await serve(rate_limits="off")
    ada = await server.client()
    code = await lobby(ada)
    peers = [ada, *[await spectator(server, code) for _ in range(110)]]

    def told():
        samples = (sample for family in server.hub.metrics.collect() for sample in family.samples)
        return sum(sample.value for sample in samples if sample.labels == {"code": "no_such_room"})

    server.hub.rooms.mirrors[code].adopt(None)
    assert told() < len(peers)
    for peer in peers:
        assert (await peer.expect("error"))["code"] == "no_such_room"
    assert told() == len(peers)
