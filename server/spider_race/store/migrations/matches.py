"""Recordings and ratings."""

from typing import Any

from msgspec import msgpack

from .. import clock
from ..keys import SITE
from .migration import Migration

_WEEK_MS = 7 * 86_400_000  # A game that may still be in play is listed so much later.
_RESULT_KEPT_MS = 90 * 86_400_000


async def rewrite_recordings(migration: Migration) -> None:
    """Rewriting the recorded matches"""
    keys, now = migration.keys, (await clock.read(migration.store)).now

    async def rewrite(key: str) -> None:
        change = migration.store.transaction(SITE).do("PERSIST", key)
        for stored in await migration.call("HVALS", key):
            old = msgpack.decode(stored)
            if old.get("outcome"):
                await _tell_result(migration, old, now)
                change.do("HDEL", key, old["code"])
                continue
            recording = _with_state(old)
            new, state = msgpack.encode(recording), recording["state"]["type"]
            change.do("HSET", key, recording["code"], new)
            if state in ("playing", "offered"):
                waiting = keys.site("waiting", recording["suits"], "programs" if recording["program"] else "people")
                change.do("ZADD", waiting, recording["since"] + (_WEEK_MS if state == "playing" else 0), new)
        await change.commit()

    # The lists are made anew, because they could name recordings that had expired.
    await migration.each("waiting:?:*", lambda key: migration.call("DEL", key))
    await migration.each("recordings:*", rewrite)


async def _tell_result(migration: Migration, old: dict[str, Any], now: int) -> None:
    """A result that its player had not seen becomes a notice. Its fields must be in the order of `Notice`."""
    code, player, outcome = old["code"], old["player"], dict(old["outcome"])
    opponent, text = outcome.pop("opponent"), "racedUnrated" if outcome["void"] else f"raced.{outcome['result']}"
    notice = {
        "kind": "result",
        "topic": f"recording:{code}",
        "path": f"r/{code}",
        "text": f"match.{text if outcome['result'] else 'unraced'}",
        "at": old["taken_at"] or old["since"],
        "until": now + _RESULT_KEPT_MS,
        "facts": {"code": code, "suits": old["suits"], **outcome},
    } | ({"player": opponent} if opponent else {})
    key, change = migration.keys.player(player, "notices"), migration.store.transaction(migration.keys.shard_of(player))
    change.expect(1, "EXISTS", migration.keys.player(player))
    change.do("HSETNX", key, notice["topic"], msgpack.encode({"notice": notice}))
    await change.do("PEXPIRE", key, _RESULT_KEPT_MS).run()


def _with_state(old: dict[str, Any]) -> dict[str, Any]:
    """Format 2 had an optional field for each thing that could have happened to a recording."""
    if "state" in old:
        return old
    if old["taken_by"]:
        state = {"type": "taken", "room": old["taken_by"], "at": old["taken_at"], "by": ""}
    elif old["void"]:
        state = {"type": "called_off", "void": old["void"]}
    else:
        state = {"type": "offered" if old["played"] else "playing"}
    return {name: old[name] for name in ("code", "player", "suits", "points", "program", "since")} | {"state": state}


async def keep_idle_ratings(migration: Migration) -> None:
    """Ending the removal of idle ratings"""
    await migration.each("ratings:?:played", lambda key: migration.call("DEL", key))
