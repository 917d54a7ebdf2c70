"""Signs connections in: by a site's JWT, or by a token that a login at the provider gave out."""

from msgspec import Struct
from msgspec.structs import replace

from ...game.refusal import Refusal
from ...live.hub import Hub
from ...live.wording import allowed
from ...net.api.hello import choose_name, welcome
from ...net.guest_names import guest_name
from ...net.messages import Hello
from ...net.session import Session
from ...race.names import clean_name
from ...race.room import Player
from ...store import devices, players
from ...store.redis.client import Unavailable
from . import store
from .accounts import Verifier
from .rules import Account


class Renew(Struct, tag="renew"):
    jwt: str


class Sessions:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._verifier = hub, Verifier(hub.settings)

    async def identify(self, session: Session, message: Hello) -> Player | None:
        hub, token = self._hub, (message.token or "").strip()
        if message.jwt is None:
            if hub.settings.oidc_issuer:
                session.has_account, session.signed_in_until = await store.standing(hub.store, token)
            return None
        account = await self._verifier.account(message.jwt, hub.clock.now())
        account = account._replace(name=await allowed(hub, account.name))
        name = account.name or await allowed(hub, message.name and clean_name(message.name))
        name = name or await guest_name(hub, message.language)
        account_id = await store.account_id(hub.store, account.subject)
        player = await players.get_or_create(
            hub.store, await store.player_of(hub.store, account_id), name, hub.clock.now()
        )
        player = await self._named(session, player, account_id, account)
        session.token, session.signed_in_until = await self._token(player.id, token), account.until
        session.has_account = True
        return player

    async def renew(self, session: Session, message: Renew) -> None:
        hub = self._hub
        account = await self._verifier.account(message.jwt, hub.clock.now())
        if await store.player_of(hub.store, await store.account_id(hub.store, account.subject)) != session.player.id:
            raise Refusal("bad_token", "The JWT is another player's. Say hello with it on a new connection.")
        session.signed_in_until = account.until
        welcome(session)

    async def _named(self, session: Session, player: Player, account_id: str, account: Account) -> Player:
        """While the site's JWTs carry a name, the player cannot choose another: the next sign-in would undo it."""
        hub, fields = self._hub, await players.read(self._hub.store, player.id)
        from_site = str(int(account.name is not None))
        if fields.get("name_from_site") != from_site or "raced" not in fields:
            await players.keep(hub.store, player.id)
            await players.update(hub.store, player.id, account=account_id, name_from_site=from_site)
        if not account.name or account.name == player.name or fields.get("name_locked") == "1":
            return player
        await choose_name(session, player.id, account.name, by_site=True)
        return replace(player, name=account.name)

    async def _token(self, player: str, offered: str) -> str:
        """A device keeps the token that it has, or its reconnects would push out those of the player's others."""
        if offered.startswith(player):
            try:
                await players.by_token(self._hub.store, offered)
                return offered
            except Unavailable:
                raise
            except Refusal:
                pass
        return await devices.add(self._hub.store, player, self._hub.clock.now())
