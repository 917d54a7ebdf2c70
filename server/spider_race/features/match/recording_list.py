"""What a player is told of their own recordings: those that wait, and a notice of each result."""

from typing import Any

from msgspec import convert
from msgspec.structs import asdict, replace

from ...live.hub import Hub
from ...race.notice import Facts, Notice
from ...store import players
from ..notices import Notices
from ..rounds import with_replay
from .messages import RecordingList, Result, Waiting
from .rules import recordings as rules
from .rules.recordings import TOPIC, Outcome
from .store.recordings import Recordings


async def listing(hub: Hub, player: str) -> RecordingList:
    """A result is told before its recording is removed, so in this order no recording is missed."""
    own = [held.recording for held in await Recordings(hub.store).of(player)]
    told = await Notices(hub).listing(player, TOPIC)
    results = [await _result(hub, each.facts) for each in told if not each.read]
    settled = {each.facts["code"] for each in told}
    waiting = [Waiting(each.code, each.suits, each.since, each.public_at) for each in own if each.code not in settled]
    return RecordingList(waiting, results)


async def _result(hub: Hub, facts: Facts) -> Result:
    opponent = facts.get("player")
    is_shown = opponent and await players.is_welcome(hub.store, str(opponent))
    return convert(facts | ({"opponent": opponent} if is_shown else {"opponent": None, "name": None}), Result)


async def look_up(hub: Hub, player: str, notice: Notice) -> Facts:
    """Once its games are no longer kept, a result leads to the player's own page."""
    is_kept = bool(await with_replay(hub.store, [str(notice.facts["code"])]))
    return {"replay": True} if is_kept else {"replay": False, "path": "me"}


async def mark_seen(hub: Hub, player: str, codes: list[str]) -> None:
    await Notices(hub).mark(player, "read", lambda kept: kept.notice.topic.removeprefix(f"{TOPIC}:") in codes)


async def tell_of_void(hub: Hub, player: str, code: str, suits: int) -> None:
    """The operator has voided a match, of which the player may have been told."""
    notices = Notices(hub)
    if (told := await notices.on_topic(player, f"{TOPIC}:{code}")) and told.facts["void"] != "operator":
        was = convert(told.facts | {"opponent": told.facts.get("player")}, Outcome)
        outcome = replace(was, void="operator", before=None, after=None)
        await notices.tell([player], rules.notice(code, suits, outcome, max(hub.clock.now(), told.at + 1)))


async def add_to_export(hub: Hub, player: str, export: dict[str, Any]) -> None:
    export["recordings"] = asdict(await listing(hub, player))
