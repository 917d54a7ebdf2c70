"""When a device may be pushed to. The field names are a stored format."""

import zlib
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from ...race.notice import NoticeKind
from ...race.room import Record

SERVICES = (
    "fcm.googleapis.com",
    "android.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "*.notify.windows.com",
    "*.push.apple.com",
)

MOST_A_DAY = 6
GATHERING_MS = 3000  # for a page in view to call a push off, and for notices with one cause to share a push
# The most urgent first. It gives a shared push its title and its page.
KINDS: tuple[NoticeKind, ...] = ("starting", "invitation", "closing", "round", "daily", "result")

_DAY_MS = 86_400_000
_MORNING, _NIGHT = time(8), time(22)
_MORNING_SPREAD_MS = 600_000  # or a whole country's pushes would be due in one instant


class Device(Record, frozen=True):
    endpoint: str
    p256dh: str
    auth: str
    base: str  # where the site's pages begin, for this device
    timezone: str
    language: str | None
    off: frozenset[NoticeKind] = frozenset()
    pushed_at: tuple[int, ...] = ()  # the last `MOST_A_DAY`
    tries: int = 0  # that have failed in a row
    next_try: int = 0


def _next(hour: time, device: Device, now: int) -> int:
    local = datetime.fromtimestamp(now // 1000, ZoneInfo(device.timezone))
    day = local.date() + timedelta(days=local.time() >= hour)
    return int(datetime.combine(day, hour, local.tzinfo).timestamp()) * 1000


def earliest(device: Device, kind: NoticeKind, now: int) -> int:
    """When a notice of this kind may be pushed: `now`, or later."""
    at = max(now, device.next_try, device.pushed_at[0] + _DAY_MS if len(device.pushed_at) >= MOST_A_DAY else 0)
    morning = _next(_MORNING, device, at)
    if kind == "starting" or _next(_NIGHT, device, at) < morning:
        return at
    return morning + zlib.crc32(device.endpoint.encode()) % _MORNING_SPREAD_MS


def seconds_to_live(device: Device, kind: NoticeKind, until: int, now: int) -> int:
    """How long the service may keep a push for a device that is off: not past its use, and not into the night."""
    latest = now + _DAY_MS if kind == "starting" else _next(_NIGHT, device, now)
    return max(0, min(until, latest) - now) // 1000
