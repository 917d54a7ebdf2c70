"""Keeps the site's time running evenly when the clock of Redis's machine is set. Pure.

The site's time is Redis's time plus `Steering.held`, which all processes share. The site is in one of two states:

- `following`: nothing is added.
- `holding`: Redis's clock has stepped, and `held` cancels the step, so that no game gets longer or shorter. If the
  clock is put right, nobody has noticed. If the step lasts, the site jumps to Redis's time once nobody is racing.

A process notices a step because its own steady clock, which nobody can set, says what the time ought to be.
"""

import math
from typing import Literal, NamedTuple

from msgspec.structs import replace

from ..store.clock import Reading, Steering
from ..store.store import DAY_MS

DRIFT_MS = 100  # a difference up to this is no step
HOLD_MS = 15 * 60_000  # a step is held off for at least this long,
QUIET_MS = 60_000  # then until nobody has raced for this long,
LONGEST_HOLD_MS = DAY_MS  # but no longer than this
ROUND_TRIP_MS = 10_000  # the most by which a slow answer can have misled a process

# A leap is a jump of the site's time by over a day, as when the only server starts with its clock a year ahead.
Finding = Literal["on_time", "stepped", "leap_undone"]


class Expectation(NamedTuple):
    """What a process's steady clock says the site's time is, as a range, since Redis takes a while to answer."""

    earliest: float
    latest: float
    steering: Steering  # as it was when this process last looked


def steered(reading: Reading, expectation: Expectation | None, racing: bool) -> Steering:
    """The steering after this reading of Redis's clock. A process that has just started has no expectation."""
    before = reading.steering
    # When a test moves the clock on, that much time has passed, and it is no step.
    skipped = max(0, reading.moved - before.moved)
    after = replace(before, moved=reading.moved, jumped=before.jumped + skipped)
    earliest, latest = (bound + skipped for bound in _expected_range(before, expectation))
    expected = round(earliest)
    step = reading.now - expected

    match _finding(before, reading.now, earliest, latest):
        case "stepped":
            after = replace(after, held=after.held - step, held_since=expected, held_until=expected + HOLD_MS)
        case "leap_undone":
            after = replace(after, jumped=after.jumped + step, leap=(0, 0))
    if after.state == "holding" and not reading.before_release:
        after = _hold_or_follow(after, reading.redis_time + after.held, racing)

    now = reading.redis_time + after.held
    has_leapt = 0 < before.seen < now - DAY_MS
    return replace(after, seen=now, leap=(before.seen, now) if has_leapt else after.leap)


def _expected_range(steering: Steering, expectation: Expectation | None) -> tuple[float, float]:
    """Without an expectation, all that is known is that time does not run backwards."""
    if expectation is None:
        return steering.seen, math.inf
    jumped_since = steering.jumped - expectation.steering.jumped
    earliest, latest = expectation.earliest + jumped_since, expectation.latest + jumped_since
    if steering.held != expectation.steering.held:
        # Another process has measured the same step. Its measure stands, or the two would correct each other for ever.
        latest += ROUND_TRIP_MS
    if latest + DRIFT_MS < steering.seen:
        # Others have already seen a later time, so it is this process's machine that has stood still.
        return steering.seen, math.inf
    return max(earliest, steering.seen), latest


def _finding(steering: Steering, told: int, earliest: float, latest: float) -> Finding:
    is_new_store = not steering.seen
    if is_new_store or earliest - DRIFT_MS <= told <= latest + DRIFT_MS:
        return "on_time"
    leapt_from, leapt_to = steering.leap
    leapt_lately = earliest - leapt_to < DAY_MS
    is_back_from_leap = leapt_from - ROUND_TRIP_MS <= told < earliest - DAY_MS
    return "leap_undone" if leapt_lately and is_back_from_leap else "stepped"


def _hold_or_follow(steering: Steering, now: int, racing: bool) -> Steering:
    until = max(steering.held_until, now + QUIET_MS) if racing else steering.held_until
    until = min(until, steering.held_since + LONGEST_HOLD_MS)
    if now < until:
        return replace(steering, held_until=until)
    return replace(steering, held=0, held_since=0, held_until=0, jumped=steering.jumped - steering.held)
