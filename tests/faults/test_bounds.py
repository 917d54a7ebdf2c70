"""Visitors leave nothing behind that stays for ever, in Redis or in a process."""

import asyncio
import gc
import re
import types
from collections import Counter, deque

from websockets.datastructures import Headers
from websockets.server import ServerProtocol

from bench.crowd import Crowd, every_key, nothing_due, pass_time
from spider_race.net.connection import Connection
from spider_race.net.http_connection import HttpConnection
from spider_race.store.store import DAY_MS
from tests.support.peer import race
from tests.support.waiting import until

# Keys without an expiry, and what bounds each.
BOUNDED = {
    "store|runs|clock(:steering)?|accounts|daily:today": "one of each",
    r"player:\w+(:races|:signin)?": "a player who has raced lasts",
    r"daily:.*|player:\w+:(daily|days)|event:.*": "results last for good",
    r"score:\w+:\w+|player:\w+:rivals": "rivals keep score for life",
    "due": "an entry goes when its work is done",
    r"pool:\d": "--pool-size",
    r"ratings:\d(:board|:established|:opponents)?|recordings:\w+|waiting:.*": "they go with their player",
}


async def lasting(store):
    keys = await every_key(store)
    lives = await asyncio.gather(*(store.redis.call("PTTL", key) for key in keys))
    return [key.decode().partition("}:")[2] for key, life in zip(keys, lives, strict=True) if life == -1]


def held(root):
    """A count, by class, of the project's objects that can be reached from `root`."""
    counts, seen, waiting = Counter(), set(), [root]
    while waiting:
        thing = waiting.pop()
        ours = type(thing).__module__.startswith("spider_race")
        plain = isinstance(thing, dict | list | set | tuple | deque | types.MethodType | types.CellType)
        if id(thing) not in seen and (ours or plain or isinstance(thing, types.FunctionType)):
            seen.add(id(thing))
            counts[type(thing).__name__] += ours
            waiting += (thing.__closure__ or ()) if isinstance(thing, types.FunctionType) else gc.get_referents(thing)
    return +counts


async def test_when_everyone_has_left_the_processes_are_empty_and_the_keys_run_out(serve):
    servers = [await serve(), await serve()]
    store = servers[0].hub.store
    await Crowd([server.url for server in servers], store).wave(tables=1)
    ada = await servers[0].client()
    await race(ada)
    assert {"Session", "Visit", "Mirror", "Racer"} <= held(servers[0].site).keys()
    await ada.close()

    async def empty():
        kinds = ("Session", "Visit", "Mirror", "Racer", "Audience", "Ticket")
        return not any(held(server.site)[kind] for server in servers for kind in kinds)

    await pass_time(store, DAY_MS // 12)
    await until(empty)
    await nothing_due(store)
    assert [key for key in await lasting(store) if not any(re.fullmatch(known, key) for known in BOUNDED)] == []

    for _ in range(2):
        await pass_time(store, 400 * DAY_MS)
        await nothing_due(store)
    left = [key.decode().partition("}:")[2] for key in await every_key(store)]
    assert [key for key in left if re.match("room|verdict|ticket|series", key)] == []


async def test_a_socket_is_freed_without_the_collector_and_keeps_no_headers(server):
    def alive():
        return Counter(
            type(thing).__name__
            for thing in gc.get_objects()
            if issubclass(type(thing), HttpConnection | Connection | ServerProtocol)
        )

    gc.collect()
    gc.disable()
    try:
        before = alive()
        ada = await server.connect(additional_headers={"Cookie": "crumbs"})
        await (await ada.socket.ping())
        assert alive() - before == {"Connection": 1}
        jars = [each for each in gc.get_objects() if type(each) is Headers and each.get_all("Cookie") == ["crumbs"]]
        assert len(jars) == 1, "only the client keeps them"
        await ada.close()
        await until(lambda: not alive() - before, within=10)
    finally:
        gc.enable()
