"""One player's game on the process that holds their socket: check, store, and only then answer."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from ..game.board import RUNS_TO_WIN, Board
from ..game.refusal import Refusal
from ..game.view import view
from ..race import log, own_clock
from ..race.room import Room
from ..store.appender import Append, Appender
from ..store.redis.client import Unavailable
from ..store.store import Store
from .clock import Clock
from .metrics import Metrics
from .peer import Outbox, Peer, SentAction

_MOST_UNANSWERED = 64


class ActionWriter:
    """What a process's racers share: the clock, the limit on actions, and the ways to Redis and back."""

    def __init__(self, store: Store, clock: Clock, metrics: Metrics, process: Callable[[], str], most: int) -> None:
        self.store, self.clock, self.max_actions = store, clock, most
        self.outbox, self._metrics = Outbox(), metrics
        self.appenders: dict[str, Appender] = {}  # by shard
        for shards in store.redis.groups(store.keys.shards):
            self.appenders |= dict.fromkeys(shards, Appender(store.redis, process, self._answered))

    def _answered(self, actions: int, redis_seconds: float, longest_wait: float) -> None:
        self.outbox.send()
        self._metrics.batch(actions, redis_seconds, longest_wait)

    async def drain(self) -> None:
        await asyncio.gather(*(appender.drain() for appender in set(self.appenders.values())))


class Table(Protocol):
    """The room that a racer plays in, as this process holds it."""

    code: str
    logs: dict[str, bytearray]

    def note(self, player: str, offset: int, entries: bytes) -> None:
        """Takes stored actions, and puts the progress for the others in the outbox."""


