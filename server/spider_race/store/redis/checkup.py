"""What a Redis must be to hold a store, and what it had better be."""

from collections.abc import Mapping
from typing import Any, Literal

from redis.exceptions import BusyLoadingError, ResponseError

from ...game.refusal import Refusal
from .client import RedisClient, Unavailable
from .url import Node

OLDEST_REDIS = 7  # the first with sharded channels
NEARLY_FULL = 0.9

Risk = Literal["evicts", "forgets", "full", "no_append_file", "unknown_settings"]
LOSES_DATA: tuple[Risk, ...] = ("evicts", "forgets")  # a server starts on these only with --accept-data-loss

_DURABLE = {"appendonly": "yes", "appendfsync": "always", "no-appendfsync-on-rewrite": "no"}


def require_loaded(node: Node, info: Mapping[str, object]) -> None:
    """A node answers INFO while it loads, and reports its append-only file as switched off until it has read it."""
    if info.get("loading"):
        error = BusyLoadingError(f"{node} is loading its data")
        raise Unavailable(error) from error


async def check(redis: RedisClient) -> dict[Risk, str]:
    """Raises for what cannot work, and warns of each way in which an answered move could be lost, or play held up."""
    warnings: dict[Risk, str] = {}
    for node, info in (await redis.call_each("INFO")).items():
        version = str(info.get("redis_version", OLDEST_REDIS))
        if int(version.partition(".")[0]) < OLDEST_REDIS:
            raise Refusal(
                "no_redis", f"Redis at {node} is version {version}. Spider Race needs Redis {OLDEST_REDIS} or Valkey."
            )
        require_loaded(node, info)
        if info.get("role", "master") != "master":
            raise Unavailable(f"{node} is a read-only replica")
        if info.get("maxmemory") and (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
            warnings["evicts"] = (
                f"Redis at {node} has maxmemory-policy {policy}, so when it is full it deletes races and players. "
                "Set `maxmemory-policy noeviction`."
            )
        if info.get("maxmemory") and info["used_memory"] > NEARLY_FULL * info["maxmemory"]:
            warnings["full"] = (
                f"Redis at {node} has used {info['used_memory'] >> 20} MB of its {info['maxmemory'] >> 20}, so new "
                "rooms are refused. Raise its maxmemory, which for the private Redis is --redis-memory-mb."
            )
        warnings |= await _durability(redis, node, info)
    return warnings


async def _durability(redis: RedisClient, node: Node, info: Mapping[str, Any]) -> dict[Risk, str]:
    found = await _settings(redis, node)
    if info.get("aof_enabled") == 0:  # INFO tells this much even where CONFIG is not allowed
        found = {"appendfsync": "unknown", **found, "appendonly": "no"}
    lines = " and ".join(f"`{name} {safe}`" for name, safe in _DURABLE.items() if found.get(name, safe) != safe)
    # Redis keeps its backlog for an hour after a replica has gone, so a server can still start during a failover.
    replicated = info.get("connected_slaves") or info.get("repl_backlog_active")
    if lines and not replicated:
        return {"forgets": f"Redis at {node} has no replica, and loses answered moves when it restarts. Set {lines}."}
    if info.get("aof_enabled") == 0:
        return {
            "no_append_file": f"Redis at {node} has no append-only file. If it restarts before a replica has taken "
            f"over, the replicas lose their data too. Set {lines}."
        }
    if not {"maxmemory_policy", "aof_enabled"} <= info.keys() or not (found or replicated):
        return {
            "unknown_settings": f"The settings of Redis at {node} cannot be read. Make sure that it has "
            "`maxmemory-policy noeviction`, and either a replica or `appendonly yes` and `appendfsync always`."
        }
    return {}


async def _settings(redis: RedisClient, node: Node) -> dict[str, str]:
    """Empty where CONFIG is not allowed, as on many hosted services."""
    try:
        return dict(await redis.call_on(node, "CONFIG GET", *_DURABLE))
    except Unavailable as failure:
        if isinstance(failure.__cause__, ResponseError):
            return {}
        raise
