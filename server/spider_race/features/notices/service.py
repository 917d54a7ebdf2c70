"""Makes notices, withdraws them, and shows those that still hold. It keeps nothing, so any feature may have one."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from ...live.hub import Hub
from ...live.slices import slices
from ...race.notice import Facts, Notice
from ...store import names, players, processes
from ...store.transaction import retried
from . import rules
from . import store as lists
from .messages import NoticeView
from .rules import Kept, State

TOPIC = "notice"  # announces a notice's topic, and the players whose notice on it has changed
PLAYERS_AT_ONCE = 25  # a few milliseconds


class Notices:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._store, self._now = hub, hub.store, hub.clock.now

    async def tell(self, receivers: Sequence[str], notice: Notice) -> None:
        """Gives it to each for whom it holds, unless they have had it. Call it from due work, to outlive a crash."""
        for some in slices(receivers, PLAYERS_AT_ONCE):
            await self._hub.tasks.give_way()
            made = await asyncio.gather(*(self._add(player, notice) for player in some))
            if told := [player for player, is_new in zip(some, made, strict=True) if is_new]:
                await processes.announce(self._store, TOPIC, [notice.topic, told])

    @retried
    async def _add(self, player: str, notice: Notice) -> bool:
        held = await lists.read(self._store, player)
        if not rules.is_new(notice, held.values()) or await self._look_up(player, notice) is None:
            return False
        if not await players.is_welcome(self._store, player) or (now := self._now()) >= notice.until:
            return False
        change = lists.adding(self._store, player, held, notice, now)
        for hook in filter(None, (feature.on_notice for feature in self._hub.features)):
            await hook(change, player, notice)
        await change.commit()
        return True

    async def withdraw(self, player: str, topic: str) -> None:
        """Also takes it off the player's open pages at once."""
        await self.mark(player, "withdrawn", lambda kept: kept.notice.topic == topic)

    @retried
    async def mark(self, player: str, state: State, which: Callable[[Kept], bool]) -> None:
        if some := [kept for kept in await self._standing(player) if which(kept) and kept.state != state]:
            await lists.marking(self._store, player, some, state).commit()
            if state == "withdrawn":
                for kept in some:
                    await processes.announce(self._store, TOPIC, [kept.notice.topic, [player]])

    async def listing(self, player: str, topic: str = "") -> list[NoticeView]:
        """Those that still hold, newest first. With `topic`, only those on it, or on one that adds parts to it."""
        wanted = (kept for kept in await self._standing(player) if _is_within(kept.notice.topic, topic))
        return list(filter(None, await asyncio.gather(*(self._view(player, kept) for kept in wanted))))

    async def on_topic(self, player: str, topic: str) -> NoticeView | None:
        kept = next((kept for kept in await self._standing(player) if kept.notice.topic == topic), None)
        return await self._view(player, kept) if kept else None

    async def _standing(self, player: str) -> list[Kept]:
        return rules.standing((await lists.read(self._store, player)).values(), self._now())

    async def _view(self, player: str, kept: Kept) -> NoticeView | None:
        notice = kept.notice
        if (facts := await self._look_up(player, notice)) is None:
            return None
        if notice.player:
            name = (await names.shown(self._store, [notice.player]))[notice.player]
            facts = {"player": notice.player, "name": name} | facts
        path, read = str(facts.pop("path", notice.path)), kept.state == "read"
        text = str(facts.pop("text", notice.text))
        return NoticeView(kept.id, notice.kind, notice.topic, notice.at, notice.until, path, read, text, facts)

    async def _look_up(self, player: str, notice: Notice) -> Facts | None:
        """Its facts as they are now, or None if it does not hold."""
        subject = notice.topic.partition(":")[0]
        look_up = next((each.notices[subject] for each in self._hub.features if subject in each.notices), None)
        found = await look_up(player, notice) if look_up else {}
        return None if found is None else notice.facts | found

    async def forget(self, player: str) -> None:
        await lists.forget(self._store, player)

    async def export(self, player: str, data: dict[str, Any]) -> None:
        data["notices"] = await self.listing(player)


def _is_within(topic: str, wider: str) -> bool:
    return not wider or f"{topic}:".startswith(f"{wider}:")
