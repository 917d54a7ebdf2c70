"""Looking through a store, whether it is on one Redis or on a cluster."""

import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs/reference/keys.md"
PARTS = {
    "N": r"\d+",
    "SUITS": "[124]",
    "SEASON": r"\d+",
    "ROUND": r"\d+",
    "MONTH": r"[\d-]{7}",
    "DATE": r"[\d-]{10}",
    "CODE": "[A-Z0-9]{8}",
}


async def keys_like(store, pattern="*"):
    found = await store.redis.call_each("KEYS", f"{store.keys.prefix}:{pattern}")
    return [key for of_node in found.values() for key in of_node]


async def contents(store, pattern):
    reads = {b"hash": ("HGETALL",), b"string": ("GET",), b"set": ("SMEMBERS",)}
    reads |= {b"list": ("LRANGE", 0, -1), b"zset": ("ZRANGE", 0, -1), b"none": ("EXISTS",)}
    found = []
    for key in await keys_like(store, pattern):
        command, *rest = reads[await store.redis.call("TYPE", key)]
        found.append((key, await store.redis.call(command, key, *rest)))
    return repr(found)


async def unlisted_keys(store):
    """Those that match no row of the manual's list. There, a word in capitals stands for one part of a name."""
    names = re.findall(r"`(\{.*?)`", " ".join(re.findall(r"^\| (.*?) \|", PAGE.read_text(), re.MULTILINE)))
    listed = "|".join(re.sub("[A-Z]+", lambda part: PARTS.get(part[0], "[^:]+"), re.escape(name)) for name in names)
    keys = [key.decode().removeprefix(f"{store.keys.prefix}:") for key in await keys_like(store)]
    assert keys
    return [key for key in keys if not re.fullmatch(listed, key)]
