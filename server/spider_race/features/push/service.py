"""Pushes what waits for a device, as due work."""

import asyncio
import importlib
import logging
from functools import partial
from types import ModuleType

from msgspec.structs import replace

from ...live.hub import Hub
from ...race.notice import Notice
from ...rare_warning import RareWarning
from ...store import players
from ...store.transaction import Transaction
from ..notices import Notices, NoticeView
from ..sender import STALE_MS, Outcome, Sender, Target, allowed, listed_hosts
from . import rules, store
from .rules import Device

logger = logging.getLogger(__name__)


class Pusher:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._store, self._now = hub, hub.store, hub.clock.now
        self._notices, self._sender, self._warn = Notices(hub), Sender(hub), RareWarning(logger)
        self._listed = listed_hosts(hub.settings.outbound_hosts)
        self._sealing: ModuleType | None = None

    def target(self, endpoint: str) -> Target | None:
        return allowed(endpoint, rules.SERVICES, self._listed)

    async def key(self) -> int:
        """The site's. Ask for it before importing `sealing`, whose libraries would hold the event loop as they load."""
        self._sealing = self._sealing or await asyncio.to_thread(importlib.import_module, ".sealing", __package__)
        return await store.site_key(self._store, self._sealing.new_number)

    async def note(self, change: Transaction, player: str, notice: Notice) -> None:
        for name, device in store.devices_in(await players.read(self._store, player)).items():
            if notice.kind not in device.off:
                store.add_waiting(self._store, change, player, name, notice.topic, self._now())

    async def call_off(self, player: str) -> None:
        await store.call_off(self._store, player)

    async def run(self, entry: str) -> int | None:
        """`entry` is PLAYER:DEVICE."""
        player, _, name = entry.partition(":")
        await self._hub.tasks.give_way()
        if not (waiting := await store.waiting(self._store, player, name)):
            return None
        fields = await players.read(self._store, player)
        device = None if "banned" in fields else store.devices_in(fields).get(name)
        if not device or not (target := self.target(device.endpoint)):
            await store.end_waiting(self._store, player, name, list(waiting.items()))
            return None

        wanted, now = await self._worth_pushing(player, device, waiting), self._now()
        later = {each.topic: at for each in wanted if (at := rules.earliest(device, each.kind, now)) > now}
        if ready := [each for each in wanted if each.topic not in later]:
            if (outcome := await self._push(device, target, ready)) is None:
                return self._sender.when_less_crowded()
            next_try = None if outcome.gone else outcome.next_try(device.tries + 1, self._now())
            await store.revise(self._store, player, name, partial(_after, device, outcome, next_try, now))
            if next_try:
                return next_try
        await store.end_waiting(self._store, player, name, [each for each in waiting.items() if each[0] not in later])
        return min(later.values(), default=None)

    async def _worth_pushing(self, player: str, device: Device, waiting: dict[str, int]) -> list[NoticeView]:
        fresh = (topic for topic, made_at in waiting.items() if self._now() < made_at + STALE_MS)
        found = await asyncio.gather(*(self._notices.on_topic(player, topic) for topic in fresh))
        unread = (each for each in found if each and not each.read and each.kind not in device.off)
        loud = (each for each in unread if not each.facts.get("quiet"))
        return sorted(loud, key=lambda each: (rules.KINDS.index(each.kind), -each.at))

    async def _push(self, device: Device, target: Target, notices: list[NoticeView]) -> Outcome | None:
        words, key = await self._sender.words(device.language), await self.key()
        from . import message

        await self._hub.tasks.give_way()
        outcome = await self._sender.send(message.post(device, target, notices, words, key, self._now()))
        if outcome and outcome.failure and not outcome.gone:
            self._warn("The push service %s did not take a push: %s.", target.service, outcome.cause)
        return outcome


def _after(tried: Device, outcome: Outcome, next_try: int | None, now: int, device: Device) -> Device | None:
    """`device` is as it is stored now, which may be with a new address."""
    if outcome.gone:
        return None if device.endpoint == tried.endpoint else device
    pushed_at = device.pushed_at if outcome.failure else (*device.pushed_at, now)[-rules.MOST_A_DAY :]
    return replace(device, pushed_at=pushed_at, tries=tried.tries + 1 if next_try else 0, next_try=next_try or 0)
