"""Sees each recording to its end. It is all due work: `follow` takes the step that the recording's state calls for.

Playing -> Offered <-> Taken, or from either of the first two -> CalledOff. In the end it gives way to a notice.
"""

from functools import partial

from msgspec.structs import replace

from ...live.hub import Hub
from ...live.rooms import unchanged
from ...store import players
from ...store.rooms import Snapshot
from ...store.transaction import retried
from ..notices import Notices
from .rules import recordings as rules
from .rules.rating import Void
from .rules.recordings import CalledOff, Offered, Outcome, Playing, Recording, State, Taken
from .service import Rater
from .store import meetings
from .store.recordings import Recordings, StoredRecording


def withdrawal(recording: Recording, first: Snapshot, owner: players.Named | None) -> Void | None:
    """Why nobody should race this finished game."""
    if owner is None:
        return "withdrawn"
    if owner.banned:
        return "banned"
    if owner.bot != recording.program:
        return "program"
    return "too_fast" if not owner.bot and rules.out_of_reach(first.logs.get(recording.player, b"")) else None


class RecordingKeeper:
    def __init__(self, hub: Hub, rater: Rater) -> None:
        self._hub, self._rooms, self._rater = hub, hub.rooms, rater
        self._recordings = Recordings(hub.store)

    async def note_finish(self, snapshot: Snapshot) -> None:
        if rules.is_second(snapshot.room):
            await self._conclude(snapshot)
        else:
            await self._follow(snapshot.room.players[0].player, snapshot.room.code)

    async def follow(self, name: str) -> int | None:
        return await self._follow(*name.split(":"))

    async def follow_player(self, player: str) -> None:
        for held in await self._recordings.of(player):
            await self._follow(player, held.recording.code)

    async def withdraw_all(self) -> None:
        """After a restore: any recording that waits may have been raced, and its deal published, since the backup."""
        async for names in self._hub.store.with_due_work("recording"):
            for name in names:
                await self._withdraw(*name.split(":"))

    @retried
    async def _withdraw(self, player: str, code: str) -> None:
        if (held := await self._recordings.get(player, code)) and held.recording.is_free:
            await self._move(held, CalledOff("restored"))

    async def _move(self, held: StoredRecording, state: State) -> None:
        """The recording is due again at once, for the step that follows from its new state."""
        await self._recordings.moving(held, state, self._hub.clock.now()).commit()

    @retried
    async def _follow(self, player: str, code: str) -> int | None:
        """Returns when to look again. With None, the recording is finished with or has just been made due anew."""
        if (held := await self._recordings.get(player, code)) is None:
            return None
        match held.recording.state:
            case Playing() | Offered():
                return await self._offer(held)
            case Taken() as taken:
                return await self._await_second_game(held, taken)
            case CalledOff(void):
                return await self._call_off(held.recording, void)

    async def _room(self, code: str) -> Snapshot | None:
        return await self._rooms.change_if_there(code, unchanged, fresh=True)

    async def _offer(self, held: StoredRecording) -> int | None:
        """Keeps the recording on offer for as long as somebody may race it."""
        recording, now = held.recording, self._hub.clock.now()
        first = await self._room(recording.code)
        if first is None and recording.state == Playing():
            # The room is made after the recording. One that is not there by this deadline can never begin.
            if now < (deadline := recording.since + rules.START_MS):
                return deadline
            await self._recordings.removing(held).commit()
            return None
        if first and first.room.phase != "finished":
            return _next_change(first)
        void = first and withdrawal(recording, first, await players.named(self._hub.store, recording.player))
        if void or first is None or now >= recording.public_at:
            void = void or "unmet"
            await self._move(held, CalledOff(void))  # It must leave the list before its deal is shown.
            return await self._call_off(recording, void)
        if recording.state == Playing():
            await self._recordings.moving(held, Offered(), recording.public_at).commit()
        return recording.public_at

    async def _await_second_game(self, held: StoredRecording, taken: Taken) -> int | None:
        now = self._hub.clock.now()
        second = await self._room(taken.room)
        if second is None:
            if now < (deadline := taken.at + rules.START_MS):
                return deadline
            await meetings.take_back(self._hub.store, taken.room, (taken.by, held.recording.player))
            await self._move(held, Offered())
        elif second.room.phase != "finished":
            return _next_change(second)
        else:
            await self._conclude(second)
        return None

    async def _call_off(self, recording: Recording, void: Void) -> int | None:
        first = await self._room(recording.code)
        if first and first.room.phase != "finished":
            return _next_change(first)
        if first:  # A site that was off for longer than `--replay-days` has lost the room.
            first = await self._rooms.change(recording.code, rules.made_public, fresh=True)
            await self._rater.settle(first, void=void, kept_past=recording.public_at)
        ended_at = first.room.public_at if first else recording.public_at
        await self._close(recording.player, recording.code, Outcome(void), ended_at)
        return None

    async def _conclude(self, second: Snapshot) -> None:
        """Shows the second game in the first room, and then rates the two, so a settled match has both its replays."""
        racer, ghost = second.room.players
        assert ghost.source
        player, code, now = ghost.source.player, ghost.source.code, self._hub.clock.now()
        first, kept_past = await self._rooms.records.read(code), now + rules.SECRET_MS
        if first is None:
            # The first game is no longer kept. If the match was settled before that, nothing changes here.
            await self._rater.settle(second, void="unmet")
            await self._close(player, code, Outcome("unmet"), second.room.public_at)
            return
        # The first room keeps the expiry that it had while it waited, and the second game must last as long.
        whole = rules.completed(*second, *first, now)
        await self._rooms.records.keep_ghosts(replace(whole, public_at=kept_past), now)
        first = await self._rooms.change(code, partial(rules.completed, *second), fresh=True)
        settlement = await self._rater.settle(second, first, kept_past=kept_past)
        outcome = Outcome(settlement.void, rules.result_in(first.room), racer.player)
        for change in (change for change in settlement.changes if change.player == player):
            outcome = replace(outcome, before=change.before, after=change.after)
        await self._close(player, code, outcome, second.room.public_at)

    @retried
    async def _close(self, player: str, code: str, outcome: Outcome, at: int | None) -> None:
        """`at` is when the deal became public, which is the same each time that this runs."""
        assert at is not None
        if held := await self._recordings.get(player, code):
            await Notices(self._hub).tell([player], rules.notice(code, held.recording.suits, outcome, at))
            await self._recordings.removing(held).commit()


def _next_change(running: Snapshot) -> int | None:
    return running.room.ends_at if running.room.started else running.room.starts_at
