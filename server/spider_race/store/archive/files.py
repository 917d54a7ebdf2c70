"""The archive's files: `ID/DAY/COD/CODE.DIGEST`, where DAY is the day on which the race expires.

A file is named by its content, is never changed, and goes only when its day is over. So a slow process, a Redis that
has gone back to a backup and a copy of the whole site can all share an archive, and none can spoil another's race.
"""

import asyncio
import gzip
import hashlib
import re
import secrets
import zlib
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import date, timedelta
from typing import Any, NamedTuple, TypeVar

from msgspec import DecodeError, Struct, msgpack

from ...game.refusal import Refusal
from .. import clock
from ..keys import SITE
from ..redis.client import Unavailable
from ..store import DAY_MS, Store
from .places import PATIENCE_SECONDS, Place, open_place

Result = TypeVar("Result")

_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_MARK = "README"
_MARK_TEXT = b"Spider Race keeps finished races here, by the day on which they expire. It needs this file too.\n"
DIGEST_LENGTH = 12
THREADS = 16
AT_ONCE = THREADS // 2  # for work in bulk, which leaves the other threads to readers
# Their own, so that an archive which hangs holds up nothing else. They start on demand.
_threads = ThreadPoolExecutor(THREADS, "archive")


class ArchiveDown(Unavailable):
    def __init__(self, cause: object) -> None:
        super().__init__(cause)
        self.message = "This race is in the site's archive, which cannot be read just now. Try again later."
        self.details = {"cause": "archive"}


class RaceLost(ArchiveDown):
    """The archive answers, and its other races can be read."""

    def __init__(self, code: str) -> None:
        super().__init__(f"the file of race {code} is missing or damaged")
        self.message = f"Race {code} is in the site's archive, where its file is missing or damaged."


class Filed(NamedTuple):
    code: str
    day: int  # since 1970, in UTC
    digest: str

    def folder(self, home: "Home") -> str:
        return f"{home.id}/{_day_name(self.day)}/{self.code[:3]}"

    def path(self, home: "Home") -> str:
        return f"{self.folder(home)}/{self.code}.{self.digest}"


class Race(Struct):
    """What a file holds, as MessagePack in gzip. The field names are a stored format."""

    record: bytes  # as in Redis
    logs: dict[str, bytes]  # a ghost's too


class Home(NamedTuple):
    place: Place
    id: str  # the folder of this store, so that sites can share an archive


class Archive:
    """The store says where its archive is, so a process needs no `url` to read it."""

    def __init__(self, store: Store, url: str | None = None) -> None:
        self._store, self._url, self._key = store, url, store.keys.site("archive")
        self._places: dict[str, Place] = {}
        self._unfinished: set[Future[Any]] = set()
        self._hangs = False

    async def in_thread(self, call: Callable[..., Result], *arguments: object) -> Result:
        """While the archive hangs, no call queues for a thread: due work that waits here would crowd out the races'."""
        if self._hangs and len(self._unfinished) >= THREADS:
            raise ArchiveDown("no answer came")
        self._unfinished.add(work := _threads.submit(call, *arguments))
        work.add_done_callback(self._unfinished.discard)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                result = await asyncio.wrap_future(work)
        except OSError as error:  # a timeout is one
            self._hangs |= isinstance(error, TimeoutError)
            raise ArchiveDown(error) from None
        except Refusal as refusal:
            raise ArchiveDown(refusal.message) from None
        self._hangs = False
        return result

    async def _place(self, url: str) -> Place:
        if url not in self._places:
            self._places[url] = await self.in_thread(open_place, url)
        return self._places[url]

    async def _home(self) -> Home | None:
        url, name = await self._store.redis.call("HMGET", self._key, "url", "id")
        return Home(await self._place(self._url or url.decode()), name.decode()) if name else None

    async def checked_home(self) -> Home | None:
        """The mark tells the archive from a disk that is not mounted, or another machine's folder of that name."""
        home = await self._home()
        if home and await self.in_thread(home.place.get, f"{home.id}/{_MARK}") is None:
            raise ArchiveDown(f"it lacks {home.id}/{_MARK}, so it is not the one that has this site's races")
        return home

    async def _found_home(self) -> None:
        assert self._url
        place, name = await self._place(self._url), secrets.token_hex(4)
        await self.in_thread(place.put, f"{name}/{_MARK}", _MARK_TEXT)
        change = self._store.transaction(SITE).expect(0, "EXISTS", self._key)
        if await change.do("HSET", self._key, "url", self._url, "id", name).run() is None:
            await self.in_thread(place.remove, f"{name}/{_MARK}")

    async def announce(self) -> None:
        """Sees that the archive answers. If it has been moved, tells the store where it now is."""
        assert self._url
        if await self.checked_home():
            await self._store.redis.call("HSET", self._key, "url", self._url)
        else:
            await self.in_thread((await self._place(self._url)).names, "")

    async def put(self, code: str, day: int, race: Race) -> Filed:
        while (home := await self.checked_home()) is None:
            await self._found_home()
        return await self.in_thread(_write, home, code, day, race)

    async def get(self, filed: Filed) -> Race | None:
        """None if its time is up."""
        if home := await self._home():
            if race := await self.in_thread(read, home.place, filed.path(home)):
                return race
            if filed.day < (await clock.read(self._store)).now // DAY_MS:
                return None
            await self.checked_home()
        raise RaceLost(filed.code)

    async def days(self, home: Home) -> list[str]:
        return list(filter(_DAY.fullmatch, await self.in_thread(home.place.names, home.id)))

    async def paths(self, home: Home, day: str) -> AsyncIterator[list[str]]:
        """Of that day's files, a folder at a time."""
        for letters in filter(str.isalnum, await self.in_thread(home.place.names, f"{home.id}/{day}")):
            folder = f"{home.id}/{day}/{letters}"
            yield [f"{folder}/{name}" for name in await self.in_thread(home.place.names, folder)]

    async def remove(self, home: Home, paths: Sequence[str]) -> None:
        for start in range(0, len(paths), AT_ONCE):
            await asyncio.gather(*(self.in_thread(home.place.remove, path) for path in paths[start : start + AT_ONCE]))

    async def remove_expired(self, today: int) -> bool:
        """Removes the days that are over, and says whether any others are left."""
        if (home := await self.checked_home()) is None:
            return False
        days = await self.days(home)
        over = [day for day in days if day < _day_name(today)]
        for day in over:
            async for paths in self.paths(home, day):
                await self.remove(home, paths)
        return days != over


async def has_archive(store: Store) -> bool:
    """Whether any race is in one, or may be moved to one."""
    return bool(await store.redis.call("EXISTS", store.keys.site("archive"), store.keys.site("archive", "moving")))


def _day_name(day: int) -> str:
    return (date(1970, 1, 1) + timedelta(day)).isoformat()


def _write(home: Home, code: str, day: int, race: Race) -> Filed:
    content = msgpack.encode(race)
    filed = Filed(code, day, hashlib.sha256(content).hexdigest()[:DIGEST_LENGTH])
    home.place.put(filed.path(home), gzip.compress(content, 6, mtime=0))
    return filed


def read(place: Place, path: str) -> Race | None:
    """None if the file is missing or damaged."""
    if (content := place.get(path)) is None:
        return None
    try:
        return msgpack.decode(gzip.decompress(content), type=Race)
    except (gzip.BadGzipFile, zlib.error, EOFError, DecodeError):
        return None
