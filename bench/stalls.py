"""The longest time for which each heavy request holds the event loop, at the server's limits.

The server runs in a thread of its own, and what is timed is that thread's CPU between two runs of a 1 ms timer, so a
busy machine matters little. To add a path, add a line to `paths`.
"""

import asyncio
import contextlib
import gc
import socket
from collections.abc import AsyncIterator, Awaitable
from types import SimpleNamespace
from typing import Any

import httpx
from msgspec.structs import replace

from bench.in_process import TimedLoop, serving_on
from spider_race.features.players import add_race, raced
from spider_race.game.actions import Deal, Undo
from spider_race.game.shuffle import shuffled
from spider_race.net.session import Session
from spider_race.race import log
from spider_race.race.room import MOST_SEATS, Player, Rules
from spider_race.store import players
from spider_race.store.rooms import Snapshot
from spider_race_client import Client

ACTIONS, ROUNDS, EXPORTED, SESSIONS = 10_000, 1000, 200, 20_000
_SEED = "stalls"


async def lobby(host: Client, *guests: Client, **settings: Any) -> str:
    room = await host.create(seats=1 + len(guests), deal={"seed": _SEED}, rules={"countdown": 0}, **settings)
    for guest in guests:
        await guest.join(room.code)
    return room.code


async def race(racers: list[Client], **settings: Any) -> str:
    code = await lobby(*racers, **settings)
    for racer in racers:
        await racer.ready()
    for racer in racers:
        await racer.started()
    return code


async def write_logs(server: Any, code: str, racers: list[str]) -> None:
    """Deals and undos, which are the dearest actions to play."""
    game = log.record(
        Rules().board(shuffled(_SEED, 1)), ((1 + seq, (Deal(), Undo())[seq % 2]) for seq in range(ACTIONS))
    )
    for player in racers:
        await server.hub.store.redis.call("SET", server.hub.store.keys.log(code, player), game)
    await server.advance(ACTIONS / 1000 + 10)
    await server.hub.rooms.start_over()


async def write_history(server: Any, code: str, player: str) -> None:
    """A series of the greatest length, and a full history."""
    hub = server.hub
    room, logs = await hub.rooms.read(code)
    for number in range(2, ROUNDS + 1):
        later = replace(room, code=hub.rooms.new_code(hub.store.keys.shard_of(code)), round=number)
        change = hub.rooms.creation(later, {})
        hub.rooms.records.series.add(later, (), hub.rooms.records.kept_for(later, hub.clock.now()), change)
        await change.commit()
        if number < EXPORTED:
            line = raced(later, logs, later.players[0])
            await add_race(hub.store, player, replace(line, code=code, ms=number) if number > EXPORTED - 6 else line)


async def fill_list(server: Any, running: Snapshot, finished: Snapshot) -> None:
    rooms = server.hub.rooms
    for room, logs in [running] * 48 + [finished] * 12:
        await rooms.create(replace(room, code=rooms.new_code()), logs)
    await server.advance(3)  # past the list that is kept


async def gather_crowd(server: Any, code: str) -> None:
    """Real sessions, whose writes go to one socket that nobody reads."""
    sink = socket.socket(type=socket.SOCK_DGRAM)
    sink.bind(("127.0.0.1", 0))
    sink.connect(sink.getsockname())
    for number in range(server.hub.settings.max_spectators):
        session = Session(server.site, server.site, sink.send, server.site.codec(None), "")  # type: ignore[arg-type]
        await server.hub.entry.watch(session, str(number), code)


async def abandon(server: Any, code: str) -> None:
    await server.hub.store.redis.call("DEL", server.hub.store.keys.room(code))
    await server.hub.rooms.tick(code)
    await asyncio.sleep(2)


async def change_among_many(server: Any, player: str) -> None:
    server.hub.lease.listeners[players.TOPIC](player)


class Idle(SimpleNamespace):
    """Stands in for a session, as 20,000 sockets would measure the benchmark."""

    __hash__ = object.__hash__  # type: ignore[assignment]


async def paths(
    server: Any, timed: TimedLoop, http: httpx.AsyncClient, viewer: Client, racers: list[Client]
) -> AsyncIterator[tuple[str, Awaitable[object]]]:
    """What is yielded is timed; what comes between is not."""

    async def get(path: str, **options: Any) -> httpx.Response:
        return (await http.request(options.pop("method", "GET"), path, **options)).raise_for_status()

    async def all_stop() -> None:
        for racer in racers:
            await racer.stop()
        while not (await get(f"/api/players/{racers[-1].player}/races")).json()["total"]:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await viewer.until(lambda: racers[-1].player in viewer.boards)

    ada, ids = racers[0], [racer.player for racer in racers]
    signed = {"authorization": f"Bearer {ada.token}"}
    yield "a lobby of 32 fills and starts", race(racers)
    for sight, settings in (
        ("live", {"spectate": "open"}),
        ("delayed", {"spectate": "open", "delay": 1}),
        ("outlines", {"spectate": "blind"}),
    ):
        code = await race(racers, public=True, **settings)
        await timed.run(write_logs(server, code, ids))
        yield f"`watch`: {sight}", viewer.request({"type": "watch", "code": code}, "spectators")
    yield "`get_lead`", viewer.request({"type": "get_lead"}, "lead")
    yield "`join`, resuming", ada.request({"type": "join", "code": code}, "board")
    running = await timed.run(server.hub.rooms.read(code))
    yield "the race ends and is settled, and its deal becomes public", all_stop()
    await timed.run(fill_list(server, running, await timed.run(server.hub.rooms.read(code))))
    yield "`/api/races`, with 60 such races", get("/api/races")
    yield "the replay", get(f"/api/rooms/{code}/replay")
    yield "a ghost's route", get(f"/api/rooms/{code}/ghosts/{ada.player}")
    yield "`play_on`", ada.play_on()
    yield "`race_ghost`", ada.request({"type": "race_ghost", "code": code, "player": ids[1]}, "room")
    yield "an invite's QR code", get(f"/api/rooms/{code}/invite.svg")
    yield "a device link's QR code", get("/api/me/link", method="POST", headers=signed)
    await timed.run(write_history(server, code, ada.player))
    yield "`series.csv`, 1,000 rounds", get(f"/api/rooms/{code}/series.csv")
    yield "the export, 200 races", get("/api/me/export", headers=signed)
    server.site.sessions |= (idle := {Idle(known=Player(str(number), "")) for number in range(SESSIONS)})
    yield "a player's change, among 20,000 sessions", timed.run(change_among_many(server, ada.player))
    server.site.sessions -= idle
    await timed.run(gather_crowd(server, code := await lobby(ada)))
    yield "a room with 10,000 spectators is gone", timed.run(abandon(server, code))


async def main() -> None:
    async with contextlib.AsyncExitStack() as stack:
        server = await stack.enter_async_context(serving_on(timed := TimedLoop()))
        url = f"http://127.0.0.1:{server.port}"
        http = await stack.enter_async_context(httpx.AsyncClient(base_url=url, trust_env=False, timeout=60))
        viewer, *racers = [await stack.enter_async_context(Client(url)) for _ in range(1 + MOST_SEATS)]
        gc.disable()  # the collector would charge the server's thread for the clients' objects
        print("| path | longest stall, ms |\n| --- | --- |")
        async for name, work in paths(server, timed, http, viewer, racers):
            await timed.run(asyncio.sleep(0.01))
            timed.longest = 0
            await work
            await timed.run(asyncio.sleep(0.01))
            print(f"| {name} | {1000 * timed.longest:.0f} |", flush=True)


if __name__ == "__main__":
    asyncio.run(main())
