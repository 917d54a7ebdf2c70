"""Redis's time, and the record by which all processes steer the site's time past a step of it."""

from datetime import UTC, datetime
from typing import Literal, NamedTuple

from msgspec import Struct, msgpack

from .keys import SITE
from .redis.scripts import CLOCK
from .store import Store

# No clock that is right can read earlier. Move it on with each release.
RELEASED_AT = int(datetime(2026, 12, 29, tzinfo=UTC).timestamp() * 1000)


class Steering(Struct, frozen=True, omit_defaults=True):
    """The field names are a stored format. Instants are in the site's time."""

    held: int = 0  # what is added to Redis's time to cancel its steps
    held_since: int = 0
    held_until: int = 0  # when the steps are believed after all
    jumped: int = 0  # the sum of the jumps that the site's time has made on purpose
    moved: int = 0  # how much of a test's moving has been dealt with
    seen: int = 0  # the latest time that any process has read
    leap: tuple[int, int] = (0, 0)  # from when and to when the site's time last went on by days at once

    @property
    def state(self) -> Literal["following", "holding"]:
        return "holding" if self.held else "following"


class Reading(NamedTuple):
    redis_time: int  # with what a test has added
    moved: int
    steering: Steering
    stored: bytes | None

    @property
    def now(self) -> int:
        return self.redis_time + self.steering.held

    @property
    def before_release(self) -> bool:
        """Whether the machine's clock is surely wrong. A test may still move the site's time to any date."""
        return self.redis_time - self.moved < RELEASED_AT


async def read(store: Store) -> Reading:
    keys = [store.keys.site("clock", *part) for part in ((), ("misset",), ("steering",))]
    redis_time, moved, stored = await store.redis.run(CLOCK, keys)
    return Reading(redis_time, moved, msgpack.decode(stored, type=Steering) if stored else Steering(), stored)


async def steer(store: Store, before: Reading, steering: Steering) -> None:
    """A `Conflict` if another process has steered since. It has no expiry, which a step ahead would bring on."""
    key = store.keys.site("clock", "steering")
    change = store.transaction(SITE).expect(before.stored, "GET", key)
    await change.do("SET", key, msgpack.encode(steering)).commit()


async def misset(store: Store, ms: int) -> None:
    """For tests: as if the clock of Redis's machine had been set by that much, which nobody is told."""
    await store.redis.call("INCRBY", store.keys.site("clock", "misset"), ms)
