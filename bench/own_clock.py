"""What a slow link costs a racer: ./run bench own_clock

All play one winning line at once, each through a proxy that delays both ways. They think for the same time before
each action, and wait for an answer only when it shows a new card.
"""

import asyncio
import json
from typing import Any

import msgspec
from websockets.asyncio.client import connect

from bench.stage import stage
from bench.storm.racers import pong_late
from bench.wire import Wire
from spider_race.game.board import Board
from spider_race.game.shuffle import shuffled
from spider_race.game.solver import solve

SEED = "own-clock"
THINK_SECONDS = 0.35
LINKS = [(20, 0), (129, 0), (240, 0), (300, 0), (20, 2000)]  # the round trip, and how long pongs are held, in ms


async def race(port: int, round_trip: int, pong_held: int) -> dict[str, int]:
    layout, loop = shuffled(SEED, 1), asyncio.get_running_loop()
    board, line = Board(layout), solve(layout) or []
    async with Wire(port, round_trip / 2000) as wire, connect(f"ws{wire.url[4:]}/ws", proxy=None) as socket:

        async def send(**message: Any) -> None:
            await socket.send(json.dumps(message))

        async def read(**wanted: Any) -> Any:
            while not wanted.items() <= (message := json.loads(await socket.recv())).items():
                assert message["type"] != "error", message
            return message

        pong_late(socket, pong_held / 1000)
        await send(type="hello")
        await send(type="create", seats=1, deal={"seed": SEED})
        await send(type="ready")
        waits = 0
        for action in line:
            if board.revealed_at == board.seq:
                await read(type="board", seq=board.seq)
                waits, due = waits + 1, loop.time()
            due += THINK_SECONDS
            await asyncio.sleep(due - loop.time())
            board.play(action)
            await send(**msgspec.to_builtins(action), seq=board.seq)
        (racer,) = (await read(type="room", phase="finished"))["players"]
    link = {"round_trip_ms": round_trip, "pong_held_ms": pong_held, "waits": waits}
    return link | {"real_ms": racer["ms"] + racer["credit"], "credit_ms": racer["credit"], "own_ms": racer["ms"]}


async def main(port: int) -> None:
    for figures in await asyncio.gather(*(race(port, *link) for link in LINKS)):
        print(json.dumps(figures))


if __name__ == "__main__":
    with stage() as (server,):
        asyncio.run(main(server.port))
