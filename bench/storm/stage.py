"""What every kind of player in a storm has to hand."""

import asyncio
import contextlib
import random
from collections.abc import Iterator
from typing import Any

import httpx

from bench.crowd import proven
from bench.storm.racers import History, Message, Racer
from spider_race.game.actions import Action, unpack_line
from spider_race.store import pool
from spider_race.store.redis.client import Unavailable
from spider_race.store.rooms import RoomStore
from spider_race.store.store import Store

_STOCK = 24


class Stage:
    def __init__(self, url: str, store: Store, history: History) -> None:
        """`url` is the balancer's socket. HTTP goes to the same host and port."""
        self.url, self.store, self.history = url, store, history
        self.deals = [proven(seed) for seed in ("storm 1", "storm 2", "storm 3")]
        self.calm = False  # the faults are over, and nobody begins another game
        self._waiting: set[asyncio.Task[Any]] = set()

    def racer(self, chance: random.Random) -> Racer:
        return Racer(self.url, self._winning_line, self.history, random.Random(chance.random()))

    async def post(self, path: str, token: str, body: Message) -> Any:
        """Asks until there is an answer, so it may be done twice."""
        url = self.url.replace("ws://", "http://").removesuffix("ws") + f"api/{path}"
        async with httpx.AsyncClient(trust_env=False, headers={"authorization": f"Bearer {token}"}) as http:
            while True:
                with contextlib.suppress(httpx.TransportError):
                    if (answer := await http.post(url, json=body)).status_code != 503:
                        return answer.raise_for_status().json()
                await asyncio.sleep(0.2)

    async def _winning_line(self, room: Message) -> list[Action]:
        """A server proves a deal of its own when a restart of Redis has emptied the pool."""
        deal = next((deal for deal in self.deals if deal.commitment == room["commitment"]), None)
        while deal is None:
            with contextlib.suppress(Unavailable):
                snapshot = await RoomStore(self.store, 1).read(room["code"])
                if snapshot is None and room["kind"] == "recorded":
                    return []  # it has lapsed
                deal = snapshot.room.deal if snapshot else None
            await asyncio.sleep(0.1)
        return unpack_line(deal.solution(False) or b"")

    async def keep_stocked(self) -> None:
        """With one-suit deals, so that no processor time goes to proving."""
        while not self.calm:
            with contextlib.suppress(Unavailable):
                for number in range(await pool.depth(self.store, 1), _STOCK):
                    await pool.add(self.store, 1, self.deals[number % len(self.deals)])
            await asyncio.sleep(0.5)

    @contextlib.contextmanager
    def entering(self) -> Iterator[None]:
        """Around the way into a game. The clock is not moved on until it has been found and played."""
        self.history.playing += 1
        try:
            yield
        finally:
            self.history.playing -= 1

    @contextlib.contextmanager
    def waiting(self, racer: Racer) -> Iterator[None]:
        """Around a wait for others, who may never come. The calm ends the player's task there."""
        task = asyncio.current_task()
        assert task
        self._waiting.add(task)
        try:
            yield
        except asyncio.CancelledError:
            racer.hang_up()
            raise
        finally:
            self._waiting.remove(task)

    def calm_down(self) -> None:
        self.calm = True
        for task in self._waiting:
            task.cancel()


def length(chance: random.Random) -> int:
    """Enough actions to win, or fewer."""
    return 1000 if chance.random() < 0.4 else chance.randint(5, 80)
