"""An archive as a test looks into it and breaks it, and races that have gone there."""

import asyncio
import contextlib
import gzip

from bench.storm.archives import files_in
from spider_race.store import due
from spider_race.store.archive.places import open_place
from spider_race.store.archive.queue import Queue
from tests.match.support import nothing_due
from tests.support.layouts import EASY_LINE
from tests.support.peer import race
from tests.support.waiting import until

HOUR, DAY = 3600, 86400


class Somewhere:
    def files(self):
        """The races' files by name, unpacked."""
        place = open_place(self.url)
        found = {name: place.get(path) for name, path in files_in(self.url).items()}
        return {name: gzip.decompress(content) for name, content in found.items() if content}

    def codes(self):
        return sorted({name.partition(".")[0] for name in self.files()})

    def holds(self, text):
        return any(text.encode() in content for content in self.files().values())


class InFolder(Somewhere):
    def __init__(self, path):
        self.path, self.url = path, path.as_uri()

    @contextlib.asynccontextmanager
    async def down(self):
        """As a disk that is not mounted: the folder is there, and empty."""
        away = self.path.rename(self.path.with_name("away"))
        self.path.mkdir()
        yield
        self.path.rmdir()
        away.rename(self.path)


class InBucket(Somewhere):
    def __init__(self, url, minio):
        self.url, self.minio = url, minio

    @contextlib.asynccontextmanager
    async def down(self):
        self.minio.kill()
        try:
            yield
        finally:
            await asyncio.to_thread(self.minio.start)


async def finished(winner, *others, **settings):
    code = await race(winner, *others, **settings)
    await winner.play(*EASY_LINE)
    for other in others:
        await other.play(*EASY_LINE[:5])
        await other.send("stop")
    for peer in (winner, *others):
        await peer.expect("room", code=code, phase="finished")
    return code


async def gone(server, *peers):
    """They close their connections, and their rooms have noted it."""
    for peer in peers:
        await peer.close()
    await until(lambda: not server.hub.rooms.mirrors)


async def archived(server, *codes, after=HOUR + 1):
    """Lets the time pass, and waits until all that is left of each in Redis is its stub."""
    await nothing_due(server, "settle")
    await server.advance(after)
    store, records, queue = server.hub.store, server.hub.rooms.records, Queue(server.hub.store)

    async def done():
        left, now = [await records.record(code, archived=False) for code in codes], server.now()
        if any(room and room.changed_at > now - 60_000 for room in left):
            await server.advance(60)  # a change came late, such as a racer's leaving
        elif await failing(server):
            await server.advance(60)  # Work that has failed waits for up to a minute.
        return not any(left) and not (await queue.backlog(now)).races

    await until(done)
    for code in codes:
        assert await server.keys(f"*:room:{code}*") == [store.keys.room(code).encode()]


async def failing(server):
    """The kinds of due work whose last try failed."""
    return {kind async for kind, _ in due.failing(server.hub.store)}


async def stuck(server, caplog, cause):
    """Lets the time pass until the log gives this as the reason why races are not moved."""

    async def told():
        await server.advance(5)
        return any("archive_move" in line and cause in line for line in caplog.messages)

    await until(told)


async def in_redis(server, code):
    return await server.hub.rooms.records.record(code, archived=False) is not None


async def got(server, path, **options):
    answer = await server.get(path, **options)
    assert answer.status_code == 200, (path, answer.text)
    return answer


async def names(server, code):
    return [game["name"] for game in (await got(server, f"/api/rooms/{code}/replay")).json()["players"]]
