"""The quick-match queues. They share a shard, so that a player has one ticket across all suit counts and processes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct, msgpack
from msgspec.structs import replace

from ....live.slices import slices
from ....race.room import SUIT_COUNTS, RoomDeal
from ....store.keys import SITE
from ....store.store import DAY_MS, Store
from ....store.transaction import Transaction
from ..rules.matching import Ticket

TOPIC = "queue"  # announces the holders that should look at their tickets now
_DRY_MS = 3000
_KEYS_AT_ONCE = 1000


class StoredTicket(NamedTuple):
    """A ticket with its stored bytes, which are what a change compares."""

    ticket: Ticket
    stored: bytes


class Pairing(Struct, frozen=True):
    """A match whose room is yet to be made."""

    tickets: tuple[Ticket, Ticket]
    deal: RoomDeal


class Queues:
    def __init__(self, store: Store) -> None:
        self._store, self._call, self._key = store, store.redis.call, store.keys.site

    def _change(self) -> Transaction:
        return self._store.transaction(SITE)

    async def tickets(self, players: Sequence[str]) -> list[StoredTicket | None]:
        found = await self._many([self._key("ticket", player) for player in players])
        return [_held(stored) if stored else None for stored in found]

    async def _many(self, keys: Sequence[str]) -> list[bytes | None]:
        chunks = slices(keys, _KEYS_AT_ONCE)
        return [value for chunk in chunks for value in await self._call("MGET", *chunk)]

    async def enter(self, ticket: Ticket, old: StoredTicket | None, now: int) -> bool:
        """Puts the ticket in the place of the player's old one. False if that has changed meanwhile."""
        key, stored = self._key("ticket", ticket.player), msgpack.encode(ticket)
        change = self._making_way(key, old)
        # It needs no expiry: while a queue has tickets it is due, and its turn removes those whose holder is gone.
        change.do("SET", key, stored).do("ZADD", self._key("queue", ticket.suits), ticket.since, stored)
        return bool(await change.due("queue", str(ticket.suits), now).run())

    def assignment(self, ticket: Ticket, old: StoredTicket | None) -> Transaction:
        """Puts a ticket that has its room already in the place of the player's old one."""
        key = self._key("ticket", ticket.player)
        return self._making_way(key, old).do("SET", key, msgpack.encode(ticket), "PX", DAY_MS)

    def _making_way(self, key: str, old: StoredTicket | None) -> Transaction:
        return self._withdrawal(self._change(), old) if old else self._change().expect(0, "EXISTS", key)

    async def withdraw(self, held: StoredTicket) -> bool:
        return bool(await self._withdrawal(self._change(), held).run())

    def _withdrawal(self, change: Transaction, held: StoredTicket) -> Transaction:
        key = self._key("ticket", held.ticket.player)
        change.expect(held.stored, "GET", key).do("DEL", key)
        return change.do("ZREM", self._key("queue", held.ticket.suits), held.stored)

    async def oldest(self, suits: int, most: int) -> list[StoredTicket]:
        return list(map(_held, await self._call("ZRANGE", self._key("queue", suits), 0, most - 1)))

    async def mark_dry(self, suits: int, players: Iterable[str]) -> None:
        await self._call("SET", self._key("queue", suits, "dry"), " ".join(players), "PX", _DRY_MS)

    async def marked_dry(self) -> set[str]:
        """The players who have an opponent, and wait for a deal."""
        found = await self._call("MGET", *(self._key("queue", suits, "dry") for suits in SUIT_COUNTS))
        return {player for dry in found if dry for player in dry.decode().split()}

    async def pair(self, one: StoredTicket, other: StoredTicket, code: str, deal: RoomDeal, now: int) -> bool:
        """One step takes both out of the queue, gives them the code and makes the room due. False if one has gone."""
        change = self._change()
        for held in (one, other):
            paired = msgpack.encode(replace(held.ticket, code=code))
            self._withdrawal(change, held).do("SET", self._key("ticket", held.ticket.player), paired, "PX", DAY_MS)
        pairing = msgpack.encode(Pairing((one.ticket, other.ticket), deal))
        change.do("SET", self._key("pairing", code), pairing, "PX", DAY_MS)
        return bool(await change.due("pairing", code, now).run())

    async def pairing(self, code: str) -> Pairing | None:
        found = await self._call("GET", self._key("pairing", code))
        return msgpack.decode(found, type=Pairing) if found else None

    async def drop_pairing(self, code: str) -> None:
        await self._call("DEL", self._key("pairing", code))


def _held(stored: bytes) -> StoredTicket:
    return StoredTicket(msgpack.decode(stored, type=Ticket), stored)
