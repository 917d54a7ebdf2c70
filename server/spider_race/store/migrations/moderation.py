"""Reports and the operators' log lose their players' names."""

import hashlib

from msgspec import msgpack

from .migration import Migration


async def drop_names(migration: Migration) -> None:
    """Taking the names out of the reports and the operators' log"""
    call, cases, log = migration.call, migration.keys.site("moderation", "cases"), migration.keys.site("admin", "log")
    for field, record in (await call("HGETALL", cases)).items():
        if name := (case := msgpack.decode(record)).pop("name", None):
            case["name_digest"] = hashlib.sha256(f"{case['player']}:{name}".encode()).hexdigest()[:8]
            await call("HSET", cases, field, msgpack.encode(case))
    for index, deed in enumerate(map(msgpack.decode, await call("LRANGE", log, 0, -1))):
        if deed["action"] == "rename" and deed.pop("detail", None):
            await call("LSET", log, index, msgpack.encode(deed))
