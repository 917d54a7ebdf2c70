"""Changes rooms by compare-and-set. No process owns a room."""

import asyncio
import contextlib
import logging
import secrets
from collections.abc import Awaitable, Callable
from functools import partial

from msgspec.structs import replace

from ..game.refusal import Refusal
from ..race import course, log
from ..race.names import CODE_LENGTH, CODE_LETTERS
from ..race.room import Logs, Names, Room
from ..race.view import RoomView, room_view
from ..settings import Settings
from ..store import names
from ..store.redis.client import Unavailable
from ..store.rooms import RoomStore, Snapshot
from ..store.store import Store
from ..store.transaction import ATTEMPTS, Transaction
from . import slices
from .clock import Clock
from .metrics import Metrics
from .mirror import Audience, Mirror, no_such_room
from .mirrors import Mirrors
from .racer import ActionWriter
from .tasks import Tasks, persist

logger = logging.getLogger(__name__)

# (room, logs, now) -> room. Pure, as it is run again after a conflict.
Command = Callable[[Room, Logs, int], Room]
# (before, after, transaction, now): adds writes, in the room's shard, to the step that stores a change.
CommitHook = Callable[[Room | None, Room, Transaction, int], None]


def unchanged(room: Room, logs: Logs, now: int) -> Room:
    return room


