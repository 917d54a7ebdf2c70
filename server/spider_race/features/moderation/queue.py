"""Which of the stored cases still wait for the operator. A rename, a ban, a ruling or a void sees to a case."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

from ...live.slices import slices
from ...store.store import Store
from ..clubs import club_words
from ..events import HostsWords, hosts_words
from ..players import Raced, recent_races
from ..rounds import Entry, Leaderboard, Names
from .rules.cases import Case, name_digest


class Waiting(NamedTuple):
    case: Case
    entry: Entry | None  # of a case about a round
    race: Raced | None  # of a case about a room
    words: HostsWords | None  # of a case about an event or a club


def words_digest(event: HostsWords) -> str:
    return name_digest(event.title, event.note)


async def waiting(store: Store, names: Names, cases: Iterable[Case]) -> list[Waiting]:
    found: list[Waiting] = []
    for some in slices([case for case in cases if not case.closed], 50):
        await names.learn(player for case in some for player in (case.player, *(each.by for each in case.reports)))
        found += await asyncio.gather(*(_look_up(store, case) for case in some))
    return [each for each in found if _still_stands(each, names)]


async def _look_up(store: Store, case: Case) -> Waiting:
    entry = await Leaderboard(store, case.round).entry(case.player) if case.round else None
    races = await recent_races(store, case.player) if case.room else []
    event = await hosts_words(store, case.event) if case.event else None
    club = await club_words(store, case.club) if case.club else None
    return Waiting(case, entry, next((race for race in races if race.code == case.room), None), event or club)


def _still_stands(found: Waiting, names: Names) -> bool:
    case, entry, race, words = found
    reported = any(names.is_welcome(report.by) for report in case.reports)
    if case.event or case.club:
        return reported and words is not None and case.name_digest == words_digest(words)
    if not names.is_welcome(case.player) or not (reported or case.flagged or case.signs):
        return False
    if case.round:
        return entry is not None and (entry.verdict is None or (entry.verdict == "restored" and reported))
    if case.room:
        return race is None or race.void != "operator"
    return case.name_digest == name_digest(case.player, names.name(case.player))
