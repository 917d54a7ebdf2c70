"""Moves finished races out of Redis. Reading them is the store's, so it works without this feature."""

from ...live.hub import Hub
from ...net.feature import Feature
from ...settings import Settings
from ...store.archive.places import open_place
from ...store.archive.queue import Backlog, Queue
from .service import MOVE, SEARCH, SWEEP, Archiver

__all__ = ["backlog", "check_settings", "feature"]


def check_settings(settings: Settings) -> None:
    if settings.archive:
        open_place(settings.archive)


async def backlog(hub: Hub) -> Backlog:
    return await Queue(hub.store).backlog(hub.clock.now())


def feature(hub: Hub) -> Feature:
    archiver = Archiver(hub)
    return Feature(
        due={SEARCH: archiver.search, MOVE: archiver.move, SWEEP: archiver.sweep},
        background=archiver.run if hub.settings.archive else None,
        on_finish=lambda snapshot: archiver.note_finish(snapshot.room),
    )
