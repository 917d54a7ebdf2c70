"""Pairs the tickets in the queues and makes their rooms. It is all due work, so any process can go on with it.

A ticket counts for as long as the process that has its player's connection is there.
"""

import asyncio
from itertools import islice

from ...live.hub import Hub
from ...race.room import Player, Room
from ...store import players, processes
from ...store.transaction import Transaction
from ..rivals import blocked_by
from .rules import matching
from .rules.matching import Ticket
from .store import queue
from .store.queue import Queues, StoredTicket

_TURN_MS = 1000  # the gap that two ratings may have grows by the second
_READ_AT_ONCE = 256
_PAIRED_AT_ONCE = 32
_DRY_RETRY_MS = 250


class Matchmaker:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._queues = hub, Queues(hub.store)

    async def take_turn(self, name: str) -> int | None:
        suits, hub = int(name), self._hub
        held = {each.ticket: each for each in await self._queues.oldest(suits, _READ_AT_ONCE)}
        if not held:
            return None
        now = hub.clock.now()
        there = {holder: await processes.is_there(hub.store, holder) for holder in {each.holder for each in held}}
        # A process that had only lost touch with Redis enters its tickets again.
        orphans = [stored for ticket, stored in held.items() if not there[ticket.holder]]
        await asyncio.gather(*map(self._queues.withdraw, orphans))

        waiting = [ticket for ticket in held if there[ticket.holder]]
        ready = list(islice(matching.pairs(waiting, now, await self._apart(waiting)), _PAIRED_AT_ONCE))
        dealt = await asyncio.gather(*(self._pair(held[one], held[other]) for one, other in ready))
        dry = [ticket.player for pair, had_deal in zip(ready, dealt, strict=True) if not had_deal for ticket in pair]
        if dry:
            await self._queues.mark_dry(suits, dry)
            return now + _DRY_RETRY_MS
        return now if ready or orphans else now + _TURN_MS

    async def _apart(self, tickets: list[Ticket]) -> set[tuple[str, str]]:
        """The pairs among these in which one has blocked the other."""
        waiting = {ticket.player for ticket in tickets}
        blocked = await asyncio.gather(*(blocked_by(self._hub.store, player) for player in waiting))
        found = {(one, other) for one, others in zip(waiting, blocked, strict=True) for other in others & waiting}
        return found | {(other, one) for one, other in found}

    async def _pair(self, one: StoredTicket, other: StoredTicket) -> bool:
        """False if there is no deal for them yet."""
        hub, suits = self._hub, one.ticket.suits
        deal = await hub.pool.try_take(suits)
        if deal and not await self._queues.pair(one, other, hub.rooms.new_code(), deal, hub.clock.now()):
            await hub.pool.give_back(suits, deal)  # Redis has said that it stored nothing, so the deal is unused
        return deal is not None

    async def make_room(self, code: str) -> None:
        hub, pairing = self._hub, await self._queues.pairing(code)
        if pairing is None:
            return
        named = await players.names(hub.store, (ticket.player for ticket in pairing.tickets))
        racers = [racer for ticket in pairing.tickets if (racer := _racer(ticket, named))]
        # Otherwise there is no room, and the holder of the one who is left puts them back in the queue.
        if len(racers) == 2:
            suits = pairing.tickets[0].suits
            await hub.rooms.create(matching.match_room(code, racers, suits, pairing.deal, hub.clock.now()))
        await self._queues.drop_pairing(code)
        await processes.announce(hub.store, queue.TOPIC, [ticket.holder for ticket in pairing.tickets])

    async def stands(self, paired: Ticket) -> bool:
        """Whether the ticket's match is being made, or has a game for the player."""
        assert paired.code
        if await self._queues.pairing(paired.code):
            return True
        snapshot = await self._hub.rooms.records.read(paired.code, archived=False)
        return snapshot is not None and matching.awaits(snapshot.room, paired.player, self._hub.clock.now())

    async def call_off(self, code: str) -> None:
        await self._hub.rooms.change_if_there(code, matching.call_off, fresh=True)


def _racer(ticket: Ticket, named: dict[str, players.Named]) -> Player | None:
    found = named.get(ticket.player)
    return Player(ticket.player, found.name, found.bot) if found and not found.banned else None


def watch_for_no_show(before: Room | None, after: Room, change: Transaction, now: int) -> None:
    if before is None and after.policy.no_shows and after.starts_at is not None:
        change.due("no_show", after.code, after.starts_at + matching.NO_SHOW_MS)
