"""Marks attempts as they begin, weighs the leading wins as they end, and carries out what the operator decides."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from ...game.refusal import Refusal
from ...live.hub import Hub
from ...live.mirror import Visitor
from ...live.operator import Operator
from ...live.tasks import persist
from ...net.session import Session
from ...store import players
from ...store.rooms import Snapshot
from ..rounds import Leaderboard, Names, Ruling, round_in_words, round_of, rule_on_entry
from ..rounds.rules import entry
from . import queue
from .inquiry import Inquiry
from .rules import evidence
from .rules.cases import Case, name_digest, without_network, without_reporter
from .store import recent
from .store.cases import Cases
from .store.marks import Kind, Marks
from .store.words import Words, changed

LEADERS = 10

_WORDS_LOGGED = 20
_CROWD_SECONDS = (2, 10)  # a tournament's entrants all come at once, and their boards go first


class Moderation:
    def __init__(self, hub: Hub) -> None:
        self.hub, self._store, self._now = hub, hub.store, hub.clock.now
        self.cases, self.words, self._marks = Cases(hub.store, self._now), Words(hub.store), Marks(hub.store)

    def mark(self, visitor: Visitor) -> None:
        """A connection has entered a room. It does not wait for this."""
        room = visitor.visit.mirror.room if visitor.visit and visitor.visit.epoch else None
        if isinstance(visitor, Session) and room and room.phase != "finished" and (name := round_of(room)):
            origins: dict[Kind, str] = {"network": visitor.address}
            if visitor.browser:
                origins["browser"] = visitor.browser
            add = partial(self._mark, name, room.code, visitor.player.id, origins, self._now())
            together = room.owner and room.owner.together
            self.hub.tasks.spawn(_after(random.uniform(*_CROWD_SECONDS) if together else 0, add))

    async def _mark(self, round_name: str, code: str, player: str, origins: dict[Kind, str], now: int) -> None:
        for mark, count in (await self._marks.add(round_name, code, player, origins, now)).items():
            if mark.startswith("network") and count == evidence.A_CLASS:
                await self._clear_class(round_name, {each.code for each in await self._marks.sharers(mark)})

    async def _clear_class(self, round_name: str, codes: set[str | None]) -> None:
        """Pupils who play one after another look like a household at first."""
        for case in await self.cases.all():
            if case.round == round_name and "network" in case.signs:
                result = await Leaderboard(self._store, round_name).entry(case.player)
                if result and result.code in codes:
                    await self.cases.amend(case.id, lambda kept: kept and without_network(kept))

    async def weigh(self, finished: Snapshot) -> None:
        """Queues a flagged win, and a leading one that is unusual in more than one way."""
        if (name := round_of(finished.room)) is None or (earned := entry(*finished)).bot:
            return
        case = Case(finished.room.players[0].player, self._now(), round=name, flagged=earned.too_fast)
        if not case.flagged and await Leaderboard(self._store, name).ahead_of(earned) >= LEADERS:
            return
        await recent.note(self._store, name, self._now())
        if not case.flagged and earned.status == "won":
            case = replace(case, signs=tuple(evidence.signs(await Inquiry(self.hub).evidence(finished))))
        if case.flagged or evidence.weight(case.signs):
            await self.open(case)

    async def waiting(self) -> list[Case]:
        return [each.case for each in await queue.waiting(self._store, Names(self._store), await self.cases.all())]

    async def open(self, case: Case) -> bool:
        """False if the queue is full. A deletion changes the player first, so it sees the case or this sees it."""
        added = await self.cases.add(case, self.waiting)
        people = {case.player, *(report.by for report in case.reports)} - {""}
        for gone in people - (await players.names(self._store, people)).keys():
            await self.forget(gone)
        return added

    async def dismiss(self, operator: Operator, name: str, reason: str) -> None:
        if not (case := next((case for case in await self.cases.all() if case.id == name and not case.closed), None)):
            raise Refusal("not_found", "That is no longer in the queue.")
        about = round_in_words(case.round) if case.round else case.room or case.event or case.club or "name"
        await operator.record("dismiss", case.player, about, reason)
        await self._close(name)

    async def _close(self, name: str) -> None:
        await self.cases.amend(name, lambda case: case and replace(case, closed=True))

    async def rule(self, operator: Operator, round_name: str, player: str, ruling: Ruling, reason: str) -> None:
        """Takes one entry off a round's leaderboard, or puts it on."""
        await rule_on_entry(operator, round_name, player, ruling, reason)
        await self._close(Case(player, 0, round=round_name).id)

    async def change_words(self, operator: Operator, add: list[str], remove: list[str], reason: str) -> None:
        before = await self.words.read()
        after = changed(before, add, remove)  # It may refuse, and only what does change is recorded.
        for action, words in (("refuse", sorted({*after} - {*before})), ("allow", sorted({*before} - {*after}))):
            if words:
                more = f" and {len(words) - _WORDS_LOGGED} more" * (len(words) > _WORDS_LOGGED)
                await operator.record(action, "", ", ".join(words[:_WORDS_LOGGED]) + more, reason)
        await self.words.change(add, remove)

    async def forget(self, player: str) -> None:
        inquiry = Inquiry(self.hub)
        for code in await self._marks.attempts_of(player):
            attempt = await self.hub.rooms.records.read(code, archived=False)
            await self._marks.disown(code, await inquiry.turned(attempt) if attempt else 0)
        await self._marks.forget(player)
        await self.cases.sweep()
        for case in await self.cases.all():
            if case.player == player:
                await self.cases.amend(case.id, lambda _: None)
            elif any(report.by == player for report in case.reports):
                await self.cases.amend(case.id, lambda kept: kept and without_reporter(kept, player))

    async def export(self, player: str, data: dict[str, Any]) -> None:
        """Who has reported the player, and in what words, is the reporters' own."""
        sent, about = [], []
        for case in await self.cases.all():
            if player != case.player and all(each.by != player for each in case.reports):
                continue
            subject = {
                "player": case.player,
                "name": await self._reported_name(case),
                "round": case.round,
                "room": case.room,
            }
            sent += [subject | {"at": each.at, "note": each.note} for each in case.reports if each.by == player]
            if case.player == player:
                closed = not await queue.waiting(self._store, Names(self._store), [case])
                state = {"flagged": case.flagged, "signs": case.signs, "closed": closed}
                about.append(subject | state | {"reports": len(case.reports), "kept_until": case.kept_until})
        marks = {code: sorted(await self._marks.of_attempt(code)) for code in await self._marks.attempts_of(player)}
        data["moderation"] = {"reports": sent, "cases": about, "marks": marks}

    async def _reported_name(self, case: Case) -> str | None:
        """None once the player has another."""
        named = await players.named(self._store, case.player) if case.name_digest else None
        return named.name if named and name_digest(case.player, named.name) == case.name_digest else None


async def _after(seconds: float, write: Callable[[], Awaitable[None]]) -> None:
    await asyncio.sleep(seconds)
    await persist(write)
