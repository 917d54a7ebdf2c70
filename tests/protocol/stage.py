"""All that these tests know of the server's insides. When those change, this file may change with them."""

import functools
import json
from pathlib import Path

import msgspec

from spider_race.game.actions import Action, pack_line
from spider_race.race.room import RoomDeal

HERE = Path(__file__).parent


@functools.cache
def winning_line(seed, suits=1):
    """Kept in a file, as a later solver may find another."""
    for line in (HERE / "lines.jsonl").read_text().splitlines():
        if ((found := json.loads(line))["seed"], found["suits"]) == (seed, suits):
            return [_action(word) for word in found["line"].split()]
    raise LookupError(f"lines.jsonl has no line for {seed}")


def _action(word):
    if word == "deal":
        return {"type": "deal"}
    source, target, count = (int(digit, 16) for digit in word)
    return {"type": "move", "source": source, "target": target, "count": count}


async def stock(server, seed, suits):
    line = pack_line(msgspec.convert(winning_line(seed, suits), list[Action]))
    await server.stock_deal(suits, RoomDeal(seed, line=line))


async def set_clock(client, prefix, instant):
    """For a store that no server has opened yet."""
    seconds, micros = await client.time()
    await client.set(clock_key(prefix), instant - seconds * 1000 - micros // 1000)


def clock_key(prefix):
    return f"{prefix}:{{site}}:clock"
