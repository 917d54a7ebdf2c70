"""Keeps each honest bot's log ahead of the clock, as due work, so that it goes on wherever a server runs."""

from functools import partial

from ...game.refusal import Refusal
from ...live.hub import Hub
from ...live.turns import Asker, Turns
from ...race import log
from ...race.room import Room
from ...store import players
from ...store.transaction import Transaction
from .rules.honest_bot import HonestBot, next_part, noting, unwritten

DUE = "bot"
# Enough to ride out a restart, while a race that is given up at once costs only its beginning.
AHEAD_MS = 300_000
_RETRY_MS = 1000
_UNATTENDED_RETRY_MS = 10_000
# The races whose players are away have one player's share between them, so those who are at the table go first.
_ABSENT = Asker(None, None)


def set_going(before: Room | None, after: Room, change: Transaction, now: int) -> None:
    if before is None and unwritten(after):
        change.due(DUE, after.code, now)


class ScriptWriter:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._turns = Turns("bots", at_once=1, places=32)  # One at a time leaves a worker free for hints.

    async def write_on(self, code: str) -> int | None:
        hub = self._hub
        snapshot = await hub.rooms.records.read(code)
        if not snapshot or not (seat := unwritten(snapshot.room)):
            return None
        room, script = snapshot.room, bytes(snapshot.logs.get(seat.player, b""))
        racer = room.players[0]
        attended = racer.via or not room.started
        part = b""  # An empty part ends the bot's game, as is right when its opponent is banned or deleted.
        try:
            async with self._turns.take(Asker(racer.player, None) if attended else _ABSENT):
                if await players.is_welcome(hub.store, racer.player):
                    bot = HonestBot.of(seat.player)
                    part = await hub.compute.quick.run(next_part, bot, code, room.rules, room.deal, script)
        except Refusal:
            return hub.clock.now() + (_RETRY_MS if attended else _UNATTENDED_RETRY_MS)

        def append(before: Room | None, after: Room, change: Transaction, now: int) -> None:
            was, current = before and before.seat(seat.player), after.seat(seat.player)
            if part and was and current and was.written != current.written:
                key = hub.store.keys.log(code, seat.player)
                change.do("SET", key, script + part, "PX", hub.rooms.records.kept_for(after, now))

        await hub.rooms.change(code, partial(noting, seat, part), append, fresh=True)
        assert room.starts_at is not None
        return max(hub.clock.now(), room.starts_at + log.last_ms(part) - AHEAD_MS) if part else None
