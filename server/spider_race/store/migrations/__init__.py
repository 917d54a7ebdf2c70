"""Turns a store of an older format into today's, once, before anything is served.

A step works on the keys as they were stored, and so imports no feature. A kill can come at any point, so each must be
safe to run again.
"""

import asyncio

from ...game.refusal import Refusal
from ...settings import Settings
from .. import clock
from ..private.snapshots import before_upgrade, day_of
from ..store import Store
from . import archive, events, indexes, lasting, matches, moderation, reviews, rivals, rooms
from .migration import Migration, Step
from .upgrading import Upgrade, unfinished

STEPS: list[Step] = [
    lasting.keep_players,
    lasting.keep_results,
    archive.rewrite_files,
    rooms.rewrite_records,
    moderation.drop_names,
    events.rewrite_seasons,
    matches.rewrite_recordings,
    matches.keep_idle_ratings,
    rooms.drop_repairs,
    indexes.list_established,
    indexes.queue_flagged_wins,
    indexes.point_at_series,
    indexes.drop_ended_work,
    reviews.drop_reviews,
    rivals.gather_meetings,
    rivals.begin_scores,
    archive.remove_old_files,
]


async def upgrade(store: Store, url: str, settings: Settings) -> None:
    """Returns once the store has today's format."""

    async def snapshot() -> None:
        today = day_of((await clock.read(store)).redis_time)
        await asyncio.to_thread(before_upgrade, url, settings, today)

    await Upgrade(Migration(store, settings), STEPS, snapshot).run()


async def require_upgraded(store: Store) -> None:
    """For a command, which must not start an upgrade that the servers are not ready for."""
    if old := await unfinished(store):
        what = "Start this version's server first, which upgrades it. Nothing was changed."
        raise Refusal("bad_setting", f"This store has format {old}. {what}")
