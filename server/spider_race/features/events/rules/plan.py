"""What a host asks for, and the calendar that follows from it."""

from datetime import datetime, timedelta
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from msgspec import UNSET, Meta, Struct
from msgspec.structs import asdict, replace

from ....game.refusal import wrong
from ....race.lobby import RuleChoices
from ....race.room import Record, Rules, default_rules
from ...rounds.rules import run_out_at

MOST_ROUNDS = 366
LONGEST_TITLE, LONGEST_NOTE = 80, 300

_DAY = 86_400
_FURTHEST_AHEAD_MS = 366 * _DAY * 1000
_JUST_NOW_MS = 300_000  # a device's clock may be this far behind

Start = Literal["own", "together"]
Instant = Annotated[int, Meta(ge=0, le=2**53)]


class EventRules(RuleChoices, frozen=True, forbid_unknown_fields=True):
    pass


class Wishes(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    rules: EventRules = EventRules()
    start: Start = "own"
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] = 1
    opens_at: Instant | None = None
    period: Annotated[int, Meta(ge=1, le=31 * _DAY)] = _DAY
    timezone: Annotated[str, Meta(max_length=64)] | None = None
    pause: Annotated[int, Meta(ge=1, le=7 * _DAY)] = 60
    best_of: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None = None
    cut: bool = False
    public: bool = False
    members: bool = False
    delay: Annotated[int, Meta(ge=0, le=600)] = 30
    weekdays: Annotated[frozenset[Annotated[int, Meta(ge=1, le=7)]], Meta(min_length=1)] | None = None
    programs: bool = True
    for_two: bool = False
    note: str = ""
    club: Annotated[str, Meta(max_length=64)] | None = None


class Plan(Record, frozen=True):
    """The settings, which every season of an event shares."""

    rules: Rules
    start: Start
    planned: int
    period: int
    timezone: str
    pause: int
    best_of: int | None
    cut: bool
    public: bool
    members: bool
    delay: int
    weekdays: frozenset[int] | None = None  # from 1 for Monday. A round stays open until the next of them.
    programs: bool = True
    for_two: bool = False  # only the host and one other can enter, and it ends when both have played
    club: str | None = None  # the code of the club whose members alone may see it

    @property
    def is_challenge(self) -> bool:
        """Whether this is one deal among people who were given its link."""
        return self.planned == 1 and not self.public

    @property
    def together(self) -> bool:
        return self.start == "together"

    def turns_at(self, opens_at: int, periods: int) -> int:
        """When so many `own` rounds have gone by. Whole days go by the local clock, and so keep their hour."""
        if self.period % _DAY or not periods:
            return opens_at + 1000 * self.period * periods
        seconds, ms = divmod(opens_at, 1000)
        local, days = datetime.fromtimestamp(seconds, ZoneInfo(self.timezone)), self.period // _DAY * periods
        if self.weekdays:
            this_week = sorted((day - local.isoweekday()) % 7 or 7 for day in self.weekdays)  # in days from now
            weeks, rest = divmod(periods - 1, len(this_week))
            days = 7 * weeks + this_week[rest]
        return int((local + timedelta(days=days)).timestamp()) * 1000 + ms

    def ends_by(self, opens_at: int, rounds: int) -> int:
        """When so many rounds are over, if each takes as long as it can."""
        if self.together:
            return opens_at + rounds * run_out_at(self.rules, 1000 * self.pause) - 1000 * self.pause
        return run_out_at(self.rules, self.turns_at(opens_at, rounds))

    @property
    def deals_an_hour(self) -> int:
        shortest = self.pause + self.rules.countdown if self.together else self.period
        return min(self.planned, 1 + 3600 // shortest)

    @property
    def season_kb(self) -> float:
        """About what a season stores for good, with nobody in it."""
        return 1 + 0.4 * self.planned

    @property
    def entrant_kb(self) -> float:
        """About what each entrant adds to that, before they have played."""
        return 0.3 + 0.004 * self.planned


def plan(wishes: Wishes, timezone: str) -> Plan:
    if wishes.cut and wishes.start != "together":
        raise wrong("cut", "is for tournaments, whose `start` is `together`")
    if wishes.weekdays and (wishes.start != "own" or wishes.period != _DAY):
        raise wrong("weekdays", "is for a league with a round a day, whose `period` is 86400")
    if wishes.for_two and (wishes.start != "own" or wishes.rounds > 1 or wishes.public):
        raise wrong("for_two", "is for a challenge: one round, whose `start` is `own`, and not `public`")
    if wishes.club and wishes.public:
        raise wrong("public", "is not for a club's event, which only the members see")
    if wishes.best_of and wishes.best_of > wishes.rounds:
        raise wrong("best_of", f"is {wishes.best_of}, but `rounds` is only {wishes.rounds}")
    given = {name: value for name, value in asdict(wishes.rules).items() if value is not UNSET}
    rules = replace(default_rules(given.get("suits", 1), 1), **given | {"grace": None})
    kept = {name: value for name, value in asdict(wishes).items() if name in Plan.__struct_fields__}
    kept.update(rules=rules, planned=wishes.rounds, timezone=timezone, club=wishes.club and wishes.club.strip().upper())
    return Plan(**kept)


def opening(plan: Plan, wished: int | None, now: int) -> int:
    """When the first round opens: as wished, or at that hour on the next of the league's weekdays."""
    at = _earliest(plan, wished, now)
    weekday = datetime.fromtimestamp(at // 1000, ZoneInfo(plan.timezone)).isoweekday()
    return plan.turns_at(at, 1) if plan.weekdays and weekday not in plan.weekdays else at


def _earliest(plan: Plan, wished: int | None, now: int) -> int:
    """An `own` round may have opened already, so that a league can turn at midnight and still begin today."""
    if wished is None:
        return now
    if wished > now + _FURTHEST_AHEAD_MS:
        raise wrong("opens_at", "is more than 366 days ahead")
    if wished >= now or (not plan.together and plan.turns_at(wished, 1) > now):
        return wished
    if wished < now - _JUST_NOW_MS:
        raise wrong("opens_at", "is in the past. It counts milliseconds since 1970")
    return now
