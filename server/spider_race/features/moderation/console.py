"""The routes of the console's queue, leaders, replays and refused words."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from ...game.refusal import Refusal
from ...live.operator import MOST_FOUND, clean_id
from ...net.call import Call, Offset
from ...net.endpoint import Answer
from ...net.messages import Text
from ...net.operators import AtConsole, Nothing, Reasoned
from ...race.links import code_in
from ...race.replay import Replay
from ..events import HostsWords
from ..replay import replay_file
from ..rounds import Entry, EntryView, Leaderboard, RoundName, Standing
from . import queue
from .inquiry import Inquiry
from .rules import evidence as facts
from .rules.evidence import Evidence, Sign
from .rules.word_lists import listed_words, split_words
from .service import LEADERS, Moderation
from .store import recent

_PAGE = 10


class WeighedResult(Struct):
    entry: EntryView
    standing: Standing
    evidence: Evidence | None  # None once the attempt's room has expired
    signs: list[Sign]
    secret: bool  # opening its replay is logged


class ReportView(Struct):
    by: str
    name: str
    at: int
    note: str


class CaseView(Struct):
    id: str
    player: str
    name: str
    opened_at: int
    round: str | None
    room: str | None
    rated: bool  # that race moved ratings, so it can be voided
    signs: tuple[Sign, ...]  # as they were when the win came in; none for a flagged one
    reports: list[ReportView]
    result: WeighedResult | None  # of a round
    event: HostsWords | None  # `player` is then its host, or empty
    club: HostsWords | None  # likewise, and `title` is its name


class Queue(Struct):
    total: int
    offset: int
    cases: list[CaseView]


class RecentRounds(Struct):
    rounds: list[str]


class Leaders(Struct):
    round: str
    total: int
    results: list[WeighedResult]


class RefusedWords(Struct):
    words: list[str]
    match: str | None = None  # the word that refuses `text`


class RefusedName(Struct):
    player: str
    name: str
    word: str


class RefusedNames(Struct):
    players: list[RefusedName]
    more: bool  # the search stopped before it had seen everyone


class QueueQuery(Struct):
    offset: Offset = 0
    limit: Annotated[int, Meta(ge=0, le=_PAGE)] = _PAGE


class WordsQuery(Struct):
    text: Text = ""


class WordsChange(Reasoned):
    add: Annotated[str, Meta(max_length=60_000)] = ""
    remove: Annotated[str, Meta(max_length=60_000)] = ""


class ConsoleApi:
    def __init__(self, moderation: Moderation) -> None:
        self._moderation, self._hub, self._store = moderation, moderation.hub, moderation.hub.store

    async def get_queue(self, operator: AtConsole, query: QueueQuery) -> Queue:
        """Reports, flagged wins and unusual leading wins, the most urgent first."""
        offset, inquiry = query.offset, Inquiry(self._hub)
        waiting = await queue.waiting(self._store, inquiry.names, await self._moderation.cases.all())
        views, name = [], inquiry.names.name
        for case, entry, race, words in waiting[offset : offset + query.limit]:
            reports = [ReportView(each.by, name(each.by), each.at, each.note) for each in case.reports]
            result = await self._result(inquiry, case.round, case.player, entry) if case.round and entry else None
            player = (words and words.host) or case.player
            await inquiry.names.learn([player])
            about = (case.id, player, name(player), case.opened_at, case.round, case.room)
            event, club = (words, None) if case.event else (None, words)
            views.append(CaseView(*about, bool(race and race.after), case.signs, reports, result, event, club))
        return Queue(len(waiting), offset, views)

    async def _result(self, inquiry: Inquiry, round_name: str, player: str, entry: Entry) -> WeighedResult:
        board, attempt = Leaderboard(self._store, round_name), await inquiry.room(entry.code)
        row, evidence = await board.ranking().row(player), await inquiry.evidence(attempt) if attempt else None
        await inquiry.names.learn([player])
        view = inquiry.names.view(row.place if row else None, player, entry, with_code=attempt is not None)
        secret = attempt is not None and not attempt.room.deal_is_public(self._hub.clock.now())
        return WeighedResult(view, board.standing(entry), evidence, facts.signs(evidence) if evidence else [], secret)

    async def dismiss(self, call: Call, operator: AtConsole, body: Reasoned) -> Nothing:
        """Takes a case out of the queue, and changes nothing else."""
        await self._moderation.dismiss(operator, call.path["case"], body.reason)
        return Nothing()

    async def get_result(self, call: Call, operator: AtConsole) -> WeighedResult:
        """One player's result in a round, with its evidence."""
        name, player = _round(call), clean_id(call.path["player"])
        if not (entry := await Leaderboard(self._store, name).entry(player)):
            raise Refusal("not_found", "That player has no entry in that round.")
        return await self._result(Inquiry(self._hub), name, player, entry)

    async def remove(self, call: Call, operator: AtConsole, body: Reasoned) -> Nothing:
        """Takes an entry off a round's leaderboard."""
        await self._moderation.rule(operator, _round(call), clean_id(call.path["player"]), "removed", body.reason)
        return Nothing()

    async def restore(self, call: Call, operator: AtConsole, body: Reasoned) -> Nothing:
        """Puts a flagged or removed entry on a round's leaderboard."""
        await self._moderation.rule(operator, _round(call), clean_id(call.path["player"]), "restored", body.reason)
        return Nothing()

    async def get_rounds(self, operator: AtConsole) -> RecentRounds:
        """The rounds whose leaders have changed of late, the latest first."""
        return RecentRounds(await recent.read(self._store, self._hub.clock.now()))

    async def get_leaders(self, call: Call, operator: AtConsole) -> Leaders:
        """A round's leading results and the best that are kept off, each with its evidence."""
        name, inquiry = _round(call), Inquiry(self._hub)
        standings: tuple[Standing, ...] = ("ranked", "flagged", "removed")
        pages = [await Leaderboard(self._store, name).ranking(each).page(0, LEADERS) for each in standings]
        results = [await self._result(inquiry, name, row.player, row.entry) for page in pages for row in page.rows]
        return Leaders(name, pages[0].total, results)

    async def open_replay(self, call: Call, operator: AtConsole) -> Annotated[bytes, Answer(shape=Replay)]:
        """The replay of a finished race. If its deal is still secret, that is logged."""
        room, logs = await self._hub.rooms.read(code_in(call.path["code"]))
        if room.phase != "finished":
            raise Refusal("not_public", "This race has not ended, so it has no replay yet.")
        if not room.deal_is_public(self._hub.clock.now()):
            await operator.record("replay", room.players[0].player, f"{room.code}, still secret", "")
        return await self._hub.compute.quick.run(replay_file, room, logs, await self._hub.rooms.names(room))

    async def get_words(self, operator: AtConsole, query: WordsQuery) -> RefusedWords:
        """The refused words, and which of them would refuse `text`."""
        words = self._moderation.words
        return RefusedWords(await words.read(), await words.match(query.text))

    async def get_refused_names(self, operator: AtConsole) -> RefusedNames:
        """Players who are not banned, and whose names the list would refuse today."""
        words = await self._moderation.words.current()
        found, more = await operator.search(lambda named: not named.banned and words.match(named.name))
        rows = [RefusedName(player, each.name, words.match(each.name) or "") for player, each in found.items()]
        return RefusedNames(sorted(rows, key=lambda row: (row.word, row.name))[:MOST_FOUND], more)

    async def change_words(self, operator: AtConsole, body: WordsChange) -> RefusedWords:
        """Adds and removes refused words, given one to a line."""
        await self._moderation.change_words(operator, split_words(body.add), listed_words(body.remove), body.reason)
        return RefusedWords(await self._moderation.words.read())


def _round(call: Call) -> str:
    try:
        name: str = msgspec.convert(call.path["round"], RoundName)
    except msgspec.ValidationError:
        raise Refusal("not_found", "A round is daily:DATE:SUITS or event:CODE:SEASON:NUMBER.") from None
    return name
