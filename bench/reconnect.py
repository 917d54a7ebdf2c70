"""Everyone reconnects at once: ./run bench reconnect [--racers N] [--turns N]

The racers are 20 actions into their games. In each turn all the connections are cut in one instant, and the turn ends
when every racer has resumed and had an action answered.
"""

import argparse
import asyncio
import gc
import time

import uvloop

from bench.racer import Racer, Traffic
from bench.racing import crowd
from bench.stage import Server, stage
from bench.turns import Figures

# For this long after a crowd is cut off, a server still looks at who has stayed away. That must not fall in a turn.
AFTERMATH_SECONDS = 16


async def back_in_play(racer: Racer) -> None:
    await racer.resume()
    await racer.play(1)


async def reconnect(server: Server, racers: list[Racer]) -> Figures:
    server.take_pauses()
    began, before = time.monotonic(), server.cpu_seconds()
    for racer in racers:
        racer.cut()
    await asyncio.sleep(0)
    await asyncio.gather(*map(back_in_play, racers))
    seconds = time.monotonic() - began
    await asyncio.sleep(AFTERMATH_SECONDS - seconds)
    pause = max(server.take_pauses(), default=0)
    return {"seconds": seconds, "cpu_seconds": server.cpu_seconds() - before, "longest_pause_ms": pause * 1e3}


async def take_turns(server: Server, count: int, turns: int) -> None:
    racers = await crowd([server], count, Traffic())
    for start in range(0, count, 50):
        await asyncio.gather(*(racer.play(20) for racer in racers[start : start + 50]))
    for _ in range(turns):
        figures = await asyncio.wait_for(reconnect(server, racers), 300)
        print(*(f"{name} {value:.1f}" for name, value in figures.items()), sep=", ")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--racers", type=int, default=10_000)
    parser.add_argument("--turns", type=int, default=2)
    asked = parser.parse_args()
    gc.disable()  # the load's own pauses would count as the server's
    with stage() as (server,):
        uvloop.run(take_turns(server, asked.racers, asked.turns))
