"""What a player is told of their own recordings: those that wait, and the results that they have not seen."""

from typing import Any

from msgspec.structs import asdict, replace

from ...store import players
from ...store.store import Store
from ...store.transaction import retried
from ..rounds import with_replay
from .messages import RecordingList, Result, Waiting
from .rules.recordings import Closed
from .store.recordings import Recordings


async def listing(store: Store, player: str) -> RecordingList:
    own = [held.recording for held in await Recordings(store).of(player)]
    closed = [(each, each.state.outcome) for each in own if isinstance(each.state, Closed)]
    named = await players.names(store, (outcome.opponent for _, outcome in closed if outcome.opponent))
    replays = await with_replay(store, (each.code for each, _ in closed))
    results = []
    for each, outcome in closed:
        other = named.get(outcome.opponent or "")
        name = other.name if other and not other.banned else None
        shown = outcome if name else replace(outcome, opponent=None)
        results.append(Result(each.code, each.suits, name=name, replay=each.code in replays, **asdict(shown)))
    waiting = [Waiting(each.code, each.suits, each.since, each.public_at) for each in own if not each.is_closed]
    return RecordingList(waiting, results)


@retried
async def forget_results(store: Store, player: str, codes: list[str]) -> None:
    recordings = Recordings(store)
    for held in await recordings.of(player):
        if held.recording.is_closed and held.recording.code in codes:
            await recordings.removing(held).commit()


async def add_to_export(store: Store, player: str, export: dict[str, Any]) -> None:
    found = await listing(store, player)
    export["recordings"] = {"waiting": found.waiting, "results": found.results}
