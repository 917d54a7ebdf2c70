"""One season of an event, and its course through time. The field names are a stored format.

Each round goes through these stages, and `service/steward.py` moves it on:

- `open`: entrants can ask for their attempt.
- `closed`: nobody can ask any more, but an attempt that was asked for may still be about to begin.
- `sealed`: every attempt has been barred, stopped or left to run to its end.
- `over`: the last attempt is on the leaderboard. The points are final, and the deal is public.
"""

from bisect import bisect_left
from typing import Any, Literal

from msgspec.structs import replace

from ....game.refusal import Refusal, wrong
from ....race import lobby
from ....race.own_clock import MOST_CREDIT
from ....race.room import Owner, Player, Record, Room, RoomDeal
from ...rounds.rules import Round, Scores, run_out_at
from . import points
from .plan import Plan
from .table import MOST_ENTRANTS, Table

MOST_SEASONS = 100

# A deal is drawn this long before its round, so that no round waits for the solver.
_DRAWN_AHEAD_MS = 60_000
# A `together` round that opens later than this, after an outage, gets its whole time.
_ON_TIME_MS = 2000
# "All are done" says nothing until every process has had time to bring its entrants in.
_GATHERING_MS = 1500
# This is longer than any round, so that even the slowest challenge gets its whole time.
_KEPT_EMPTY_MS = 35 * 86_400_000
_LONGEST_ROUND_MS = 34 * 86_400_000

EventPhase = Literal["waiting", "running", "finished"]
Halt = Literal["host", "cancelled"]
Stage = Literal["open", "closed", "sealed", "over"]


class EventRound(Round, frozen=True):
    """Until it is over, `closes_at` and `public_at` are the latest that they can be, unless it is extended."""

    number: int
    opens_at: int
    closes_at: int
    starts_at: int | None = None  # of a `together` round
    stage: Stage = "open"
    extended_at: int = 0

    @property
    def over(self) -> bool:
        return self.stage == "over"


class Drawn(Record, frozen=True):
    deal: RoomDeal
    at: int


class Event(Record, frozen=True):
    code: str
    title: str
    host: str | None
    plan: Plan
    opens_at: int
    ends_by: int
    next_at: int | None
    season: int = 1
    rounds: tuple[EventRound, ...] = ()
    drawn: Drawn | None = None  # for the next round
    halted: Halt | None = None
    ended_at: int | None = None
    caster_key: str | None = None
    roster_length: int | None = None  # of a past season: whoever came later has no part in it
    dropped: tuple[int, ...] = ()  # of a finished season: the entrants' numbers that its table leaves out for good
    revision: int = 0  # how often the title or a time has changed, which a calendar file must say
    revised_at: int = 0
    note: str = ""
    turns_skipped: int = 0  # of the plan's, to make room for rounds that the host has extended

    @property
    def phase(self) -> EventPhase:
        return "finished" if self.ended_at is not None else "running" if self.rounds else "waiting"

    @property
    def ends_at(self) -> int:
        return self.ends_by if self.ended_at is None else self.ended_at

    @property
    def unscored(self) -> list[EventRound]:
        return [each for each in self.rounds if not each.over]

    @property
    def has_more(self) -> bool:
        """Whether another round may yet open."""
        return len(self.rounds) < self.plan.planned and not self.halted and self.ended_at is None

    def turn_after(self, number: int) -> int:
        """When an `own` round that has yet to open is to close."""
        return self.plan.turns_at(self.opens_at, number + self.turns_skipped)

    def open_round(self, now: int) -> EventRound | None:
        newest = self.rounds[-1] if self.rounds else None
        return newest if newest and newest.stage == "open" and now < newest.closes_at else None

    def admits(self, now: int) -> bool:
        if self.halted or self.phase == "finished":
            return False
        last_chance = 1 if self.plan.cut else self.plan.planned
        return len(self.rounds) < last_chance or (len(self.rounds) == last_chance and bool(self.open_round(now)))

    def has_room(self, newcomer: str, table: Table) -> bool:
        if not self.plan.for_two:
            return len(table.roster) < MOST_ENTRANTS
        return len({*table.roster, self.host, newcomer}) <= 2

    def with_round(self, number: int, **changes: Any) -> "Event":
        rounds = tuple(replace(each, **changes) if each.number == number else each for each in self.rounds)
        return replace(self, rounds=rounds)


def create(code: str, title: str, host: str | None, plan: Plan, opens_at: int, now: int) -> Event:
    return Event(code, title, host, plan, opens_at, plan.ends_by(opens_at, plan.planned), opens_at, revised_at=now)


