"""Hands each result to the sender, signed."""

import contextlib
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from ...game.refusal import Refusal
from ...live.due import Handler
from ...live.hub import Hub
from ...net.addresses import Addresses
from ...settings import Settings
from ..sender import STALE_MS, Outcome, Post, Sender, Target, Wording
from . import message
from .message import Result

logger = logging.getLogger(__name__)

# Takes the due entry's name. Gives None if there is nothing to tell.
Composer = Callable[[str, Wording], Awaitable[Result | None]]


def _address(settings: Settings) -> str:
    return (settings.webhook_url or "").strip()


def _key(settings: Settings) -> bytes:
    """It is never quoted, as a refusal may be logged."""
    try:
        return message.signing_key((settings.webhook_secret or "").strip() or _address(settings))
    except ValueError:
        raise Refusal("bad_setting", "--webhook-secret begins with whsec_, so the rest must be base64.") from None


def _target(settings: Settings) -> Target:
    import httpx2  # a library that most servers do without

    with contextlib.suppress(httpx2.InvalidURL, ValueError):
        url = httpx2.URL(_address(settings))
        if url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16:
            return Target(str(url), "webhook")
    raise Refusal("bad_setting", "--webhook-url takes a whole address that begins with https:// or http://.")


class Webhook:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._sender, settings = hub, Sender(hub), hub.settings
        self._target, self._key = _target(settings), _key(settings)
        self._base = Addresses(settings, settings.port).invite_base

    @classmethod
    def handler(cls, hub: Hub, kind: str, compose: Composer) -> Handler:
        """`kind` is the message's `type`. Without an address, the entry is dropped."""
        return partial(cls(hub)._deliver, kind, compose) if _address(hub.settings) else _drop

    async def _deliver(self, kind: str, compose: Composer, name: str) -> int | None:
        message_id = f"{kind}:{name}".replace(".", "_").replace(":", "_")

        async def signed(words: Wording) -> Post | None:
            result, now = await compose(name, words), self._hub.clock.now()
            if result is None or now > result.ended_at + STALE_MS:
                return None
            content = message.body(kind, result, self._hub.settings.site_name, self._base and self._base + result.path)
            return Post(self._target, content, message.headers(self._key, message_id, now, content))

        async def tried(outcome: Outcome, next_at: int | None) -> None:
            if outcome.failure:
                outlook = "It will be tried again" if next_at else "It is given up"
                logger.warning("The webhook did not take %s: %s. %s.", message_id, outcome.cause, outlook)

        return await self._sender.deliver(message_id, signed, tried)


async def _drop(name: str) -> None:
    pass
