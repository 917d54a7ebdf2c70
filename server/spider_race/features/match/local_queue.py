"""This process's connections that wait for a match. It takes each to its room.

It looks at their tickets every second, and at once on a hint, so a lost hint costs only time.
"""

import asyncio
import contextlib
import secrets
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from ...game.refusal import Refusal
from ...live.hub import Hub
from ...live.peer import Peer
from ...net.messages import Preparing
from ...net.session import Session
from ...race.room import Suits
from ...store import players, processes
from ...store.redis.client import Unavailable
from ...store.transaction import Conflict, retried
from .matchmaker import Matchmaker
from .messages import BotOffer, Queued
from .rules import matching
from .rules.matching import Ticket
from .store.queue import Queues, StoredTicket
from .store.ratings import Ratings

_LOOK_MS = 1000


@dataclass(eq=False)
class _Wait:
    session: Session
    ticket: Ticket  # as it was entered
    busy: bool = False  # has work queued on its session
    offered_bot: bool = False
    preparing: bool = False


class LocalQueue:
    def __init__(self, hub: Hub, matchmaker: Matchmaker) -> None:
        self._hub, self._queues, self._matchmaker = hub, Queues(hub.store), matchmaker
        self._waits: dict[Peer, _Wait] = {}
        self._gone: list[Ticket] = []  # cancelled here, and perhaps still in a queue
        self._wake = asyncio.Event()
        self._running = False

    async def wait(self, session: Session, suits: Suits) -> None:
        """Returns at once. A player who has a match to play gets that one, and no other."""
        hub, player = self._hub, session.player
        points = (await Ratings(hub.store, suits).of(player.id)).points
        alone = await self._alone(session)
        ticket = Ticket(secrets.token_hex(6), player.id, suits, points, player.bot, hub.clock.now(), hub.rooms.process)
        try:
            ticket = await self._enter(ticket, replacing=True)
        except Unavailable:
            self._forget(ticket)  # it may have been stored
            raise
        hub.entry.depart(session)
        self._waits[session] = _Wait(session, ticket)
        session.send(Queued(ticket.suits, ticket.since, ticket.points, alone))
        self._look_soon()

    @retried
    async def _enter(self, ticket: Ticket, replacing: bool) -> Ticket:
        """The ticket that the player holds afterwards."""
        (old,) = await self._queues.tickets([ticket.player])
        if old and (await self._matchmaker.stands(old.ticket) if old.ticket.code else not replacing):
            return old.ticket
        if not await self._queues.enter(ticket, old, self._hub.clock.now()):
            raise Conflict
        return ticket

    async def _alone(self, session: Session) -> bool:
        """Of those who are connected to other processes, only the ones in a room can be seen from here."""
        if session.limits.connections > 1:
            return False
        store = self._hub.store
        others = await processes.alive(store) - {self._hub.rooms.process}
        return not any(await asyncio.gather(*(processes.some_followed(store, process) for process in others)))

    def drop(self, peer: Peer) -> None:
        """Ends the connection's wait, if it has one. Its ticket goes a moment later."""
        if wait := self._waits.pop(peer, None):
            self._forget(wait.ticket)

    async def cancel(self, session: Session) -> None:
        """Once it has returned, no process can pair the ticket."""
        if wait := self._waits.get(session):
            self.drop(session)
            await self._withdraw([wait.ticket])

    def _forget(self, ticket: Ticket) -> None:
        self._gone.append(ticket)
        self._look_soon()

    async def _withdraw(self, tickets: list[Ticket]) -> None:
        stored = await self._queues.tickets([ticket.player for ticket in tickets])
        ours = (held for held, ticket in zip(stored, tickets, strict=True) if held and held.ticket == ticket)
        await asyncio.gather(*(self._queues.withdraw(held) for held in ours if not held.ticket.code))

    def hear(self, holders: list[str]) -> None:
        if self._hub.rooms.process in holders:
            self._look_soon()

    def _look_soon(self) -> None:
        self._wake.set()
        if not self._running:
            self._running = True
            self._hub.tasks.spawn(self._run())

    async def _run(self) -> None:
        try:
            while self._waits or self._gone:
                self._wake.clear()
                with contextlib.suppress(Unavailable):
                    await self._look()
                await self._hub.clock.wait(self._wake, self._hub.clock.now() + _LOOK_MS)
        finally:
            self._running = False

    async def _look(self) -> None:
        now, gone, waits = self._hub.clock.now(), self._gone[:], list(self._waits.values())
        await self._withdraw(gone)
        del self._gone[: len(gone)]
        if not waits:
            return
        dry = await self._queues.marked_dry()
        for wait, held in zip(waits, await self._queues.tickets([w.ticket.player for w in waits]), strict=True):
            if not wait.busy and self._waits.get(wait.session) is wait:
                self._attend(wait, held, wait.ticket.player in dry, now)

    def _attend(self, wait: _Wait, held: StoredTicket | None, dry: bool, now: int) -> None:
        session, ticket = wait.session, wait.ticket
        if held is None or held.ticket != ticket or ticket.code:
            wait.busy = True
            session.later(partial(self._follow_up, wait))
        elif dry:
            if not wait.preparing:
                wait.preparing = True
                session.send(Preparing(ticket.suits))
        elif not wait.offered_bot and now >= ticket.since + matching.BOT_OFFER_MS:
            wait.offered_bot = True
            session.send(BotOffer(ticket.suits))

    async def _follow_up(self, wait: _Wait) -> None:
        """Runs in turn with the session's messages, so none of them comes between looking and entering the room."""
        if self._waits.get(wait.session) is not wait:
            return
        try:
            await self._move_on(wait)
        except Unavailable:
            pass  # the next look tries again
        except Refusal:
            self.drop(wait.session)
            raise
        finally:
            wait.busy = False

    async def _move_on(self, wait: _Wait) -> None:
        hub, session, mine = self._hub, wait.session, wait.ticket
        (held,) = await self._queues.tickets([mine.player])
        if held and held.ticket.id != mine.id:
            raise Refusal("replaced", "You are now waiting for a match in another tab or on another device.")
        if held and (code := held.ticket.code):
            if await self._queues.pairing(code):
                return  # its room is being made, and a hint follows
            if await self._matchmaker.stands(held.ticket):
                await hub.entry.join(session, session.player, code)
                self._waits.pop(session, None)
                return
        # The match fell through, or the ticket was dropped while this process was cut off. The wait keeps its age.
        session.known = await players.by_token(hub.store, session.token)
        wait.ticket = replace(mine, code=None, holder=hub.rooms.process)
        await self._enter(wait.ticket, replacing=False)
        self._look_soon()