class Rooms:
    def __init__(self, store: Store, clock: Clock, tasks: Tasks, metrics: Metrics, settings: Settings) -> None:
        self.store, self.clock, self.tasks = store, clock, tasks
        self.records = RoomStore(store, settings.replay_days, settings.archive)
        self.process = ""  # this process's name in Redis; see `lease`
        self.keeps_time = True  # an operator's command starts and ends no race: it does not know how long to keep one
        self.mirrors = Mirrors(self)
        self.commit_hooks: list[CommitHook] = []  # run on every change of every room
        self.on_abandoned: list[Callable[[Room], Awaitable[None]]] = []  # for a lobby whose time has run out
        self.writer = ActionWriter(store, clock, metrics, lambda: self.process, settings.max_actions)
        self.new_audience: Callable[[Mirror], Audience] | None = None

    def new_code(self, shard: str | None = None) -> str:
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        while shard not in (None, self.store.keys.shard_of(code)):
            code = code[1:] + secrets.choice(CODE_LETTERS)  # one letter a try, as each is a system call
        return code

    async def create(self, room: Room, logs: Logs | None = None) -> bool:
        """Stores a new room, with its bots' logs. False if its code is in use, so that doing it twice is safe."""
        await self.records.keep_ghosts(room, self.clock.now())
        return await self.creation(room, logs or {}).run() is not None

    def creation(self, room: Room, logs: Logs, into: Transaction | None = None) -> Transaction:
        """For a room that is made in one step with other writes. `records.prepare` comes first."""
        now = self.clock.now()
        room = replace(course.advance(room, logs, now), version=1, changed_at=now)
        change = self.records.creation(room, logs, now, into)
        for hook in self.commit_hooks:
            hook(None, room, change, now)
        return change

    async def read(self, code: str) -> Snapshot:
        snapshot = await self.records.read(code)
        if snapshot is None:
            raise no_such_room(code)
        return snapshot

    async def names(self, room: Room) -> Names:
        return room.names(await names.shown(self.store, room.people, room.over_at))

    async def view(self, snapshot: Snapshot) -> RoomView:
        return room_view(*snapshot, await self.names(snapshot.room), self.clock.now())

    async def change(
        self, code: str, command: Command, hook: CommitHook | None = None, *, fresh: bool = False
    ) -> Snapshot:
        async with self.mirrors.using(code) as mirror:
            snapshot = await self.commit(mirror, command, hook=hook, fresh=fresh)
            mirror.adopt(snapshot)
            return snapshot

    async def commit(
        self,
        mirror: Mirror,
        command: Command,
        *,
        hook: CommitHook | None = None,
        fresh: bool = False,
        entering: bool = False,
    ) -> Snapshot:
        """Runs the command until it is stored, changes nothing or is refused. The caller adopts the result."""
        # The mirror saves a read, but only Redis can say no, or that there is nothing to do.
        guess = Snapshot(mirror.room, mirror.logs) if mirror.room and mirror.following and not fresh else None
        snapshot = guess or (await self.mirrors.exchange(mirror, entering=entering))[1]

        for _ in range(ATTEMPTS):
            if snapshot is None:
                mirror.adopt(None)
                raise no_such_room(mirror.code)
            change = None
            try:
                change = self._plan(snapshot, command, hook)
            except Refusal:
                if snapshot is not guess:
                    raise
            if change is None and snapshot is not guess:
                return snapshot
            before = snapshot.room
            # After a conflict, the answer is the read for the next attempt.
            applied, snapshot = await self.mirrors.exchange(mirror, change, entering=entering)
            if change and applied and not snapshot and before.phase == "lobby":
                for note in self.on_abandoned:
                    await note(before)
            if change and applied and snapshot:
                return snapshot
        raise Unavailable(f"a room's change met a conflict {ATTEMPTS} times")

    def _plan(self, snapshot: Snapshot, command: Command, hook: CommitHook | None) -> Transaction | None:
        (before, logs), now = snapshot, self.clock.now()
        if not self.keeps_time:
            after = command(before, logs, now)
        elif (expiry := course.expires_at(before)) is not None and now >= expiry:
            return self.records.deletion(before)
        else:
            after = course.advance(command(course.advance(before, logs, now), logs, now), logs, now)
        if after == before:
            return None
        after = replace(after, version=before.version + 1, changed_at=now)
        change = self.records.change(snapshot, after, now)
        for each in [*self.commit_hooks, hook] if hook else self.commit_hooks:
            each(before, after, change, now)
        return change

    async def look_again(self, mirror: Mirror, wait: bool) -> bool:
        """Whether the mirror is now known to be fresh."""
        if wait:
            with contextlib.suppress(Refusal):
                await self.change(mirror.code, unchanged, fresh=True)
                return True
        self.mirrors.refresh_soon(mirror)
        return False

    async def mend(self, code: str, player: str) -> int:
        """Cuts a log back to the part that replays, and returns its length. Final standings stay as they are."""
        room, logs = await self.read(code)
        whole = bytes(logs.get(player, b""))
        board = await slices.catch_up(self.tasks, room.rules.board(room.layout()), whole)
        sound = whole[: board.seq * log.SIZE]

        def count(room: Room, logs: Logs, now: int) -> Room:
            return replace(room, mended=room.mended + 1) if logs.get(player) == whole else room

        def cut(before: Room | None, after: Room, change: Transaction, now: int) -> None:
            if before and before.mended != after.mended:
                key = self.store.keys.log(code, player)
                change.expect(whole, "GET", key).do("SET", key, sound, "KEEPTTL")

        if sound != whole:
            await self.change(code, count, cut, fresh=True)
            logger.error(
                "The log of player %s in room %s did not replay, and was cut from %d actions to %d. The rest began %s.",
                *(player, code, log.length(whole), log.length(sound), whole[len(sound) :][:256].hex(" ", log.SIZE)),
            )
        return log.length(sound)

    async def start_over(self) -> None:
        """After any break with Redis: follows every room again under the new name, and trusts nothing that was held."""
        await asyncio.gather(*(persist(partial(self._rejoin, code)) for code in list(self.mirrors)))

    async def _rejoin(self, code: str) -> None:
        async with self.mirrors.using(code) as mirror:
            mirror.names.outdate_all()
            if not mirror.occupied:
                mirror.room, mirror.logs = None, {}  # work under way may keep it until someone comes back
                return
            epochs = {visit.epoch for visit in mirror.visits if visit.epoch}
            try:
                snapshot = await self.commit(
                    mirror, lambda room, _, now: course.reconnect(room, epochs, self.process, now), fresh=True
                )
            except Unavailable:
                raise
            except Refusal:
                return  # the room is gone, and its visitors have been told
            mirror.adopt(snapshot, anew=True)

    async def tick(self, code: str) -> int | None:
        """Due work: lets the clock and the logs have their effect on a room."""
        snapshot = await self.change_if_there(code, unchanged, fresh=True)
        return snapshot and course.next_due(*snapshot)

    async def change_if_there(self, code: str, command: Command, *, fresh: bool = False) -> Snapshot | None:
        try:
            return await self.change(code, command, fresh=fresh)
        except Refusal as refusal:
            if refusal.code != "no_such_room":
                raise
            return None
