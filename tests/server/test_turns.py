"""The line in which reviews, hints and honest bots wait."""

import asyncio
import contextlib
from collections import Counter
from random import Random

import pytest

from spider_race.game.refusal import Refusal
from spider_race.live.turns import Asker, Turns


class Crowd:
    """Each of them works until they leave."""

    def __init__(self, **size):
        self._turns, self.tasks, self.working = Turns("reviews", **size), [], []

    async def _work(self, asker):
        async with self._turns.take(asker):
            self.working.append(asker)
            try:
                await asyncio.Event().wait()
            finally:
                self.working.remove(asker)

    async def come(self, player, address):
        task = asyncio.create_task(self._work(Asker(player, address)))
        await asyncio.sleep(0)
        if task.done():
            raise task.exception()
        self.tasks.append(task)

    async def leave(self, index):
        task = self.tasks.pop(index)
        task.cancel()
        await asyncio.wait([task])
        await asyncio.sleep(0)


@pytest.mark.parametrize(
    ("hogs", "places", "working"),
    [
        ([("hog", address) for address in range(40)], 2, 2),
        ([(None, 0)] * 40, 2, 2),
        ([(f"hog {n}", 0) for n in range(40)], 16, 4),
    ],
)
async def test_a_player_or_an_address_gets_a_share_and_leaves_room_for_another(hogs, places, working):
    crowd = Crowd(at_once=8, places=32)
    for hog in hogs[:places]:
        await crowd.come(*hog)
    for hog in hogs[places:]:
        with pytest.raises(Refusal, match="your share of reviews"):
            await crowd.come(*hog)
    await crowd.come("ada", 99)
    assert crowd.working == [*hogs[:working], ("ada", 99)]


async def test_whoever_has_fewest_places_goes_first_and_then_whoever_came_first():
    crowd = Crowd(at_once=1, places=5)
    for player in ("first", "hog", "hog", "ada", "bo"):
        await crowd.come(player, None)
    with pytest.raises(Refusal, match="busy with other reviews"):
        await crowd.come("late", None)
    for index, player in ((0, "ada"), (2, "bo"), (2, "hog")):
        await crowd.leave(index)
        assert crowd.working == [(player, None)]


async def test_however_they_come_and_go_no_share_is_passed_and_no_turn_is_lost():
    chance, crowd, line = Random(1), Crowd(at_once=4, places=12), []
    for _ in range(3000):
        if line and chance.random() < 0.45:
            index = chance.randrange(len(line))
            await crowd.leave(index)
            del line[index]
        else:
            asker = (chance.choice([None, *"abcdefgh"]), chance.randrange(3))
            with contextlib.suppress(Refusal):
                await crowd.come(*asker)
                line.append(asker)
        could_work = sum(min(2, places) for places in Counter(address for _, address in line).values())
        assert len(crowd.working) == min(4, could_work)
        assert all(turns <= 2 for turns in Counter(asker.address for asker in crowd.working).values())
