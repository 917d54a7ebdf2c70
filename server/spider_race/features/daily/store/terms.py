"""The operator's terms, each by the date from which it holds. Those of a day that has been opened never change."""

from zoneinfo import ZoneInfo

from msgspec import msgpack

from ....store.store import Store
from ....store.transaction import retried
from ..rules import days
from ..rules.terms import DailyTerms
from . import deals


def _key(store: Store) -> str:
    return store.keys.site("daily", "terms")


async def on(store: Store, date: str) -> DailyTerms:
    found = await store.redis.call("ZRANGE", _key(store), days.number(date), "-inf", "BYSCORE", "REV", "LIMIT", 0, 1)
    return msgpack.decode(found[0], type=tuple[str, DailyTerms])[1] if found else DailyTerms()


def next_date(last: days.Day | None, now: int) -> str:
    """A command has no time zone, so it counts from the newest day that a server has opened."""
    return days.shifted(days.date_at(last or days.today(None, ZoneInfo("UTC"), now), now), 1)


@retried
async def choose(store: Store, terms: DailyTerms, now: int) -> str:
    """Returns the first date that has them. If that day is opened meanwhile, it is the one after."""
    last, key = await deals.last_day(store), _key(store)
    date = next_date(last, now)
    change = deals.while_newest(store, last).do("ZREMRANGEBYSCORE", key, days.number(date), "+inf")
    await change.do("ZADD", key, days.number(date), msgpack.encode((date, terms))).commit()
    return date
