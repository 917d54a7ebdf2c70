"""Recordings and ratings."""

from typing import Any

from msgspec import msgpack

from ..keys import SITE
from .migration import Migration

_WEEK_MS = 7 * 86_400_000  # A game that may still be in play is listed so much later.


async def rewrite_recordings(migration: Migration) -> None:
    """Rewriting the recorded matches"""
    keys = migration.keys

    async def rewrite(key: str) -> None:
        change = migration.store.transaction(SITE).do("PERSIST", key)
        for stored in await migration.call("HVALS", key):
            recording = _with_state(msgpack.decode(stored))
            new, state = msgpack.encode(recording), recording["state"]["type"]
            change.do("HSET", key, recording["code"], new)
            if state in ("playing", "offered"):
                waiting = keys.site("waiting", recording["suits"], "programs" if recording["program"] else "people")
                change.do("ZADD", waiting, recording["since"] + (_WEEK_MS if state == "playing" else 0), new)
        await change.commit()

    # The lists are made anew, because they could name recordings that had expired.
    await migration.each("waiting:?:*", lambda key: migration.call("DEL", key))
    await migration.each("recordings:*", rewrite)


def _with_state(old: dict[str, Any]) -> dict[str, Any]:
    """Format 2 had an optional field for each thing that could have happened to a recording."""
    if "state" in old:
        return old
    if old["outcome"]:
        state = {"type": "closed", "outcome": old["outcome"]}
    elif old["taken_by"]:
        state = {"type": "taken", "room": old["taken_by"], "at": old["taken_at"], "by": ""}
    elif old["void"]:
        state = {"type": "called_off", "void": old["void"]}
    else:
        state = {"type": "offered" if old["played"] else "playing"}
    return {name: old[name] for name in ("code", "player", "suits", "points", "program", "since")} | {"state": state}


async def keep_idle_ratings(migration: Migration) -> None:
    """Ending the removal of idle ratings"""
    await migration.each("ratings:?:played", lambda key: migration.call("DEL", key))
