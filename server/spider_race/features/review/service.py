"""Works each review out once, as due work."""

import asyncio
import contextlib

from ...game.refusal import Refusal
from ...live.hub import Hub
from ...live.turns import Asker, Turns
from ...store import players
from .rules.game import Game
from .rules.review import Work, is_done, step
from .store import Request, Slot

# From when its turn begins. With the asking, a review is then ready within half a minute.
MOST_SECONDS = 28
_RETRY_MS = 1000


class Reviewer:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._turns = Turns("reviews", at_once=8, places=32)

    async def work_out(self, name: str) -> int | None:
        hub, (code, _, player) = self._hub, name.partition(":")
        slot = Slot(hub.store, code, player)
        if not (asker := await self._still_asked_by(slot)):
            return None
        try:
            async with self._turns.take(asker):
                if not (snapshot := await hub.rooms.records.read(code)):
                    return None
                game = Game.of(snapshot.room, snapshot.logs, player, hub.clock.now())
                if work := await self._steps(slot, game):
                    await slot.keep(work.review(game, player))
        except Refusal as refusal:
            if refusal.code != "server_full":
                raise
            return hub.clock.now() + _RETRY_MS
        return None

    async def _still_asked_by(self, slot: Slot) -> Asker | None:
        """A banned or deleted player's request is dropped. Anyone else who waits for that review then asks anew."""
        if not (request := await slot.request()):
            return None
        if request.asker.player and not await players.is_welcome(self._hub.store, request.asker.player):
            await slot.drop_request()
            return None
        return request.asker

    async def _steps(self, slot: Slot, game: Game) -> Work | None:
        """What is known when all is searched or the time is up. None if it is no longer wanted."""
        work, deadline = None, asyncio.get_running_loop().time() + MOST_SECONDS
        with contextlib.suppress(TimeoutError):
            while work is None or not is_done(game, work):
                if not (asker := await self._still_asked_by(slot)):
                    return None
                if work:
                    await slot.note(Request(asker, work.progress, work.review(game, slot.player)))
                # The first step finds the misses, so it is always waited for.
                async with asyncio.timeout_at(deadline if work else None):
                    work = await self._hub.compute.long.run(step, game, work)
        return work
