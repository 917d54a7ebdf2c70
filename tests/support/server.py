"""Real servers for tests: in the test's own event loop, or as a `spider-race serve` process."""

import asyncio
import contextlib
import signal
import sys

import httpx
import msgspec
from websockets.asyncio.client import connect

from bench.crowd import pass_time
from bench.storm.redises import free_port
from spider_race.app import FEATURES
from spider_race.game.actions import unpack_line
from spider_race.net.server import bind, running
from spider_race.store import pool, processes
from tests.support import redis_keys
from tests.support.console import sign_in
from tests.support.layouts import proven
from tests.support.peer import Peer


class Reachable:
    def __init__(self, port):
        self.port = port
        self._peers = []

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    async def connect(self, codec="json", path="/ws", **options):
        """A connection that has not said hello."""
        options = {"proxy": None, "max_queue": None, "close_timeout": 1, **options}
        opened = await connect(f"ws://127.0.0.1:{self.port}{path}", subprotocols=[f"spider.v1.{codec}"], **options)
        self._peers.append(opened)
        return Peer(opened, codec)

    async def client(self, name="Ada", token=None, codec="json", **hello):
        peer = await self.connect(codec)
        await peer.send("hello", **({"token": token} if token else {"name": name}), **hello)
        await peer.expect("welcome")
        return peer

    async def request(self, method, path, **options):
        async with httpx.AsyncClient(trust_env=False, verify=False, timeout=30) as http:
            return await http.request(method, self.url + path, **options)

    async def get(self, path, **options):
        return await self.request("GET", path, **options)

    def drop_peers(self):
        for opened in self._peers:
            opened.transport.abort()
        self._peers.clear()


class Server(Reachable):
    """Runs in this event loop. Its methods set up or show what no user can; only a fault should need its `hub`."""

    def __init__(self, settings, redis_url):
        super().__init__(settings.port)
        self.settings, self.redis_url = settings, redis_url
        self._stack = contextlib.AsyncExitStack()

    async def start(self):
        """Can be called again after `stop`, and then takes the same port."""
        listener = bind("127.0.0.1", self.port)
        self.port = listener.getsockname()[1]
        self.site = await self._stack.enter_async_context(running(FEATURES, self.settings, self.redis_url, listener))
        self.hub, self._paused = self.site.hub, {}
        return self

    async def stop(self):
        await self._stack.aclose()

    def now(self):
        """The site's time, in ms."""
        return self.hub.clock.now()

    async def advance(self, seconds):
        """Moves the clock of every server on this store. This one has seen it when the call returns."""
        await processes.move_clock(self.hub.store, round(seconds * 1000))
        await self.catch_up()

    async def catch_up(self):
        """Sees at once how another server has moved the clock."""
        await self.hub.clock.sync()

    async def age(self, ms):
        """Moves the clock, and brings the expiry of keys as much nearer."""
        await pass_time(self.hub.store, ms)

    async def ban(self, player, banned=True):
        """At the console, as an operator does."""
        await (await sign_in(self)).post(f"players/{player}/{'ban' if banned else 'unban'}")

    async def rename(self, player, name):
        """At the console, as an operator does."""
        await (await sign_in(self)).post(f"players/{player}/rename", name=name)

    async def stock(self, *seeds, suits=1):
        """Puts known deals in the pool, so that a test knows the seed and waits for no solver."""
        for seed in seeds:
            await self.stock_deal(suits, proven(seed, suits))

    async def stock_deal(self, suits, deal):
        await pool.add(self.hub.store, suits, deal)

    async def deals_left(self, suits=1):
        return await pool.depth(self.hub.store, suits)

    async def secrets_of(self, code):
        """The room with its deal, and the players' logs."""
        return await self.hub.rooms.read(code)

    async def winning_line(self, code):
        room = (await self.secrets_of(code)).room
        return msgspec.to_builtins(unpack_line(room.deal.solution(room.rules.face_up)))

    def pause_due(self, kind):
        """This server leaves that kind of due work undone, but for `run_due`."""
        self._paused[kind] = self.hub.due.handlers.pop(kind)

    def resume_due(self, kind):
        self.hub.due.handlers[kind] = self._paused.pop(kind)

    async def run_due(self, kind, name):
        """Does a piece of due work now, or once more, as after a crash."""
        return await (self.hub.due.handlers | self._paused)[kind](name)

    async def keys(self, pattern="*"):
        """The stored keys that match, after the prefix. docs/reference/keys.md lists them."""
        return await redis_keys.keys_like(self.hub.store, pattern)

    async def unlisted_keys(self):
        return await redis_keys.unlisted_keys(self.hub.store)

    async def contents(self, pattern="*"):
        """The names and values of those keys, as one text to search."""
        return await redis_keys.contents(self.hub.store, pattern)

    async def lifetimes(self, pattern):
        """The seconds that each of those keys has left, or -1 if it lasts."""
        return [await self.hub.store.redis.call("TTL", key) for key in await self.keys(pattern)]

    async def expire(self, pattern, seconds=0):
        """Has Redis drop those keys, now or after so long."""
        keys = await self.keys(pattern)
        assert keys, f"no key matches {pattern}"
        for key in keys:
            await self.hub.store.redis.call("EXPIRE", key, seconds)


class ServerProcess(Reachable):
    """`async with ServerProcess("--data-dir", folder) as server`. It can be killed and started again."""

    def __init__(self, *flags, port=None, env=None):
        super().__init__(port or free_port())
        self.flags, self.env = ["--pool-size", "0", *map(str, flags)], env
        self.log = ""

    async def start(self):
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "spider_race", "serve", "--port", str(self.port), *self.flags),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            env=self.env,
        )
        up = asyncio.Event()
        self._reader = asyncio.create_task(self._read(up))
        async with asyncio.timeout(60):
            await up.wait()
        assert not self._reader.done(), f"the server ended: {self.log}"
        return self

    async def _read(self, up):
        async for line in self.process.stdout:
            self.log += line.decode()
            if b"Spider Race is at" in line:
                up.set()
        up.set()

    async def stop(self, how=signal.SIGTERM):
        """Returns the exit status."""
        with contextlib.suppress(ProcessLookupError):
            self.process.send_signal(how)
        async with asyncio.timeout(30):
            await self._reader
            return await self.process.wait()

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        self.drop_peers()
        await self.stop()
