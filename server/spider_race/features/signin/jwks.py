"""The public keys at a JWKS address, followed as they rotate."""

import asyncio
import contextlib
import logging
import ssl
from typing import Any

import httpx2
import jwt
import msgspec
from msgspec import Struct

from ...game.refusal import Refusal
from ...store.store import DAY_MS

logger = logging.getLogger(__name__)

FRESH_MS = 300_000
USABLE_MS = DAY_MS  # While the address is down, nobody can withdraw a key. So the keys that we have run out.
PAUSE_MS = 10_000  # between fetches that tokens with unknown keys can cause, and after a failure
PATIENCE_SECONDS = 3.0


class _Published(Struct):
    keys: list[dict[str, Any]]


def client(trust: ssl.SSLContext) -> httpx2.AsyncClient:
    """It gives a name of its own, as Cloudflare refuses some libraries' names. The caller limits the time."""
    return httpx2.AsyncClient(verify=trust, timeout=None, headers={"user-agent": "spider-race"})


async def fetch(http: httpx2.AsyncClient, address: str) -> list[jwt.PyJWK]:
    """An empty set is an answer too: the site has withdrawn every key."""
    response = (await http.get(address, follow_redirects=True)).raise_for_status()
    keys = []
    for published in msgspec.json.decode(response.content, type=_Published).keys:
        with contextlib.suppress(jwt.PyJWTError):  # A key of a kind that we do not know spoils no other.
            keys.append(jwt.PyJWK(published))
    # A shared secret that anyone can fetch would let anyone sign.
    return [key for key in keys if key.key_type != "oct" and key.public_key_use in ("sig", None)]


def named(keys: list[jwt.PyJWK], key_id: str | None) -> jwt.PyJWK | None:
    if key_id is None and len(keys) == 1:
        return keys[0]
    return next((key for key in keys if key.key_id == key_id), None)


class KeySet:
    def __init__(self, address: str) -> None:
        self._address = address
        self._trust = httpx2.create_ssl_context()  # once, as reading the authorities would hold the event loop
        self._keys: list[jwt.PyJWK] = []
        self._fetching: asyncio.Task[None] | None = None
        self._stale_at = self._paused_until = self._usable_until = 0
        self._failed = False

    async def find(self, key_id: str | None, now: int) -> jwt.PyJWK | None:
        if now >= self._usable_until:
            self._keys = []
        stale, known = now >= self._stale_at, named(self._keys, key_id)
        if not self._fetching and (stale or (not known and now >= self._paused_until)):
            if not stale:
                self._paused_until = now + PAUSE_MS
            self._fetching = asyncio.create_task(self._fetch(now))
        # While the address fails, a key that we have serves without a wait.
        if self._fetching and (not known or (stale and not self._failed)):
            await asyncio.wait([self._fetching])
        found = named(self._keys, key_id)
        if not found and self._failed:
            raise Refusal("provider_down", "The JWT cannot be checked, as the address of the site's keys is down.")
        return found

    async def _fetch(self, now: int) -> None:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS), client(self._trust) as http:
                self._keys = await fetch(http, self._address)
            self._failed, self._stale_at, self._usable_until = False, now + FRESH_MS, now + USABLE_MS
        except (TimeoutError, httpx2.HTTPError, httpx2.InvalidURL, msgspec.DecodeError) as error:
            logger.warning("The address of --jwt-key gave no key set: %r", error)
            self._failed = True
            self._stale_at = self._paused_until = now + PAUSE_MS
        finally:
            self._fetching = None
