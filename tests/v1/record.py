"""`python -m tests.v1.record` records version 1. Nothing is written unless all of it also plays back."""

import argparse
import asyncio
import contextlib
import secrets
import sys
import tempfile
import time
from pathlib import Path

from redis.asyncio import Redis

from spider_race.settings import Settings
from spider_race.store.private import private_redis
from tests.support.server import Server
from tests.v1 import export, stage
from tests.v1.patterns import START, Mismatch
from tests.v1.player import Player, settings, steps
from tests.v1.recorder import Recorder
from tests.v1.surface import surface

HERE = stage.HERE


@contextlib.asynccontextmanager
async def _cast(role, url, text, stored=None, codec="json"):
    """A player or a recorder, at a new server on an empty store or an exported one."""
    prefix, began = secrets.token_hex(4), time.monotonic()
    async with Redis.from_url(url) as client:
        names = await (export.load(client, prefix, stored) if stored else stage.set_clock(client, prefix, START))
    server = await Server(Settings(port=0, pool_size=0, key_prefix=prefix, **settings(text)), url).start()
    try:
        yield role(server, codec, names, began)
    finally:
        server.drop_peers()
        await server.stop()


async def _conversation(url, path, stored=None):
    async with _cast(Recorder, url, text := path.read_text("utf-8"), stored) as recorder:
        text = await recorder.record(text, path.name)
    async with _cast(Player, url, text, stored, "msgpack") as player:
        await player.play(text, f"{path.name}, played back")
    print(f"Recorded {path.relative_to(HERE)}")
    return text


async def _store(url):
    async with _cast(Recorder, url, text := (HERE / "store/making.txt").read_text("utf-8")) as recorder:
        await recorder.record(text, "making.txt")
        server = recorder.server
        replay = (await server.get(f"/api/rooms/{recorder.names['finished']}/replay")).text
        files = {HERE / "replay.json": replay + "\n", HERE / "surface.txt": "\n".join(await surface(server)) + "\n"}
    del recorder.names["origin"]
    async with Redis.from_url(url) as client:
        stored = await export.dump(client, server.settings.key_prefix, server.hub.clock.now(), recorder.names)
    for path in sorted(HERE.glob("store/then_*.txt")):
        files[path] = await _conversation(url, path, stored)
    return files | {export.EXPORT: stored}


async def _record(url, only):
    paths = sorted(HERE.glob("conversations/*.txt"))
    files = {path: await _conversation(url, path) for path in paths if not only or path.stem in only}
    if not only or "store" in only:
        files |= await _store(url)
    if not only:
        _name_the_unspoken(files)
    return files


def _name_the_unspoken(files):
    lines = [line.split() for path, text in files.items() if path.suffix == ".txt" for _, line, _ in steps(text)]
    spoken = {f"{'send' if line[1] == '>' else 'get'} {line[2]}" for line in lines if line[1:2] in (["<"], [">"])}
    for line in files[HERE / "surface.txt"].splitlines():
        if line.startswith(("send ", "get ")) and "." not in line and line not in spoken:
            print(f"In no conversation: {line}")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.v1.record", description=__doc__)
    parser.add_argument("only", nargs="*", help="names of conversations, or `store`; by default, everything")
    parser.add_argument("--overwrite", action="store_true", help="replace the recordings, and so what was promised")
    chosen = parser.parse_args()
    if unknown := set(chosen.only) - {"store", *(path.stem for path in HERE.glob("conversations/*.txt"))}:
        parser.error(f"there is no conversation called {', '.join(sorted(unknown))}")
    if export.EXPORT.exists() and not chosen.overwrite:
        sys.exit("Version 1 is recorded already, and later releases must pass it as it is. --overwrite replaces it.")
    with tempfile.TemporaryDirectory() as folder, private_redis(Path(folder)) as url:
        try:
            files = asyncio.run(_record(url, chosen.only))
        except Mismatch as failure:
            sys.exit(f"Nothing was written. {failure}")
    for path, text in files.items():
        path.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
