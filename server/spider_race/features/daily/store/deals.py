"""Which day it is, and each day's deals."""

from zoneinfo import ZoneInfo

from msgspec import msgpack

from ....store.keys import SITE
from ....store.store import Store
from ....store.transaction import Transaction, retried
from ..rules import days
from ..rules.challenge import Challenge
from ..rules.days import Day

DUE_AT_END = "daily.ended"


async def last_day(store: Store) -> Day | None:
    """The newest day that has been opened."""
    found = await store.redis.call("GET", store.keys.site("daily", "today"))
    return msgpack.decode(found, type=Day) if found else None


def while_newest(store: Store, last: Day | None) -> Transaction:
    """Writes that fail if another day has been opened."""
    key = store.keys.site("daily", "today")
    return store.transaction(SITE).expect(msgpack.encode(last) if last else None, "GET", key)


@retried
async def today(store: Store, zone: ZoneInfo, now: int) -> Day:
    """The first process to see a new day fixes its end for all."""
    key = store.keys.site("daily", "today")
    last = await last_day(store)
    day = days.today(last, zone, now)
    if day != last:
        await while_newest(store, last).do("SET", key, msgpack.encode(day)).commit()
    return day


async def read(store: Store, date: str, suits: int) -> Challenge | None:
    found = await store.redis.call("GET", store.keys.site("daily", date, suits))
    return msgpack.decode(found, type=Challenge) if found else None


async def add(store: Store, challenge: Challenge) -> bool:
    """False if the day has its deal already."""
    suits, number = challenge.rules.suits, days.number(challenge.date)
    key, dates = store.keys.site("daily", challenge.date, suits), store.keys.site("daily", "dates", suits)
    change = store.transaction(SITE).expect(0, "EXISTS", key)
    change.do("SET", key, msgpack.encode(challenge))
    change.due(DUE_AT_END, f"{challenge.date}:{suits}", challenge.public_at)
    return await change.do("ZADD", dates, number, challenge.date).run() is not None


async def dates(store: Store, suits: int, before: str, most: int) -> list[str]:
    """The days that have a deal, newest first."""
    key, top = store.keys.site("daily", "dates", suits), f"({days.number(before)}"
    found = await store.redis.call("ZRANGE", key, top, "-inf", "BYSCORE", "REV", "LIMIT", 0, most)
    return [date.decode() for date in found]
