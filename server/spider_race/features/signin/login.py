"""Signing in by OpenID Connect. The page goes to the provider and comes back by itself, so nothing here redirects."""

import contextlib
import hmac
import secrets
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

from msgspec import Meta, Struct

from ...game.refusal import Refusal
from ...live.hub import Hub
from ...live.wording import allowed
from ...net.call import Call
from ...net.cookies import require_own_page
from ...net.guest_names import guest_name
from ...net.limits import Quota
from ...net.messages import Text
from ...race import course
from ...race.names import clean_code
from ...race.room import Room
from ...settings import Settings
from ...store import devices, players
from ...store.redis.client import Unavailable
from ...store.store import DAY_MS
from . import store
from .rules import attempt_of

if TYPE_CHECKING:
    from .provider import Provider

_STEPS_PER_HOUR = 1200  # a sign-in is two, and a school is one address


class _Begin(Struct):
    ask_again: bool = False  # after a sign-out, the provider should not let the last person straight back in


class _Finish(Struct):
    secret: Text
    state: Text
    code: Annotated[str, Meta(min_length=1, max_length=8192)]
    language: Text | None = None
    room: Text | None = None  # the invite that the page goes back to


class SignInBegun(Struct):
    url: str
    state: str
    secret: str


class SignInDone(Struct):
    player: str
    token: str
    guest_waits: bool


def check_provider(settings: Settings) -> None:
    """Asks the provider nothing: the server starts whether that is up or not."""
    if not (settings.oidc_issuer or settings.oidc_client_id or settings.oidc_client_secret):
        return
    if not (settings.oidc_issuer and settings.oidc_client_id):
        raise Refusal("bad_setting", "OpenID Connect needs both --oidc-issuer and --oidc-client-id.")
    if not settings.oidc_issuer.strip().startswith(("https://", "http://")) or not _host(settings.oidc_issuer):
        raise Refusal("bad_setting", "--oidc-issuer takes an address like https://login.example.org/realms/club.")


def _host(address: str) -> str | None:
    try:
        return urlsplit(address.strip()).hostname
    except ValueError:
        return None


class Login:
    def __init__(self, hub: Hub) -> None:
        check_provider(hub.settings)
        self._provider: Provider | None = None
        if hub.settings.oidc_issuer:
            from . import provider  # libraries that most servers do without

            self._provider = provider.Provider(hub.settings)
        most = _STEPS_PER_HOUR if hub.settings.rate_limits == "on" else None
        self._steps = Quota(most, 3600, "This address has signed in too often. Wait a little.")

    def _admit(self, call: Call) -> "Provider":
        if self._provider is None:
            raise Refusal("not_found", "This site has no --oidc-issuer to sign in with.")
        require_own_page(call)
        self._steps.spend(call.address)
        return self._provider

    async def begin(self, call: Call, body: _Begin) -> SignInBegun:
        """Begins a sign-in by OpenID Connect. Only the site's own pages may ask."""
        provider = self._admit(call)
        attempt = attempt_of(secret := secrets.token_urlsafe(32))
        url = await provider.login_url(_return_address(call), attempt, body.ask_again)
        return SignInBegun(url, attempt.state, secret)

    async def finish(self, call: Call, body: _Finish) -> SignInDone:
        """Ends a sign-in with the provider's answer. Only the site's own pages may ask.

        A guest's token may come with it, as a bearer token: a new account then takes that player over.
        """
        hub, provider = call.hub, self._admit(call)
        attempt = attempt_of(body.secret)
        if not hmac.compare_digest(attempt.state.encode(), body.state.encode()):
            raise Refusal("sign_in_failed", "This sign-in was begun in another browser.")
        guest = await _guest(call)
        subject, name = await provider.identity(_return_address(call), attempt, body.code)
        name = await allowed(hub, name)

        now, account = hub.clock.now(), await store.account_id(hub.store, subject)
        player_id, is_new = await store.settle_account(hub.store, account, guest.get("id"))
        first_name = name or await guest_name(hub, body.language)
        player = await players.get_or_create(hub.store, player_id, first_name, now)
        fields = await players.read(hub.store, player_id)
        # A player whom the site's JWTs have named cannot choose, so their name goes on following the account.
        follows = is_new or fields.get("name_from_site") == "1"
        if follows and name and name != player.name and fields.get("name_locked") != "1":
            await hub.players.choose_name(player_id, name, at_once=True, by_site=True)
        token = await store.sign_in(hub.store, player_id, account, now + hub.settings.oidc_days * DAY_MS, now)
        if guest.get("id") == player_id or "account" in guest:
            await devices.end(hub.store, guest["id"], call.bearer or "")
        if guest and guest["id"] != player_id and body.room:
            await _free_seat(hub, body.room, guest["id"])
        waits = guest.get("id") != player_id and "raced" in guest and "account" not in guest
        return SignInDone(player_id, token, waits)


def _return_address(call: Call) -> str:
    return f"{call.own_base}signin"


async def _free_seat(hub: Hub, code: str, guest: str) -> None:
    """Opening an invite seats the guest, who would then keep the account's player out. A race is left to run."""

    def without_guest(room: Room, _: object, now: int) -> Room:
        return course.leave(room, guest, now) if room.phase == "lobby" and room.seat(guest) else room

    with contextlib.suppress(Refusal):  # the sign-in has worked, even if the room has gone
        await hub.rooms.change(clean_code(code), without_guest, fresh=True)


async def _guest(call: Call) -> dict[str, str]:
    """The hash and `id` of the player that the browser has been until now, if it has a usable one."""
    try:
        player = await call.player()
    except Unavailable:
        raise
    except Refusal:
        return {}
    return await players.read(call.hub.store, player.id) | {"id": player.id}
