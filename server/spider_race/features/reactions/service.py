"""Counts a racer's reactions, and passes each on to the room on every process."""

import contextlib
from typing import Literal

from msgspec import Struct

from ...game.refusal import Refusal
from ...live.hub import Hub
from ...live.peer import broadcast
from ...live.slices import slices
from ...net.session import Session
from ...store import processes
from ...store.redis.client import Unavailable
from ...store.store import DAY_MS

TOPIC = "reaction"

# The lobby, the race and the result each have their own, so that there is always one left to say "good game" with.
_MOST = 4
_TOLD_AT_ONCE = 100

Emote = Literal["hello", "good_luck", "nice", "oops", "good_game", "thanks"]


class React(Struct, tag="react"):
    emote: Emote


class Reaction(Struct, tag="reaction"):
    player: str
    emote: Emote


class Reactions:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._store = hub, hub.store

    async def react(self, session: Session, message: React) -> None:
        visit = session.here
        room, player = visit.mirror.room, visit.player
        if not room or visit.epoch is None or not room.seat(player):
            raise Refusal("not_allowed", "Only a racer can react, from their seat.")
        session.limits.requests.spend(session.address)
        shard = self._store.keys.shard_of(room.code)
        key = self._store.keys.key(shard, "reactions", room.code)
        stage = "lobby" if room.phase == "countdown" else room.phase
        counting = self._store.transaction(shard).do("HINCRBY", key, f"{player}:{stage}", 1).do("PEXPIRE", key, DAY_MS)
        count, _ = await counting.commit()
        if count > _MOST:
            why = f"A racer has {_MOST} reactions before a race, {_MOST} in it and {_MOST} after it."
            raise Refusal("rate_limited", why, cause="reactions")
        await processes.announce(self._store, TOPIC, [room.code, player, message.emote])

    def hear(self, news: tuple[str, str, Emote]) -> None:
        code, player, emote = news
        if code in self._hub.rooms.mirrors:
            self._hub.tasks.spawn(self._tell(code, Reaction(player, emote)))

    async def _tell(self, code: str, reaction: Reaction) -> None:
        mirror = self._hub.rooms.mirrors.get(code)
        visits = list(dict.fromkeys([*mirror.visits, *(mirror.audience or ())])) if mirror else []
        with contextlib.suppress(Unavailable):  # Better lost than sent to someone who has blocked its sender.
            for some in slices(visits, _TOLD_AT_ONCE):
                deaf = await self._deaf(reaction.player, {visit.player for visit in some})
                broadcast((it.peer for it in some if it.peer.visit is it and it.player not in deaf), reaction)
                await self._hub.tasks.give_way()

    async def _deaf(self, sender: str, receivers: set[str]) -> set[str]:
        hooks = filter(None, (feature.deaf_to for feature in self._hub.features))
        return {player for hook in hooks for player in await hook(sender, receivers)}
