"""Quick matches, live or against a recording, and ratings."""

from functools import partial
from typing import Any

from ...live.hub import Hub
from ...net.feature import Feature
from ...net.heads import Head
from ...store.rooms import Snapshot
from . import api, recording_list
from .local_queue import LocalQueue
from .matchmaker import Matchmaker, watch_for_no_show
from .messages import BotOffer, CancelMatch, GetRecordings, Match, MatchCancelled, Queued, RecordingList
from .moderation import COMMANDS, post_void
from .play_now import PlayNow
from .recording_keeper import RecordingKeeper
from .rules import recordings
from .service import Rater
from .store.queue import TOPIC

__all__ = ["COMMANDS", "feature"]


def feature(hub: Hub) -> Feature:
    matchmaker, rater = Matchmaker(hub), Rater(hub)
    queue, keeper = LocalQueue(hub, matchmaker), RecordingKeeper(hub, rater)

    async def settle(snapshot: Snapshot) -> None:
        if snapshot.room.policy.rated:
            await (keeper.note_finish if snapshot.room.policy.whole_games else rater.settle)(snapshot)

    async def follow_player(player: str) -> None:
        await rater.follow_player(player)
        await keeper.follow_player(player)

    async def export(player: str, data: dict[str, Any]) -> None:
        await rater.add_ratings(player, data)
        await recording_list.add_to_export(hub, player, data)

    return Feature(
        messages={
            Match: partial(api.match, queue, PlayNow(hub, matchmaker)),
            CancelMatch: partial(api.cancel, queue),
            GetRecordings: api.get_recordings,
        },
        replies=[Queued, BotOffer, MatchCancelled, RecordingList],
        routes={
            "GET /api/ratings": api.get_ratings,
            "GET /api/rooms/{code}/ratings": api.get_settlement,
            "POST /api/admin/matches/{code}/void": post_void,
        },
        pages=["match", "ratings"],
        heads={"match": Head("match.title", "match.text"), "ratings": Head("match.ratings", "match.text")},
        due={
            "queue": matchmaker.take_turn,
            "pairing": matchmaker.make_room,
            "no_show": matchmaker.call_off,
            "recording": keeper.follow,
        },
        topics={TOPIC: queue.hear},
        notices={recordings.TOPIC: partial(recording_list.look_up, hub)},
        on_restore=keeper.withdraw_all,
        on_commit=watch_for_no_show,
        on_finish=settle,
        on_enter=queue.drop,
        on_close=queue.drop,
        on_standing=follow_player,
        on_delete=follow_player,
        profile=rater.add_to_profile,
        export=export,
    )
