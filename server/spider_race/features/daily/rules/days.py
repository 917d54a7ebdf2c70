"""The daily's calendar: when a day turns, and who has played how many days in a row."""

import re
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from msgspec import Struct

from ....game.refusal import Refusal
from ...rounds.rules import find_zone

_FIRST_DAY = date(2025, 1, 1)
_FURTHEST_END_MS = 3 * 86_400_000  # no change of time zone puts a day's end further off


class Day(Struct, frozen=True):
    date: str
    ends_at: int


class Streak(Struct, frozen=True):
    current: int = 0
    best: int = 0


def time_zone(name: str) -> ZoneInfo:
    if zone := find_zone(name):
        return zone
    raise Refusal("bad_setting", f"--timezone {name!r} is not a time zone. Give a name such as Europe/Oslo or UTC.")


def clean_date(text: str) -> str:
    text = text.strip()
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
            return date.fromisoformat(text).isoformat()
    except ValueError:
        pass
    raise Refusal("bad_message", f"{text[:40]!r} is not a date. Write it as YYYY-MM-DD.")


def shifted(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def _opened_by_wrong_clock(day: Day, now: int) -> bool:
    return day.ends_at - now > _FURTHEST_END_MS


def today(last: Day | None, zone: ZoneInfo, now: int) -> Day:
    """A day that has been opened keeps its end and never comes back, whatever becomes of the time zone."""
    if last and _opened_by_wrong_clock(last, now):
        last = None
    if last and now < last.ends_at:
        return last
    day = datetime.fromtimestamp(now // 1000, zone).date().isoformat()
    if last:
        day = max(day, shifted(last.date, 1))
    midnight = datetime.combine(date.fromisoformat(shifted(day, 1)), time(), zone)
    return Day(day, int(midnight.timestamp()) * 1000)


def date_at(last: Day, now: int) -> str:
    """Today's date for one who has no time zone: nobody may have opened the days since the last one."""
    since = (now - last.ends_at) // 86_400_000 + 1
    return shifted(last.date, since if _opened_by_wrong_clock(last, now) else max(0, since))


def around_hour(hour: int, zone: ZoneInfo, now: int) -> tuple[int, int]:
    """When the zone's clocks last struck that hour, and when they next will."""
    day = datetime.fromtimestamp(now // 1000, zone).date()
    near = [int(datetime.combine(day + timedelta(by), time(hour), zone).timestamp()) * 1000 for by in range(-2, 3)]
    return max(at for at in near if at <= now), min(at for at in near if at > now)


def of_month(month: str) -> list[str]:
    """Its dates."""
    if not re.fullmatch(r"2\d{3}-(0[1-9]|1[0-2])", month, re.ASCII):
        raise Refusal("bad_message", f"{month[:40]!r} is not a month. Write it as YYYY-MM.")
    return [day for by in range(31) if (day := shifted(f"{month}-01", by)).startswith(month)]


def number(day: str) -> int:
    """The day's bit in a player's calendar."""
    return max(0, (date.fromisoformat(day) - _FIRST_DAY).days)


def streak(calendar: bytes, day: str) -> Streak:
    """A streak lasts until a whole day has gone by unplayed, so today may still be open."""
    index = number(day)
    played = "".join(f"{byte:08b}" for byte in calendar).ljust(index + 1, "0")
    up_to_now = played[: index + 1].removesuffix("0")
    return Streak(len(up_to_now) - len(up_to_now.rstrip("1")), max(map(len, played.split("0"))))
