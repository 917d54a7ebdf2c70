"""Gives a player a rated game at once: against a recording that fits, or else one that becomes a recording.

One step gives the player a ticket and claims or adds the recording. The room is made afterwards. If that never
happens, or too late to start it, the recording's due work undoes the step.
"""

import secrets

from ...game.refusal import Refusal
from ...live.hub import Hub
from ...net.messages import Preparing
from ...net.session import Session
from ...race.room import Player, Room, Suits
from ...store import players
from ...store.transaction import Conflict, retried
from ..rivals import kept_apart
from .matchmaker import Matchmaker
from .recording_keeper import withdrawal
from .rules import recordings as rules
from .rules.matching import Ticket
from .rules.recordings import Fit, Offered, Recording, Taken
from .store import meetings
from .store.queue import Queues, StoredTicket
from .store.ratings import Ratings
from .store.recordings import Recordings, StoredRecording

_MOST_TRIED = 8  # each costs a read of its room


class PlayNow:
    def __init__(self, hub: Hub, matchmaker: Matchmaker) -> None:
        self._hub, self._matchmaker = hub, matchmaker
        self._queues, self._recordings = Queues(hub.store), Recordings(hub.store)

    async def enter(self, session: Session, suits: Suits) -> None:
        code = await self._room_for(session, suits)
        try:
            await self._hub.entry.join(session, session.player, code)
        except Refusal as refusal:
            if refusal.code != "no_such_room":
                raise
            raise Refusal("unavailable", "The game could not be started in time. Ask again.") from None

    @retried
    async def _room_for(self, session: Session, suits: Suits) -> str:
        player = session.player
        (old,) = await self._queues.tickets([player.id])
        if old and old.ticket.code and await self._matchmaker.stands(old.ticket):
            await self._matchmaker.make_room(old.ticket.code)
            return old.ticket.code
        points = (await Ratings(self._hub.store, suits).of(player.id)).points
        code, now = self._hub.rooms.new_code(), self._hub.clock.now()
        ticket = Ticket(secrets.token_hex(6), player.id, suits, points, player.bot, now, holder="", code=code)
        room = await self._meet(player, ticket, old) or await self._record(session, ticket, old)
        if not await self._hub.rooms.create(room):
            raise Refusal("unavailable", "The new room's code was taken. Try again.")
        return code

    async def _meet(self, player: Player, ticket: Ticket, old: StoredTicket | None) -> Room | None:
        hub, code, now = self._hub, ticket.code, ticket.since
        assert code
        waiting = {held.recording: held for held in await self._recordings.oldest(ticket.suits, player.bot)}
        fitting = Fit().choices(waiting, player, ticket.points, now)
        owners = {each.player for each in fitting}
        barred = await meetings.met_too_often(hub.store, player.id, owners, now)
        barred |= await kept_apart(hub.store, player.id, owners)
        for recording in [each for each in fitting if each.player not in barred][:_MOST_TRIED]:
            if (first := await self._game_of(waiting[recording])) is None:
                continue
            rating = (await Ratings(hub.store, ticket.suits).of(recording.player)).points
            # The meeting is counted now, because each of the two may be about to race a recording of the other's.
            pair = (player.id, recording.player)
            if not await meetings.admit(hub.store, code, pair, now):
                continue
            change, taken = self._queues.assignment(ticket, old), Taken(code, now, player.id)
            if await self._recordings.moving(waiting[recording], taken, now + rules.START_MS, change).run():
                return rules.second_room(code, player, first, rating, now)
            await meetings.take_back(hub.store, code, pair)
            raise Conflict
        return None

    async def _game_of(self, held: StoredRecording) -> Room | None:
        """The recording's room, if it can be raced now."""
        hub, recording = self._hub, held.recording
        first = await hub.rooms.records.read(recording.code, archived=False)
        if first is None and recording.state == Offered():
            # A wrong clock has removed the room. This makes the recording due, so that it stops being in the way.
            await self._recordings.moving(held, Offered(), hub.clock.now()).run()
        if first is None or first.room.phase != "finished" or first.room.deal_is_public(hub.clock.now()):
            return None
        return None if withdrawal(recording, first, await players.named(hub.store, recording.player)) else first.room

    async def _record(self, session: Session, ticket: Ticket, old: StoredTicket | None) -> Room:
        hub, player, suits = self._hub, session.player, ticket.suits
        assert ticket.code
        # The ticket is compared when the recording is added, so two tabs cannot both get the last place.
        own = await self._recordings.of(player.id)
        if not rules.may_record((held.recording for held in own), suits):
            why = f"You have {rules.MOST_WAITING} games waiting for an opponent, and there is none for you to race."
            raise Refusal("not_allowed", why, cause="too_many_waiting")
        deal = await hub.pool.take(suits, lambda: session.send(Preparing(suits)), lambda: session.closed)
        recording = Recording(ticket.code, player.id, suits, ticket.points, player.bot, hub.clock.now())
        change = self._recordings.adding(recording, self._queues.assignment(ticket, old))
        if await change.run() is None:
            await hub.pool.give_back(suits, deal)
            raise Conflict
        return rules.first_room(recording, player, deal)
