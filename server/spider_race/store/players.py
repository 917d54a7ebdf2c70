"""Players and their tokens. A token is the player's id and a secret; only its hash is stored."""

import hashlib
import re
import secrets

from ..game.refusal import Refusal
from ..race.room import Player
from .store import DAY_MS, Store

GUEST_KEPT_MS = 14 * DAY_MS
RACER_KEPT_MS = 365 * DAY_MS  # for a player whose hash has the field `raced`

_TOKEN = re.compile(r"([0-9a-f]{16})\.[\w-]{20,64}", re.ASCII)


def new_token(player: str) -> tuple[str, str]:
    """A token, and the field of the player's hash that makes it valid."""
    token = f"{player}.{secrets.token_urlsafe(24)}"
    return token, _field(token)


def _field(token: str) -> str:
    return "token:" + hashlib.sha256(token.encode()).hexdigest()


async def create(store: Store, name: str, bot: bool, now: int) -> tuple[Player, str]:
    player = secrets.token_hex(8)
    key, (token, field) = store.keys.player(player), new_token(player)
    change = store.transaction(store.keys.shard_of(player))
    change.do("HSET", key, "name", name, "bot", int(bot), "created", now, field, now)
    await change.do("PEXPIRE", key, GUEST_KEPT_MS).run()
    return Player(player, name, bot), token


async def by_token(store: Store, token: str) -> Player:
    """The token's player, who is now kept for longer."""
    if found := _TOKEN.fullmatch(token):
        key = store.keys.player(found[1])
        change = store.transaction(store.keys.shard_of(found[1])).expect(1, "HEXISTS", key, _field(token))
        answers = await change.do("HMGET", key, "name", "bot", "raced", "banned").do("PTTL", key).run()
        if answers:
            (name, bot, raced, banned), left = answers
            if banned:
                raise Refusal("banned", "The operator of this site has banned this player.")
            kept = RACER_KEPT_MS if raced else GUEST_KEPT_MS
            # At most one write a day, so that a crowd that reconnects at once only reads.
            if left < kept - DAY_MS:
                await store.link.call("PEXPIRE", key, kept)
            return Player(found[1], name.decode(), bot == b"1")
    raise Refusal("bad_token", "That token is unknown, or has expired. Say hello without it to start anew.")


async def update(store: Store, player: str, **fields: str | int) -> bool:
    """False if there is no such player."""
    key = store.keys.player(player)
    change = store.transaction(store.keys.shard_of(player)).expect(1, "EXISTS", key)
    return await change.do("HSET", key, *(part for pair in fields.items() for part in pair)).run() is not None
