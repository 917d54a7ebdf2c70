from collections.abc import Sequence

from ..store import FORMAT
from .migration import Migration, Step


async def upgrade(migration: Migration, steps: Sequence[Step]) -> None:
    key = migration.keys.site("store")
    if int(await migration.call("HGET", key, "format")) < FORMAT:
        for step in steps:
            await step(migration)
        await migration.call("HSET", key, "format", FORMAT)