class Racer:
    """Its board runs ahead of Redis by the unanswered actions, so after a failed append it is never used again."""

    __slots__ = (
        "_appender",
        "_board",
        "_credit",
        "_drained",
        "_epoch",
        "_key",
        "_last_ms",
        "_limit",
        "_peer",
        "_player",
        "_recover",
        "_room",
        "_table",
        "_unanswered",
        "_waits_since",
        "_writer",
        "_zero",
        "failed",
        "seated",
    )

    def __init__(
        self,
        writer: ActionWriter,
        table: Table,
        peer: Peer,
        player: str,
        epoch: str,
        room: Room,
        played: log.Log,
        board: Board | None,
        recover: Callable[["Racer", str], None],
    ) -> None:
        """`board` has had some or all of `played` already. `recover` follows a failed append, and calls `give_up`."""
        assert room.starts_at is not None
        keys = writer.store.keys
        self._writer, self._table, self._peer, self._recover = writer, table, peer, recover
        self._player, self._epoch = player, epoch
        self._key, self._appender = keys.room(room.code), writer.appenders[keys.shard_of(room.code)]
        self._board = log.catch_up(board or room.rules.board(room.layout()), played)
        self._last_ms, self._credit = log.last_ms(played), log.credit(played)
        self._zero = room.starts_at + self._credit  # the instant from which their own clock counts
        # When the answer left that they must wait for, or 0. A newcomer's is the whole board.
        self._waits_since = writer.clock.now() if self._board.revealed_at == self._board.seq else 0
        self._unanswered: list[tuple[SentAction, bytes]] = []  # each with its answer
        self._drained: asyncio.Future[None] | None = None
        self.failed = False
        self.seated = True  # until the connection leaves the room
        self.follow(room)

    def follow(self, room: Room) -> None:
        seat = room.seat(self._player)
        racing = seat is not None and seat.status == "racing" and not self._board.won
        self._limit = own_clock.runs_out_at(room, self._credit) - self._zero if racing else 0
        self._room, self._last_ms = room, max(self._last_ms, room.placed_ms)

    @property
    def stored_board(self) -> Board | None:
        """The board, unless it is ahead of Redis."""
        return None if self.failed or self._unanswered else self._board

    def whole_board(self) -> bytes:
        """The frame that shows it. Nothing may be unanswered, or it would show a card that is not stored."""
        played, seq = self._table.logs.get(self._player, b""), self._board.seq
        last = log.at(played, seq).action if 0 < seq <= log.length(played) else None
        shown = view(self._board, self._player, action=last)
        shown.credit = self._credit
        return self._peer.encode(shown)

    def play(self, action: SentAction) -> Refusal | None:
        """A refusal leaves all as it was. It is for `judge` to send one, in its turn."""
        board, writer, seq = self._board, self._writer, action.seq
        if self.failed or len(self._unanswered) >= _MOST_UNANSWERED:
            return Unavailable("an earlier action was not stored")
        ms = writer.clock.now() - self._zero
        if ms < self._last_ms:
            ms = self._last_ms
        if ms >= self._limit:
            return _over()
        if seq != board.seq + 1:
            return Refusal("bad_seq", f"The next action is number {board.seq + 1}, not {seq}.")
        if seq > writer.max_actions:
            return Refusal("too_many_actions", f"A game has at most {writer.max_actions} actions on this server.")
        try:
            shown = view(board, self._player, board.play(action))
        except Refusal as refusal:
            return refusal
        credit = self._end_wait(ms) if self._waits_since else 0
        if credit:
            ms, shown.credit = ms - credit, self._credit
        self._last_ms, wins = ms, shown.runs == RUNS_TO_WIN
        if wins:
            self._limit = 0
        self._unanswered.append((action, self._peer.encode(shown)))
        offset, entry = (seq - 1) * log.SIZE, log.entry(ms, action, board, credit)
        self._appender.add(self, (self._key, self._player, self._epoch, offset, ms, entry, wins))
        return None

    def _end_wait(self, ms: int) -> int:
        """Gives back what the wait before an action at `ms` has earned. The action stays later than the last one."""
        waited = min(self._zero + ms - self._waits_since, ms - self._last_ms - 1)
        self._waits_since = 0
        if credit := own_clock.given_back(self._peer.round_trip.ms, waited):
            self._credit += credit
            self._zero += credit
            self.follow(self._room)
        return credit

    def judge(self, action: SentAction) -> None:
        """Call once `drained`: even a refusal can tell of a card that an unstored action turned."""
        if action.seq <= self._board.seq and not self.failed:  # it has been sent before
            self._peer.write(self.whole_board())
            if action.id is not None:
                self._peer.write(self._peer.confirmation(action.id))
        elif refusal := self.play(action):
            raise refusal

    def stored(self, append: Append) -> None:
        _, player, _, offset, _, entry, wins = append
        action, answer = self._unanswered.pop(0)
        if self.seated:
            if self._board.revealed_at == self._board.seq and not self._unanswered:
                self._waits_since = self._writer.clock.now()
                answer = self._peer.round_trip.ping() + answer
            self._writer.outbox.add(self._peer, answer)
        if action.id is not None:
            self._writer.outbox.add(self._peer, self._peer.confirmation(action.id))
        self._table.note(player, offset, entry)
        if wins:  # the append has made the room due
            store = self._writer.store
            store.on_due(store.keys.shard_of(self._table.code), 0)
        if self._drained and not self._unanswered:
            self._wake()

    def refused(self, why: str) -> None:
        if not self.failed:
            self.failed = True
            self._recover(self, why)

    def give_up(self, why: str) -> None:
        """Refuses each unanswered action. One who has lost the seat has been told so, and hears only of requests."""
        refusal = _over() if why == "closed" else Unavailable(why)
        for action, _ in self._unanswered:
            if self.seated or action.id is not None:
                self._peer.refuse(refusal, action.seq, action.id)
        self._unanswered.clear()
        self._wake()

    def distrust(self, played: log.Log) -> None:
        """After a break with Redis, which may have come back with less than it had."""
        if not self._unanswered and not self.failed and log.length(played) < self._board.seq:
            self.failed = True
            self._peer.refuse(Unavailable("the log is shorter than it was"))

    async def drained(self) -> None:
        if self._unanswered:
            self._drained = self._drained or asyncio.get_running_loop().create_future()
            await asyncio.shield(self._drained)

    def _wake(self) -> None:
        if self._drained:
            self._drained.set_result(None)
            self._drained = None


def _over() -> Refusal:
    return Refusal("not_racing", "Your game in this race is over.")
