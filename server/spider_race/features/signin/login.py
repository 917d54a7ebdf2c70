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
from ...net.limits import hourly
from ...net.messages import Text
from ...race import course
from ...race.names import clean_code
from ...race.room import Room
from ...settings import Settings
from ...store import devices, players
from ...store.redis.client import Unavailable
from ...store.store import DAY_MS
from . import store
from .rules import Identity, attempt_of

if TYPE_CHECKING:
    from .provider import Provider

_STEPS_PER_HOUR = 1800  # a sign-in is three, and a school is one address


class _Begin(Struct):
    ask_again: bool = False  # after a sign-out, the provider should not let the last person straight back in


class _Answer(Struct):
    """What the provider sent the page back with, and the page's own secret."""

    secret: Text
    state: Text
    code: Annotated[str, Meta(min_length=1, max_length=8192)]


class _Finish(_Answer):
    keep_guest: bool = True  # A new account takes over the bearer's player.
    use_name: bool = True  # A new account's player gets the name that the provider gave.
    language: Text | None = None
    room: Text | None = None  # the invite that the page goes back to


class SignInBegun(Struct):
    url: str
    state: str
    secret: str


class SignInSeen(Struct):
    new: bool  # The account has no player, so finishing makes one.
    name: str | None  # the provider's
    can_keep_guest: bool


class SignInDone(Struct):
    player: str
    token: str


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
        self._steps = hourly(hub.settings, _STEPS_PER_HOUR, "This address has signed in too often. Wait a little.")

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

    async def _identity(self, call: Call, body: _Answer) -> Identity:
        """The provider's code works once. So what it gave is kept while the page asks the visitor what they want."""
        hub, provider, attempt = call.hub, self._admit(call), attempt_of(body.secret)
        if not hmac.compare_digest(attempt.state.encode(), body.state.encode()):
            raise Refusal("sign_in_failed", "This sign-in was begun in another browser.")
        if kept := await store.take_identity(hub.store, attempt.state):
            return kept
        subject, name = await provider.identity(_return_address(call), attempt, body.code)
        return Identity(await store.account_id(hub.store, subject), await allowed(hub, name))

    async def look(self, call: Call, body: _Answer) -> SignInSeen:
        """Says what finishing this sign-in would do, and changes no player. Only the site's own pages may ask."""
        identity, hub = await self._identity(call, body), call.hub
        await store.keep_identity(hub.store, body.state, identity)
        new = not await players.read(hub.store, await store.player_of(hub.store, identity.account))
        return SignInSeen(new, identity.name, await _can_keep(hub, identity.account, await _present_player(call)))

    async def finish(self, call: Call, body: _Finish) -> SignInDone:
        """Ends a sign-in with the provider's answer. Only the site's own pages may ask.

        A guest's token may come with it, as a bearer token: a new account then takes that player over.
        """
        hub, bearer = call.hub, call.bearer or ""
        account, name = await self._identity(call, body)
        before, now = await _present_player(call), hub.clock.now()
        guest = before["id"] if body.keep_guest and await _can_keep(hub, account, before) else None
        if guest:  # Whoever used this browser earlier may hold the guest's code or a linked device.
            await devices.keep_only(hub.store, guest, bearer)
        player = await store.settle_account(hub.store, account, guest)
        chosen = name if body.use_name else None
        await players.get_or_create(hub.store, player, chosen or await guest_name(hub, body.language), now)
        fields = await players.read(hub.store, player)
        # A player whom the site's JWTs have named cannot choose, so their name goes on following the account.
        new_name = name if fields.get("name_from_site") == "1" else chosen if player == guest else None
        if new_name and fields.get("name_locked") != "1":
            await hub.players.choose_name(player, new_name, at_once=True, by_site=True)
        token = await store.sign_in(hub.store, player, account, now + hub.settings.oidc_days * DAY_MS, now)
        if before.get("id") == player or "account" in before:
            await devices.end(hub.store, before["id"], bearer)
        if before and before["id"] != player and body.room:
            await _free_seat(hub, body.room, before["id"])
        return SignInDone(player, token)


async def _can_keep(hub: Hub, account: str, player: dict[str, str]) -> bool:
    """The guest has this very account already if an earlier try was cut off halfway."""
    return bool(player) and player.get("account", account) == account and await store.is_unused(hub.store, account)


def _return_address(call: Call) -> str:
    return f"{call.own_base}signin"


async def _free_seat(hub: Hub, code: str, guest: str) -> None:
    """Opening an invite seats the guest, who would then keep the account's player out. A race is left to run."""

    def without_guest(room: Room, _: object, now: int) -> Room:
        return course.leave(room, guest, now) if room.phase == "lobby" and room.seat(guest) else room

    with contextlib.suppress(Refusal):  # the sign-in has worked, even if the room has gone
        await hub.rooms.change(clean_code(code), without_guest, fresh=True)


async def _present_player(call: Call) -> dict[str, str]:
    """The hash and `id` of the player that the browser has been until now, if it has a usable one."""
    try:
        player = await call.player()
    except Unavailable:
        raise
    except Refusal:
        return {}
    return await players.read(call.hub.store, player.id) | {"id": player.id}
