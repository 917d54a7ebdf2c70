"""Delivers messages as due work, so that a receiver that is slow or down holds up nothing else."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from ...game.refusal import Refusal
from ...live.due import Handler
from ...live.hub import Hub
from ...net.addresses import Addresses
from ...own_site import own_site
from ...settings import Settings
from . import rules, store
from .rules import Notice
from .store import Delivery
from .wording import Wording

logger = logging.getLogger(__name__)

# Takes the due entry's name. Gives None if there is nothing to tell.
Composer = Callable[[str, Wording], Awaitable[Notice | None]]

SETTLING_MS = 2000  # the last results are due work too, and after an outage they are as late as this is
PATIENCE_SECONDS = 10


def _address(settings: Settings) -> str:
    return (settings.webhook_url or "").strip()


def _key(settings: Settings) -> bytes:
    """It is never quoted, as a refusal may be logged."""
    try:
        return rules.signing_key((settings.webhook_secret or "").strip() or _address(settings))
    except ValueError:
        raise Refusal("bad_setting", "--webhook-secret begins with whsec_, so the rest must be base64.") from None


class Webhook:
    def __init__(self, hub: Hub) -> None:
        from .receiver import Receiver  # a library that most servers do without

        self._hub, self._now, settings = hub, hub.clock.now, hub.settings
        self._receiver, self._key = Receiver(_address(settings)), _key(settings)
        self._words = Wording(own_site(settings))
        self._base = Addresses(settings, settings.port).invite_base

    @classmethod
    def handler(cls, hub: Hub, kind: str, compose: Composer) -> Handler:
        """`kind` is the message's `type`. Without an address, the entry is dropped."""
        return partial(cls(hub)._deliver, kind, compose) if _address(hub.settings) else _drop

    async def _deliver(self, kind: str, compose: Composer, name: str) -> int | None:
        message_id = f"{kind}:{name}".replace(".", "_").replace(":", "_")
        before = await store.read(self._hub.store, message_id)
        if before is None:
            before = Delivery(0, self._now() + SETTLING_MS)
            await store.write(self._hub.store, message_id, before)
        if before.next_at is None or self._now() < before.next_at:
            return before.next_at
        notice = await compose(name, self._words)
        if notice is None or self._now() > notice.ended_at + rules.STALE_MS:
            return None
        failure, retry_after = await self._post(kind, message_id, notice)
        next_at = rules.next_try(before.tries + 1, retry_after, self._now()) if failure else None
        await store.write(self._hub.store, message_id, Delivery(before.tries + 1, next_at))
        if failure:
            outlook = "It will be tried again" if next_at else "It is given up"
            logger.warning("The webhook did not take %s: %s. %s.", message_id, failure, outlook)
        return next_at

    async def _post(self, kind: str, message_id: str, notice: Notice) -> tuple[str | None, str]:
        players, link = self._words.count("daily.players", notice.players), self._base and self._base + notice.path
        content = rules.body(kind, notice, self._hub.settings.site_name, players, link)
        headers = rules.headers(self._key, message_id, self._now(), content)
        return await self._receiver.post(content, headers, PATIENCE_SECONDS)


async def _drop(name: str) -> None:
    pass
