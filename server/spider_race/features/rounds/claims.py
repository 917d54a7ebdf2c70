"""One attempt for each player at each round.

A player's claims lie in their shard, and so do their attempts' rooms, so a claim and its room are one write.
"""

from collections.abc import Callable, Container

from ...live.rooms import Rooms
from ...race.room import Room
from ...store.players import GUEST_KEPT_MS
from ...store.store import Store
from ...store.transaction import Transaction, retried


class Claims:
    """A hash from each round's name to the code of the player's attempt."""

    def __init__(self, store: Store, player: str, name: str) -> None:
        self._store, self._shard = store, store.keys.shard_of(player)
        self._player_key, self._key = store.keys.player(player), store.keys.player(player, name)

    async def _claiming(self, name: str, code: str) -> Transaction:
        """Adds a claim. The claims last as their player does: for good, unless that is a guest who never raced."""
        raced = await self._store.redis.call("HGET", self._player_key, "raced")
        change = self._store.transaction(self._shard).expect(raced, "HGET", self._player_key, "raced")
        change.expect(0, "HEXISTS", self._key, name).do("HSET", self._key, name, code)
        return self.keep(change) if raced else change.keep_for(self._key, GUEST_KEPT_MS)

    def keep(self, change: Transaction) -> Transaction:
        """For the step in which a guest's first attempt begins."""
        return change.do("PERSIST", self._key)

    async def codes(self, *names: str) -> list[str | None]:
        """None for a round that is not claimed, and an empty code for one that is barred."""
        found = await self._store.redis.call("HMGET", self._key, *names)
        return [None if code is None else code.decode() for code in found]

    async def all(self) -> dict[str, str]:
        found = await self._store.redis.call("HGETALL", self._key)
        return {name.decode(): code.decode() for name, code in found.items()}

    @retried
    async def take(self, rooms: Rooms, name: str, new_room: Callable[[str], Room]) -> str:
        """The code of the player's one attempt, or an empty one if it is barred. `new_room` is given a code."""
        (code,) = await self.codes(name)
        if code is None:
            code = rooms.new_code(self._shard)
            change = await self._claiming(name, code)
            await rooms.creation(new_room(code), {}, change).commit()
        return code

    @retried
    async def bar(self, name: str) -> str:
        """After this no attempt can be made at the round. Returns the code of one that was made before, if any."""
        (code,) = await self.codes(name)
        if code is None:
            await (await self._claiming(name, "")).commit()
        return code or ""

    async def release(self, name: str, code: str) -> None:
        """Lets the player claim the round again, unless another tab has done so already."""
        change = self._store.transaction(self._shard).expect(code, "HGET", self._key, name)
        await change.do("HDEL", self._key, name).run()

    async def forget(self, but: Container[str], for_ms: int) -> None:
        """One who signs in gets the same id back, so claims on open rounds outlive them, or they could play again."""
        if closed := [name for name in await self.all() if name not in but]:
            await self._store.redis.call("HDEL", self._key, *closed)
        await self._store.redis.call("PEXPIRE", self._key, for_ms)
