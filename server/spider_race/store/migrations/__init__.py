"""Turns a store of an older format into today's, once, before anything is served.

A step works on the keys as they were stored, and so imports no feature. A kill can come at any point, so each must be
safe to run again.
"""

from ...settings import Settings
from ..store import Store
from . import rooms
from .migration import Migration, Step
from .upgrading import upgrade as _upgrade

STEPS: list[Step] = [rooms.rewrite_records]


async def upgrade(store: Store, settings: Settings) -> None:
    await _upgrade(Migration(store, settings), STEPS)
