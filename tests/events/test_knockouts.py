"""Many seeded knockouts on a real store, against the rule as it is worded. Results are entered, and not played."""

import asyncio
import random

import pytest

from spider_race.features.events.service.events import Events
from spider_race.features.rounds import Entry
from tests.events.support import SEEDS, people, tournament


def order_by_the_rule(entrants, rounds):
    """Each round maps those who played it to their runs. Whoever got further is ahead, then by that round alone."""
    reached, still_in, rounds = {}, set(entrants), [each for each in rounds if each]
    for number, runs in enumerate(rounds):
        reached |= {player: (number, runs.get(player, -1)) for player in still_in}
        still_in = staying(runs)
    return {player: 1 + sum(other > own for other in reached.values()) for player, own in reached.items()}


def staying(runs):
    return {player for player, own in runs.items() if sum(each > own for each in runs.values()) < max(2, len(runs) / 2)}


async def knockout(server, host, everyone, seed):
    chance, events = random.Random(seed), Events(server.hub)
    entrants, planned = chance.sample(everyone, chance.randint(2, len(everyone))), chance.choice([1, 2, 3, 5])
    event = await tournament(server, host, rounds=planned, cut=True, pause=3600)
    for player in entrants:
        await events.enter(event.code, player, lambda _: None)
    rounds, still_in, ended = [], set(entrants), False
    while not ended:
        number = len(rounds) + 1
        await event.do("start")
        await event.when(lambda now, number=number: now["open"] == number)
        rounds.append(
            {player: chance.randrange(6) for player in entrants if player in still_in and chance.random() < 0.9}
        )
        board = events.round((await events.seasons.read(event.code)).event, number).board
        for player, runs in rounds[-1].items():
            await board.enter(player, Entry("", 1000, runs, 0, 1))
        hosts_end = chance.random() < 0.15
        await (event.do("end") if hosts_end else event.do("close", round=number))
        seen = await event.over(number)
        ended = hosts_end or number == planned or len(still_in) <= 2 or len(rounds[-1]) < 2
        assert (seen["phase"] == "finished") == ended, seed
        still_in = still_in if ended else staying(rounds[-1])
        assert {row["player"] for row in seen["table"] if row["out"] is None} == still_in, seed
        is_next = len(still_in) <= 2 or number + 1 == planned
        assert seen["final"] == (number if ended else number + 1 if is_next else None), seed
    if any(rounds):
        assert {row["player"]: row["place"] for row in seen["table"]} == order_by_the_rule(entrants, rounds), seed
    return [row["points"] for row in seen["table"]]


@pytest.mark.slow
async def test_the_final_decides_and_below_it_the_round_in_which_each_went_out(serve):
    server = await serve(rate_limits="off")
    host, *peers = await people(server, "Host A B C D E F G H I J K")
    await server.stock(*SEEDS)
    everyone = [peer.player for peer in peers]
    totals = await asyncio.gather(*(knockout(server, host, everyone, seed) for seed in range(40)))
    assert sum(each[0] < max(each) for each in totals) >= 3  # the cases in which totals would name another winner
