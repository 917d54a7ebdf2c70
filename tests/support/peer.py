"""A bare client for tests: no reconnecting, and a record of everything that it read."""

import asyncio
import json

import msgpack

from tests.support.layouts import EASY


class Peer:
    def __init__(self, socket, codec):
        self.socket, self.codec = socket, codec
        self.player = self.token = self.room = None
        self.seq = 0
        self.heard = []
        self.columns = {}  # player -> index -> (down, up)

    async def send(self, type, **fields):
        message = {"type": type, **fields}
        await self.socket.send(json.dumps(message) if self.codec == "json" else msgpack.packb(message))

    async def read(self):
        data = await self.socket.recv()
        message = json.loads(data) if self.codec == "json" else msgpack.unpackb(data)
        self.heard.append(message)
        if message["type"] == "welcome":
            self.player, self.token = message["player"], message["token"]
        elif message["type"] == "room":
            self.room = message
        elif message["type"] == "board":
            changed = {column["index"]: (column["down"], column["up"]) for column in message["columns"]}
            self.columns.setdefault(message["player"], {}).update(changed)
            if message["player"] == self.player:
                self.seq = message["seq"]
        return message

    async def expect(self, type, where=lambda message: True, within=30, **fields):
        """Skips to the first such message. Any other error on the way fails the test."""
        try:
            async with asyncio.timeout(within):
                while True:
                    message = await self.read()
                    if message["type"] == type and fields.items() <= message.items() and where(message):
                        return message
                    assert message["type"] != "error", f"wanted {type} {fields}, got {message}"
        except TimeoutError:
            raise AssertionError(f"no {type} {fields} came; the last were {self.heard[-3:]}") from None

    async def ask(self, type, answer="room", **fields):
        """Reads what is under way first, so that an older message is not taken for the answer."""
        await self.sync()
        await self.send(type, **fields)
        return await self.expect(answer)

    async def refused(self, type, **fields):
        """The code of the error that this message gets."""
        return (await self.ask(type, "error", **fields))["code"]

    async def sync(self):
        """Everything that the server had sent up to now and that was still unread."""
        start = len(self.heard)
        await self.send("ping")
        while (await self.read())["type"] != "pong":
            pass
        self.heard.pop()
        return self.heard[start:]

    async def play(self, *actions):
        """Sends them all without waiting, and returns the last answer."""
        first = self.seq + 1
        for seq, action in enumerate(actions, first):
            await self.send(**action, seq=seq)
        return await self.expect("board", player=self.player, seq=first + len(actions) - 1)

    def seat(self, of=None):
        """An entry of `players` in the last room that was read."""
        return next(seat for seat in self.room["players"] if seat["player"] == (of or self).player)

    async def close(self):
        await self.socket.close()


async def lobby(host, *guests, rules=None, **settings):
    """A room with everyone seated, on the easy layout unless `deal` says otherwise (None for the server's).

    Spectators see its cards, unless the host takes no seat.
    """
    spectate = "open" if settings.get("seated", True) else "blind"
    settings = {"seats": 1 + len(guests), "deal": EASY, "spectate": spectate, **settings}
    code = (await host.ask("create", rules={"countdown": 0, **(rules or {})}, **settings))["code"]
    for guest in guests:
        await guest.ask("join", code=code)
    return code


async def race(host, *guests, **settings):
    """Returns the code of a race that has begun. Each racer has read its opening board."""
    code = await lobby(host, *guests, **settings)
    for racer in (host, *guests):
        await racer.send("ready")
    for racer in (host, *guests):
        await racer.expect("board", player=racer.player, seq=0)
    return code


async def rematch(host, *racers):
    """The code of the next room. The first `room` to come is the old one, which now names it."""
    await host.sync()
    await host.send("rematch")
    code = (await host.expect("room", phase="lobby"))["code"]
    for racer in racers:
        await racer.send("join", code=code)
        await racer.expect("room", code=code)
    return code
