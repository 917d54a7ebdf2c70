"""The faults. Each one does its harm, lets it last, and takes it away again; the servers must do the rest."""

import asyncio
import random
import signal
import socket
import sys
import time
from collections.abc import Awaitable, Callable, Sequence

from msgspec import msgpack

from bench.storm.archives import Outage
from bench.storm.fleet import Balancer, Server
from bench.storm.redises import HOST, Cluster, Process, Redises, Sentinel, wait_for
from spider_race.store.clock import Steering
from spider_race.store.keys import Keys

Fault = Callable[[], Awaitable[None]]

# Not a year back, which may be before the release, where a server that is killed would not start again.
_STEPS_MS = (-3_600_000, -60_000, 0, 60_000, 3_600_000, 365 * 86_400_000)


class Harm:
    def __init__(self, redises: Redises, servers: Sequence[Server], balancer: Balancer, keys: Keys, seed: str) -> None:
        self._redises, self._servers, self._balancer, self._keys = redises, servers, balancer, keys
        self._chance = random.Random(seed)
        self._wrong_by = 0

    def faults(self) -> dict[str, Fault]:
        """Those that this arrangement of Redis can have."""
        blocking = {
            "Redis connections cut": self._cut_redis,
            "Redis killed and restarted": self._kill_redis,
            "Redis frozen": self._freeze_redis,
            "Redis full": self._fill_redis,
            "torn write": self._tear_write,
            "clock stepped": self._step_clock,
        }
        if sys.platform == "linux":
            blocking["disk full"] = self._fill_disk
        if isinstance(self._redises, Sentinel):
            blocking |= {"failover by command": self._redises.fail_over, "primary lost": self._lose_primary}
        elif isinstance(self._redises, Cluster):
            blocking["slot moved"] = self._move_slot
            if self._redises.replicas:
                blocking |= {"failover by command": self._fail_over_node, "primary lost": self._lose_primary}
        else:
            blocking["Redis read-only"] = self._demote_redis
        return {
            "server killed": lambda: self._end_server(signal.SIGKILL),
            "server stopped": lambda: self._end_server(signal.SIGTERM),
            "server frozen": self._freeze_server,
            "players' connections cut": self._cut_players,
            "boot in 1970": self._boot_in_1970,
            **{name: self._in_thread(fault) for name, fault in blocking.items()},
        }

    def lasting(self, outage: Outage) -> Fault:
        def fault() -> None:
            with outage():
                time.sleep(1 + self._a_while())

        return self._in_thread(fault)

    def _in_thread(self, fault: Callable[[], None]) -> Fault:
        async def run() -> None:
            await asyncio.to_thread(fault)
            await asyncio.to_thread(self._redises.wait_until_whole)

        return run

    def _a_while(self) -> float:
        """One in four outlasts the servers' patience with Redis, so that writes land after they were given up."""
        return self._chance.uniform(5.5, 7) if self._chance.random() < 0.25 else self._chance.uniform(0.2, 1.5)

    async def _a_server(self) -> Server:
        """Never the last one that is up."""
        while len(up := [server for server in self._servers if server.up]) < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        return up[int(self._chance.random() * len(up))]

    async def _end_server(self, how: signal.Signals) -> None:
        (await self._a_server()).signal(how)

    async def _freeze_server(self) -> None:
        server = await self._a_server()
        server.signal(signal.SIGSTOP)
        try:
            await asyncio.sleep(0.2)
            self._balancer.cut(0.5)  # they go elsewhere, and leave actions behind for it to find when it wakes
            await asyncio.sleep(self._a_while())
        finally:
            server.signal(signal.SIGCONT)

    async def _boot_in_1970(self) -> None:
        """Every server starts anew before the machine's clock has been set, and must wait for that."""
        await asyncio.to_thread(wait_for, "the servers", lambda: all(server.up for server in self._servers))
        logs = [(server.log, len(server.log)) for server in self._servers]
        for server in self._servers:
            server.signal(signal.SIGKILL)
        await asyncio.to_thread(self._misset, 60_000 - int(time.time() * 1000))

        def all_wait() -> bool:
            return all(any("waits until that clock is set" in line for line in log[old:]) for log, old in logs)

        await asyncio.to_thread(wait_for, "the servers to wait for the clock", all_wait)
        await asyncio.to_thread(self._misset, self._wrong_by)

    async def _cut_players(self) -> None:
        for _ in range(3):
            self._balancer.cut(0.6)
            await asyncio.sleep(self._chance.uniform(0.05, 0.4))

    def _a_primary(self) -> Process:
        return self._chance.choice(self._redises.primaries())

    def _a_home(self) -> Process:
        """A primary that is written to. A cluster can have one with none of the store's slots."""
        return self._redises.home(self._keys.due(self._chance.choice(self._keys.shards)))

    def _cut_redis(self) -> None:
        node = self._a_primary()
        for _ in range(5):
            node.call("CLIENT", "KILL", "TYPE", self._chance.choice(["normal", "pubsub"]))
            time.sleep(self._chance.uniform(0.01, 0.2))

    def _kill_redis(self) -> None:
        node = self._a_primary()
        node.kill()
        time.sleep(self._chance.uniform(0, 1))
        node.start()

    def _freeze_redis(self) -> None:
        node = self._a_primary()
        node.freeze()
        time.sleep(self._a_while())
        node.thaw()

    def _fill_redis(self) -> None:
        node = self._a_primary()
        node.call("CONFIG", "SET", "maxmemory", 1)
        time.sleep(self._a_while())
        node.call("CONFIG", "SET", "maxmemory", 0)

    def _tear_write(self) -> None:
        """The torn batch would spoil some logs. If Redis keeps it, a later restart runs it, and the audit sees that."""
        node = self._a_home()
        wait_for("a rewrite to end", lambda: not node.client.info("persistence")["aof_rewrite_in_progress"])
        logs = sorted(node.call("KEYS", f"{self._keys.prefix}:*:room:*:*"))[:3]
        node.tear(*(("APPEND", log, bytes(8)) for log in logs), ("DEL", self._keys.site("store")))
        node.start()
        # A second crash before this is the gap that docs/operators/durability.md admits.
        wait_for("the torn file to be rewritten", lambda: node.has_rewritten)

    def _fill_disk(self) -> None:
        """Redis writes a part of its next batch, and exits. It is started again when there is room."""
        node = self._a_home()
        node.limit_files(node.append_file.stat().st_size + self._chance.randint(1, 400))
        time.sleep(0.5 + self._a_while())
        node.kill()
        node.start()

    def _step_clock(self) -> None:
        """It stays wrong through the faults that follow, until the next step."""
        wait_for("the servers", lambda: all(server.up for server in self._servers))
        self.set_clock(self._chance.choice([step for step in _STEPS_MS if step != self._wrong_by]))

    def _misset(self, wrong_by: int) -> None:
        key = self._keys.site("clock", "misset")
        wait_for("Redis to take the clock's setting", lambda: self._redises.home(key).call("SET", key, wrong_by))

    def set_clock(self, wrong_by: int) -> None:
        def held_off() -> bool:
            self._misset(wrong_by)
            node = self._redises.home(self._keys.site("store"))
            steering = msgpack.decode(node.call("GET", self._keys.site("clock", "steering")), type=Steering)
            return abs(wrong_by + steering.held) < 30_000

        self._wrong_by = wrong_by
        wait_for("the servers to notice the clock's step", held_off)

    def _demote_redis(self) -> None:
        node = self._a_primary()
        with socket.socket() as nobody:
            nobody.bind((HOST, 0))
            node.call("REPLICAOF", *nobody.getsockname())
            time.sleep(self._a_while())
            node.call("REPLICAOF", "NO", "ONE")

    def _lose_primary(self) -> None:
        node = self._a_primary()
        heirs = [server for server in self._redises.servers if not server.is_primary]
        node.kill()
        wait_for("a replica to take over", lambda: any(heir.is_primary for heir in heirs))
        node.start()

    def _fail_over_node(self) -> None:
        assert isinstance(self._redises, Cluster)
        self._redises.fail_over(self._a_primary())

    def _move_slot(self) -> None:
        assert isinstance(self._redises, Cluster)
        for shard in self._chance.sample(self._keys.shards, 2):
            migration = self._redises.migration(self._keys.due(shard))
            keys = sorted(migration.left())
            random.Random(self._chance.random()).shuffle(keys)
            for step in range(8):
                if some := keys[step::8]:
                    migration.move(*some)
                time.sleep(0.1)
            migration.finish()
            self._redises.wait_until_whole()