def scheduled(event: Event, opens_at: int) -> Event:
    """Moves an event that has not begun."""
    return replace(event, opens_at=opens_at, next_at=opens_at, ends_by=event.plan.ends_by(opens_at, event.plan.planned))


def next_season(event: Event, opens_at: int, now: int) -> Event:
    if event.phase != "finished":
        raise Refusal("not_allowed", "The next season can begin once this one is over.")
    if event.season >= MOST_SEASONS:
        raise Refusal("not_allowed", f"An event has at most {MOST_SEASONS} seasons: make a new one.")
    fresh = create(event.code, event.title, event.host, event.plan, opens_at, now)
    return replace(fresh, season=event.season + 1, note=event.note)


def wants_deal(event: Event, now: int) -> bool:
    """An old draw is not used: the store may have gone back to a backup, and the deal have been played since."""
    fresh = event.drawn and now < event.drawn.at + 2 * _DRAWN_AHEAD_MS
    return event.next_at is not None and now >= event.next_at - _DRAWN_AHEAD_MS and not fresh


def advance(event: Event, now: int) -> Event:
    """Closes and opens what the clock calls for. Doing it twice changes nothing."""
    if event.rounds and now >= event.rounds[-1].closes_at:
        event = close(event, now)
    if event.drawn and event.next_at is not None and now >= event.next_at and not wants_deal(event, now):
        event = _open(event, event.drawn.deal, event.next_at, now)
        return advance(event, now)  # after an outage its time may be up already
    return event


def _open(event: Event, deal: RoomDeal, opens_at: int, now: int) -> Event:
    plan, number = event.plan, len(event.rounds) + 1
    if plan.together:
        opens_at = opens_at if now - opens_at <= _ON_TIME_MS else now
        closes_at, starts_at = run_out_at(plan.rules, opens_at), opens_at + 1000 * plan.rules.countdown
        opened = EventRound(deal, closes_at + MOST_CREDIT, number, opens_at, closes_at, starts_at)
        event = replace(event, next_at=None, ends_by=plan.ends_by(opens_at, plan.planned - number + 1))
    else:
        closes_at = event.turn_after(number)
        opened = EventRound(deal, run_out_at(plan.rules, closes_at), number, opens_at, closes_at)
        event = replace(event, next_at=closes_at if number < plan.planned else None)
    return replace(event, rounds=(*event.rounds, opened), drawn=None)


def close(event: Event, now: int) -> Event:
    """Closes the newest round. The next `own` round opens as it does."""
    if not event.rounds or event.rounds[-1].stage != "open":
        return event
    closes_at = min(now, event.rounds[-1].closes_at)
    event = event.with_round(len(event.rounds), stage="closed", closes_at=closes_at)
    return event if event.next_at is None else replace(event, next_at=closes_at)


def gathered_at(event: Event, now: int) -> int | None:
    """From when the open round closes if all are done. None if it is not such a round."""
    found = event.open_round(now)
    return None if found is None or found.starts_at is None else found.starts_at + _GATHERING_MS


def seal(event: Event, number: int) -> Event:
    return event.with_round(number, stage="sealed") if event.rounds[number - 1].stage == "closed" else event


def final(event: Event, table: Table, now: int) -> int | None:
    """The number of a knockout's last round, from when it is known to be that."""
    if not event.plan.cut or event.halted == "cancelled":
        return None
    if event.halted or event.phase == "finished":
        return len(event.rounds) or None
    number = len(event.rounds) - len(event.unscored) + 1
    two_left = table.still_in <= 2 and not event.admits(now)
    return number if two_left or number == event.plan.planned else None


def cut(event: Event, table: Table, scores: Scores, now: int) -> set[str] | None:
    """Who stays in a knockout after the round that has just been played. None if that round was the final."""
    staying = points.survivors(scores)
    return None if final(event, table, now) == len(event.rounds) or len(staying) < 2 else staying


def score(event: Event, number: int, now: int, *, decided: bool = False) -> Event:
    """The round is over, and its deal public. `decided` says that it was a knockout's final."""
    scored, plan = event.rounds[number - 1], event.plan
    deal = RoomDeal(scored.deal.seed)  # each attempt's room keeps the solver's line
    event = event.with_round(number, stage="over", public_at=min(scored.public_at, now), deal=deal)
    if plan.together and number < plan.planned and not decided and not event.halted:
        event = replace(event, next_at=scored.closes_at + 1000 * plan.pause)
    return _end_if_over(event, now)


def _end_if_over(event: Event, now: int) -> Event:
    over = event.next_at is None and not event.unscored
    return replace(event, ended_at=now) if over and event.ended_at is None else event


