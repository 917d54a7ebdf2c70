"""Who is on a connection."""

import secrets
from functools import partial

from msgspec.structs import replace

from ...game.refusal import Refusal
from ...live.wording import allowed, require_allowed
from ...race.names import clean_name
from ...race.room import Player
from ...store import players
from ...store.redis.client import Unavailable
from ..feature import Feature
from ..guest_names import guest_name
from ..messages import Done, Error, Hello, Ping, Pong, Rename, Welcome
from ..session import Session
from ..site import Site


def feature(site: Site) -> Feature:
    return Feature(
        messages={Hello: partial(_hello, site), Rename: _rename, Ping: _ping},
        for_onlookers=[Ping],
        replies=[Welcome, Pong, Done, Error],
        topics={players.TOPIC: partial(_player_changed, site)},
    )


async def _hello(site: Site, session: Session, message: Hello) -> None:
    if session.known:
        raise Refusal("bad_message", "This connection has said hello already.")
    hub, bot = session.hub, bool(message.bot)
    name = None if message.name is None else clean_name(message.name)
    session.browser, session.instance, vouched = message.browser, message.instance, None
    for greet in site.on_hello:
        vouched = await greet(session, message) or vouched
    if vouched:
        session.known = await _amended(session, vouched, name, bot)
    elif message.token is None and message.onlooker:
        session.known = Player(secrets.token_hex(8), "")
    elif message.token is None:
        session.limits.guests.spend(session.address)
        name = await (require_allowed(hub, name, "name") if name else guest_name(hub, message.language))
        session.known, session.token = await players.create(hub.store, name, bot, hub.clock.now())
    else:
        # Not under the limit on guesses: a token cannot be guessed, and a classmate's typos must not lock a racer out.
        session.token = message.token.strip()
        player = await players.by_token(hub.store, session.token, hub.clock.now())
        session.known = await _amended(session, player, name, bot)
    welcome(session)


async def _amended(session: Session, player: Player, name: str | None, bot: bool) -> Player:
    if bot and not player.bot:
        await players.update(session.hub.store, player.id, bot=1)
        player = replace(player, bot=True)
    if name and name != player.name and await allowed(session.hub, name):
        try:
            await choose_name(session, player.id, name)
            player = replace(player, name=name)
        except Refusal as refusal:
            # A client that always sends its name must still get in after the operator has renamed it.
            if refusal.code != "name_locked":
                raise
    return player


async def choose_name(session: Session, player: str, name: str, by_site: bool = False) -> None:
    at_once = session.limits.may_spread_name(session.address, player)
    await session.hub.players.choose_name(player, name, at_once, by_site)


def welcome(session: Session) -> None:
    player, now = session.player, session.hub.clock.now()
    session.send(
        Welcome(
            player.id, player.name, session.token, now, signed_in=session.signed_in, has_account=session.has_account
        )
    )


async def _rename(session: Session, message: Rename) -> None:
    hub, player = session.hub, replace(session.player, name=clean_name(message.name))
    await choose_name(session, player.id, await require_allowed(hub, player.name, "name"))
    session.known = player
    welcome(session)
    if session.visit and session.visit.mirror.names.outdate(player.id):
        hub.rooms.mirrors.refresh_soon(session.visit.mirror)  # their own room does not wait for the announcement


def _player_changed(site: Site, player: str) -> None:
    site.hub.rooms.mirrors.player_changed(player)
    for session in site.sessions:
        if session.known and session.known.id == player:
            session.later(partial(_read_again, session))


async def _read_again(session: Session) -> None:
    """A connection whose player is banned or deleted, or whose token has been ended, is told so and closed."""
    try:
        player = await players.by_token(session.hub.store, session.token)
    except Unavailable:
        return  # a ranked game, or the next hello, reads the player anyway
    except Refusal as refusal:
        session.refuse(refusal)
        session.line.close(1008, refusal.code)
        session.close()
        return
    if player != session.known:
        session.known = player
        welcome(session)


async def _ping(session: Session, message: Ping) -> None:
    session.send(Pong(session.hub.clock.now(), message.echo))
