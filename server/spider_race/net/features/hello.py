"""Who is on a connection."""

import secrets

from msgspec.structs import replace

from ...game.refusal import Refusal
from ...race import lobby
from ...race.names import clean_name, suggested_name
from ...race.room import Player
from ...store import players
from ...store.store import Store
from ..messages import Error, Hello, Ping, Pong, Rename, Welcome
from ..session import Session
from ..site import Site


def install(site: Site) -> None:
    site.on(Hello, _hello)
    site.on(Rename, _rename)
    site.on(Ping, _ping)
    site.replies += [Welcome, Pong, Error]


async def _hello(session: Session, message: Hello) -> None:
    if session.known:
        raise Refusal("bad_message", "This connection has said hello already.")
    site, hub = session.site, session.site.hub
    name = None if message.name is None else clean_name(message.name)
    if message.token is None:
        site.limits.guests.spend(session.address)
        name = name or suggested_name(secrets.randbits(16))
        player, token = await players.create(hub.store, name, bool(message.bot), hub.clock.now())
    else:
        token = message.token.strip()
        # Not under the limit on guesses: a token cannot be guessed, and a classmate's typos must not lock a racer out.
        player = await _amended(hub.store, await players.by_token(hub.store, token), name, bool(message.bot))
    session.known, session.token = player, token
    welcome(session)


async def _amended(store: Store, player: Player, name: str | None, bot: bool) -> Player:
    if bot and not player.bot:
        await players.update(store, player.id, bot=1)
        player = replace(player, bot=True)
    if name and name != player.name:
        try:
            await players.update(store, player.id, name=name)
            player = replace(player, name=name)
        except Refusal as refusal:
            # A client that always sends its name must still get in after the operator has renamed it.
            if refusal.code != "name_locked":
                raise
    return player


def welcome(session: Session) -> None:
    session.send(Welcome(session.player.id, session.player.name, session.token, session.site.hub.clock.now()))


async def _rename(session: Session, message: Rename) -> None:
    hub, player = session.site.hub, replace(session.player, name=clean_name(message.name))
    await players.update(hub.store, player.id, name=player.name)
    session.known = player
    welcome(session)
    if session.visit:
        await hub.rooms.change_if_there(session.visit.mirror.code, lambda room, _, now: lobby.rename(room, player))


async def _ping(session: Session, message: Ping) -> None:
    session.send(Pong(session.site.hub.clock.now(), message.echo))
