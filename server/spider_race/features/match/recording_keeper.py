"""Sees each recording to its end. It is all due work: `follow` looks at how things stand, and takes the next step."""

from functools import partial
from itertools import product
from typing import Any

from msgspec.structs import asdict, replace

from ...live.hub import Hub
from ...live.rooms import unchanged
from ...race.room import SUIT_COUNTS
from ...store import players
from ...store.rooms import Snapshot
from ...store.transaction import retried
from .messages import RecordingList, Result, Waiting
from .rules import recordings as rules
from .rules.rating import Void
from .rules.recordings import Outcome, Recording
from .service import Rater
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
        for suits, programs in product(SUIT_COUNTS, (False, True)):
            while some := await self._recordings.oldest(suits, programs):
                for held in some:
                    withdrawn = replace(held.recording, void="restored")
                    await self._recordings.replacing(held, withdrawn, self._hub.clock.now()).run()

    @retried
    async def _follow(self, player: str, code: str) -> int | None:
        """Returns when to look again."""
        if (held := await self._recordings.get(player, code)) is None:
            return None
        recording, now = held.recording, self._hub.clock.now()
        owner = await players.named(self._hub.store, player)
        if recording.outcome:
            if owner is None:
                await self._recordings.removing(held).commit()
            return None
        snapshot = await self._rooms.change_if_there(recording.taken_by or code, unchanged, fresh=True)
        if snapshot is None:
            return await self._never_started(held, now)
        room = snapshot.room
        if room.phase != "finished":
            return room.ends_at if room.started else room.starts_at
        if recording.taken_by:
            await self._conclude(snapshot)
        elif void := recording.void or withdrawal(recording, snapshot, owner) or _unmet(recording, now):
            await self._call_off(held, void)
        elif not recording.played:
            await self._recordings.replacing(held, replace(recording, played=True), recording.public_at).commit()
        return recording.public_at

    async def _never_started(self, held: StoredRecording, now: int) -> int | None:
        """`now` is from before the room was looked for. One that is made after its start can never begin."""
        recording = held.recording
        if now < (deadline := max(recording.since, recording.taken_at) + rules.START_MS):
            return deadline
        if recording.taken_by:
            await self._recordings.replacing(held, replace(recording, taken_by=None), now).commit()
        else:
            await self._recordings.removing(held).commit()
        return None

    async def _call_off(self, held: StoredRecording, void: Void) -> None:
        recording = held.recording
        if not recording.void:  # first it leaves the list, and only then may its deal be shown
            await self._recordings.replacing(held, replace(recording, void=void), self._hub.clock.now()).commit()
        first = await self._rooms.change(recording.code, rules.made_public, fresh=True)
        await self._rater.settle(first, void=void, kept_past=recording.public_at)
        await self._close(recording.player, recording.code, Outcome(void))

    async def _conclude(self, second: Snapshot) -> None:
        """Shows the second game in the first room, and then rates the two, so a settled match has both its replays."""
        racer, ghost = second.room.players
        assert ghost.source
        player, code, now = ghost.source.player, ghost.source.code, self._hub.clock.now()
        first, kept_past = await self._rooms.records.read(code), now + rules.SECRET_MS
        if first is None:
            return  # it was settled long ago
        # The first room keeps the expiry that it had while it waited, and the second game must last as long.
        whole = rules.completed(*second, *first, now)
        await self._rooms.records.keep_ghosts(replace(whole, public_at=kept_past), now)
        first = await self._rooms.change(code, partial(rules.completed, *second), fresh=True)
        settlement = await self._rater.settle(second, first, kept_past=kept_past)
        outcome = Outcome(settlement.void, rules.result_in(first.room), racer.player)
        for change in (change for change in settlement.changes if change.player == player):
            outcome = replace(outcome, before=change.before, after=change.after)
        await self._close(player, code, outcome)

    @retried
    async def _close(self, player: str, code: str, outcome: Outcome) -> None:
        held = await self._recordings.get(player, code)
        if held and not held.recording.outcome:
            # It is due once more, to be removed if its player is gone.
            closed = replace(held.recording, outcome=outcome)
            await self._recordings.replacing(held, closed, self._hub.clock.now()).commit()

    async def listing(self, player: str) -> RecordingList:
        own = [held.recording for held in await self._recordings.of(player)]
        closed = [(each, each.outcome) for each in own if each.outcome]
        named = await players.names(self._hub.store, (outcome.opponent for _, outcome in closed if outcome.opponent))
        results = []
        for each, outcome in closed:
            other = named.get(outcome.opponent or "")
            if other and not other.banned:
                results.append(Result(each.code, each.suits, name=other.name, **asdict(outcome)))
            else:
                results.append(Result(each.code, each.suits, name=None, **asdict(replace(outcome, opponent=None))))
        waiting = [Waiting(each.code, each.suits, each.since, each.public_at) for each in own if not each.outcome]
        return RecordingList(waiting, results)

    @retried
    async def forget_results(self, player: str, codes: list[str]) -> None:
        for held in await self._recordings.of(player):
            if held.recording.outcome and held.recording.code in codes:
                await self._recordings.removing(held).commit()

    async def add_recordings(self, player: str, export: dict[str, Any]) -> None:
        listing = await self.listing(player)
        export["recordings"] = {"waiting": listing.waiting, "results": listing.results}


def _unmet(recording: Recording, now: int) -> Void | None:
    return "unmet" if now >= recording.public_at else None
