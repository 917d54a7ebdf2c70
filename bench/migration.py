"""Times the upgrade of a store that holds many copies of a race, and of its players, as a release wrote them.

python bench/migration.py tests/migration/stores/1-lived-in --races 10000 100000
"""

import argparse
import asyncio
import json
import random
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import redis

from spider_race.race.names import CODE_LENGTH, CODE_LETTERS
from spider_race.settings import Settings
from spider_race.store import migrations
from spider_race.store.keys import Keys
from spider_race.store.private import private_redis
from spider_race.store.store import Store

Row = dict[str, Any]

_RACES_OF_A_PAIR = 10


def copies(rows: list[Row], keys: Keys, owner: str, new_names: dict[str, str]) -> Iterator[Row]:
    """The keys of one room or player. The new names are as long as the old, so the records stay whole."""
    for row in rows:
        if row["key"].split(":")[2:3] == [owner]:
            text = json.dumps(row | {"key": keys.key(keys.shard_of(new_names[owner]), row["key"].partition(":")[2])})
            for old, new in new_names.items():
                text = text.replace(old, new)
            yield json.loads(text)


def store_of(export: Path, races: int, settings: Settings) -> Iterator[Row]:
    head, *rows = map(json.loads, export.read_text("utf-8").splitlines())
    code, chance = head["names"]["finished"], random.Random(1)
    about = next(row for row in rows if row["key"] == "{site}:store")
    keys = Keys(settings.key_prefix, int(about["write"][about["write"].index("shards") + 1]))
    pair = [row["key"].rpartition(":")[2] for row in rows if f":room:{code}:" in row["key"]]
    rows = [
        row
        for row in rows
        if row["key"].split(":")[1] in ("room", "player") and any(map(row["key"].count, [*pair, code]))
    ]
    yield about | {"key": keys.site("store")}
    new_names: dict[str, str] = {}
    for number in range(races):
        new_names[code] = "".join(chance.choices(CODE_LETTERS, k=CODE_LENGTH))
        if number % _RACES_OF_A_PAIR == 0:
            new_names |= {player: chance.randbytes(8).hex() for player in pair}
            for player in pair:
                yield from copies(rows, keys, player, new_names)
        yield from copies(rows, keys, code, new_names)


def fill(client: redis.Redis, rows: Iterator[Row]) -> None:
    writes: Any = client.pipeline(transaction=False)
    for row in rows:
        command, *values = row["write"]
        writes.execute_command(command, row["key"], *(value.encode("latin-1") for value in values))
        if row["expires_in"] is not None:
            writes.pexpire(row["key"], row["expires_in"])
        if len(writes) > 5000:
            writes.execute()
    writes.execute()


async def upgrade(url: str, settings: Settings) -> None:
    store = await Store.open(url, settings)
    await migrations.upgrade(store, url, settings)
    await store.redis.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path, help="a folder with the export.jsonl of a store that has no archive")
    parser.add_argument("--races", type=int, nargs="+", default=[10_000, 100_000])
    asked = parser.parse_args()
    for races in asked.races:
        with tempfile.TemporaryDirectory() as folder, private_redis(Path(folder)) as url:
            settings = Settings(data_dir=Path(folder))
            with redis.Redis.from_url(url) as client:
                fill(client, store_of(asked.store / "export.jsonl", races, settings))
                size, began, cpu = client.dbsize(), time.monotonic(), time.process_time()
            asyncio.run(upgrade(url, settings))
            took = f"{time.monotonic() - began:.1f} s, of which {time.process_time() - cpu:.1f} s of the server's CPU"
            print(f"{races:,} races, {size:,} keys: {took}")


if __name__ == "__main__":
    main()
