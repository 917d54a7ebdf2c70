"""Turning pushes on and off. A device's address is a secret, which no answer gives back."""

import contextlib
from typing import Annotated, Any

from cachetools import TTLCache
from msgspec import Meta, Struct
from msgspec.structs import replace

from ...game.refusal import wrong
from ...live.hub import Hub
from ...net.call import Call
from ...net.endpoint import Bearer, Created
from ...net.session import Session
from ...own_site import languages, own_site
from ...race.notice import NoticeKind
from ...store import players
from ...store.redis.client import Unavailable
from ..rounds.rules import find_zone
from . import store
from .rules import Device
from .service import Pusher

_Short = Annotated[str, Meta(max_length=100)]
_DEVICE_KB = 1


class InView(Struct, tag="in_view"):
    """A page of the player's is in view, so the notices that they have now need no push."""


class _PushKeys(Struct):
    p256dh: _Short
    auth: _Short


class _Subscription(Struct):
    endpoint: str
    keys: _PushKeys
    timezone: _Short | None = None
    language: _Short | None = None
    off: frozenset[NoticeKind] | None = None  # left out, it stays as it is


class Pushing(Struct):
    on: bool
    off: list[NoticeKind]


class PushApi:
    def __init__(self, hub: Hub, pusher: Pusher) -> None:
        self._hub, self._pusher = hub, pusher
        self._about: TTLCache[str, str] = TTLCache(1, 60)  # not for ever, as a restore may bring another key

    async def about_site(self) -> dict[str, str]:
        """Pages ask it to learn whether the server is there, so it answers without Redis too."""
        if "push_key" not in self._about and self._hub.lease.joined.is_set():
            with contextlib.suppress(Unavailable):
                key = await self._pusher.key()
                from . import sealing

                self._about["push_key"] = sealing.public_text(key)
        return dict(self._about)

    async def subscribe(self, call: Call, player: Bearer, body: _Subscription) -> Created[Pushing]:
        """Has notices pushed to this device for as long as its token lasts, but for the kinds in `off`."""
        settings, endpoint = self._hub.settings, body.endpoint.strip()
        if self._pusher.target(endpoint) is None:
            raise wrong("endpoint", "is not at a known push service, over HTTPS, nor at a host that this site lists")
        await self._pusher.key()
        from . import sealing

        try:
            sealing.device_keys(body.keys.p256dh, body.keys.auth)
        except ValueError:
            raise wrong("keys", "must be a P-256 point and 16 bytes, in base64url") from None
        if (zone := find_zone(body.timezone or settings.timezone)) is None:
            raise wrong("timezone", "is not a time zone, such as Europe/Oslo")
        code = languages.clean_code(body.language or "") or ""
        language = next((it for it in (code, languages.base(code)) if it in own_site(settings).languages), None)
        fresh = Device(endpoint, body.keys.p256dh, body.keys.auth, call.own_base, zone.key, language)

        def make(before: Device | None) -> Device:
            if before is None:
                call.limits.stored.spend(call.address, _DEVICE_KB)
            kept = before or fresh
            return replace(fresh, off=kept.off if body.off is None else body.off, pushed_at=kept.pushed_at)

        return Pushing(True, sorted((await store.subscribe(self._hub.store, player.id, call.bearer or "", make)).off))

    async def unsubscribe(self, call: Call, player: Bearer) -> Pushing:
        """Ends the pushes to this device."""
        await store.unsubscribe(self._hub.store, player.id, call.bearer or "")
        return Pushing(False, [])

    async def in_view(self, session: Session, message: InView) -> None:
        await self._pusher.call_off(session.player.id)

    async def export(self, player: str, data: dict[str, Any]) -> None:
        data["pushes"] = [
            {
                "service": each.endpoint.split("/")[2],
                "timezone": each.timezone,
                "language": each.language,
                "off": sorted(each.off),
                "pushed_at": each.pushed_at,
            }
            for each in store.devices_in(await players.read(self._hub.store, player)).values()
        ]
