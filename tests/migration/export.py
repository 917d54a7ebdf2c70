"""A store as lines of JSON, which any build of Redis can load. The first line has its moment and its names."""

import json
import shutil
from pathlib import Path

from tests.protocol import stage

STORES = Path(__file__).parent / "stores"


async def contents(client, prefix):
    """Each key without its prefix, as the command that writes it. Latin-1 carries any byte through JSON."""
    found = {}
    for key in sorted(await client.keys(f"{prefix}:*")):
        match await client.type(key):
            case b"string":
                command = [b"SET", await client.get(key)]
            case b"hash":
                command = [b"HSET", *(part for pair in sorted((await client.hgetall(key)).items()) for part in pair)]
            case b"list":
                command = [b"RPUSH", *await client.lrange(key, 0, -1)]
            case b"set":
                command = [b"SADD", *sorted(await client.smembers(key))]
            case b"zset":
                pairs = await client.zrange(key, 0, -1, withscores=True)
                command = [b"ZADD", *(part for member, score in pairs for part in (b"%.17g" % score, member))]
            case other:
                assert other == b"none", f"{key} is a {other}"
                continue
        found[key.decode().removeprefix(f"{prefix}:")] = [part.decode("latin-1") for part in command]
    return found


def copy_archive(store, folder):
    if (archive := STORES / store / "archive").exists():
        shutil.copytree(archive, folder, dirs_exist_ok=True)


async def load(client, prefix, store, receiver=None):
    """Also sets the store's clock to the export's moment. Returns the names.

    `receiver` is the HOST:PORT that stands in for the one at which the store's chat and pushes were received.
    """
    text = (STORES / store / "export.jsonl").read_text("utf-8")
    if receiver:
        stored = json.loads(text.partition("\n")[0])["names"]["receiver"]
        assert len(receiver) == len(stored), "MessagePack notes a text's length"
        text = text.replace(stored, receiver)
    head, *rows = map(json.loads, text.splitlines())
    async with client.pipeline(transaction=False) as writes:
        for row in rows:
            key, (command, *values) = f"{prefix}:{row['key']}", row["write"]
            writes.execute_command(command, key, *(value.encode("latin-1") for value in values))
            if row["expires_in"] is not None:
                writes.pexpire(key, row["expires_in"])
        await writes.execute()
    await stage.set_clock(client, prefix, head["now"])
    return head["names"]
