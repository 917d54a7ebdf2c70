"""Version 2's reviews blamed good moves and excused bad ones. A review is worked out again when it is asked for."""

from functools import partial

from .migration import Migration


async def drop_reviews(migration: Migration) -> None:
    """Dropping the stored reviews"""
    await migration.each("review:*", partial(migration.call, "DEL"))