def start_now(event: Event, now: int) -> Event:
    if event.next_at is None or event.unscored:
        raise Refusal("not_allowed", "No round is waiting to open.")
    if event.rounds:
        return replace(event, next_at=min(event.next_at, now))
    return scheduled(event, min(event.opens_at, now))


def close_early(event: Event, number: int, now: int) -> Event:
    """It names the round, so that a host who asks twice does not close two."""
    if number > len(event.rounds):
        raise Refusal("not_allowed", f"Round {number} has not opened.")
    return close(event, now) if number == len(event.rounds) else event


def extend(event: Event, number: int, closes_at: int, now: int) -> Event:
    """The later rounds keep their hours, unless the next would be left with under half its time. Then all move on."""
    at, plan = event.open_round(now), event.plan
    if plan.together or at is None or at.number != number:
        raise Refusal("not_allowed", "Only the open round of a challenge or a league can be extended.")
    if not at.closes_at <= closes_at <= at.opens_at + _LONGEST_ROUND_MS:
        raise wrong("closes_at", "must be later than it was, and within 34 days of the round's opening")
    if closes_at > at.closes_at:
        public_at = run_out_at(plan.rules, closes_at)
        event = event.with_round(number, closes_at=closes_at, public_at=public_at, extended_at=now)
    if number == plan.planned:
        return replace(event, ends_by=event.rounds[-1].public_at)
    earliest = closes_at + 1000 * plan.period // 2
    skipped = bisect_left(
        range(_LONGEST_ROUND_MS // (1000 * plan.period) + 1),
        earliest,
        key=lambda more: event.turn_after(number + 1 + more),
    )
    event = replace(event, turns_skipped=event.turns_skipped + skipped)
    return replace(event, next_at=closes_at, ends_by=run_out_at(plan.rules, event.turn_after(plan.planned)))


def require_not_bound(event: Event, table: Table) -> None:
    """In a challenge for two, calling it off or removing the other would be a way out of a loss."""
    if event.plan.for_two and len(table.numbers) == 2:
        raise Refusal("not_allowed", "Both have entered this challenge, so it is played out. You can still end it.")


def halt(event: Event, how: Halt, now: int) -> Event:
    if event.phase == "finished" or event.halted == "cancelled":
        return event
    event = replace(close(event, now), halted=how, next_at=None, drawn=None)
    for unscored in event.unscored:  # cancelling also ends the attempts that sealing let run on
        event = event.with_round(unscored.number, stage="closed")
    return _end_if_over(event, now)


def revise(before: Event, after: Event, table: Table, now: int) -> Event:
    """Completes any change of a season: a calendar must learn of it, and a table that has just become final stays."""
    moved = any(old.closes_at != new.closes_at for old, new in zip(before.rounds, after.rounds, strict=False))
    if moved or _outline(before) != _outline(after):
        after = replace(after, revision=before.revision + 1, revised_at=now)
    if after.phase == "finished" and before.phase != "finished":
        after = replace(after, dropped=table.dropped())
    return after


def _outline(event: Event) -> object:
    return event.title, event.opens_at, event.ends_at, event.halted


def abandoned_at(event: Event, table: Table) -> int | None:
    """When the event is to be deleted, because nobody ever entered it or all its entrants have been deleted."""
    if table.numbers:
        return None
    return (event.ends_at if table.roster else min(event.opens_at, event.ends_at)) + _KEPT_EMPTY_MS


def next_due(event: Event, now: int) -> int | None:
    """When the clock alone will next call for something."""
    instants = [each.public_at if each.stage == "sealed" else each.closes_at for each in event.unscored]
    if event.next_at is not None:
        instants.append(event.next_at if event.drawn else event.next_at - _DRAWN_AHEAD_MS)
    if (gathered := gathered_at(event, now)) and gathered > now:
        instants.append(gathered)
    return min(instants, default=None)


def attempt(event: Event, at: EventRound, code: str, player: Player, now: int) -> Room:
    """A lobby, or in a `together` round a room on the common clock."""
    room = at.attempt(code, "event", event.plan.rules, player, at.closes_at, now)
    room = replace(room, owner=Owner(event.code, event.season, at.number, event.plan.together, event.ends_by))
    return lobby.ready(room, player.id, True, at.opens_at) if event.plan.together else room


def was_played(room: Room, at: EventRound) -> bool:
    """Whether a finished attempt counts. One who was taken to a `together` round may have gone before its start."""
    return at.starts_at is None or (room.players[0].arrived and at.closes_at > at.starts_at)
