"""A player's devices. Each holds a token of its own, which a link or a sign-in has given it."""

from ..game.refusal import Refusal
from ..race.room import Player
from . import players, processes, tokens
from .store import Store
from .transaction import Transaction, retried

MOST_TOKENS = 10
LINK_MS = 600_000


@retried
async def add(store: Store, player: str, now: int) -> str:
    """One more token for a player. Past `MOST_TOKENS`, the oldest stops working."""
    if not (fields := await players.read(store, player)):
        raise tokens.unknown()
    change, token = adding(store, player, fields, now)
    await change.commit()
    return token


def adding(store: Store, player: str, fields: dict[str, str], now: int) -> tuple[Transaction, str]:
    """As `add`, for a caller who has read the player's hash, and has more to check or write in the same step."""
    (change, key), token = players.changing(store, player), tokens.new(player)
    change.expect(fields["created"], "HGET", key, "created").expect(fields.get("issued"), "HGET", key, "issued")
    held = tokens.among(fields)
    for old in sorted(held, key=held.__getitem__, reverse=True)[MOST_TOKENS - 1 :]:
        change.do("HDEL", key, old, tokens.push_field(old))
    return change.do("HINCRBY", key, "issued", 1).do("HSET", key, tokens.field(token), now), token


@retried
async def keep_only(store: Store, player: str, token: str) -> None:
    """Ends every other token of the player's, their link and their recovery code."""
    fields, (change, key) = await players.read(store, player), players.changing(store, player)
    if tokens.field(token) not in fields:
        raise tokens.unknown()
    change.expect(1, "HEXISTS", key, tokens.field(token)).expect(fields.get("issued"), "HGET", key, "issued")
    others = tokens.among(fields).keys() - {tokens.field(token)}
    await change.do("HDEL", key, "link", "link_until", "recovery", *others, *map(tokens.push_field, others)).commit()
    await processes.announce(store, players.TOPIC, player)


async def end(store: Store, player: str, token: str) -> None:
    field = tokens.field(token)
    await store.redis.call("HDEL", store.keys.player(player), field, tokens.push_field(field))
    await processes.announce(store, players.TOPIC, player)


async def new_link(store: Store, player: str, token: str, now: int) -> tuple[str, int]:
    """A secret that is good for one new token, and when it stops being so. It replaces any earlier one."""
    (change, key), secret = players.changing(store, player), tokens.new(player)
    change.expect(1, "HEXISTS", key, tokens.field(token))
    # The device that asks is in use, so its token must not be the one that makes way.
    change.do("HSET", key, "link", tokens.digest(secret), "link_until", now + LINK_MS, tokens.field(token), now)
    if not await change.run():
        raise tokens.unknown()
    return secret, now + LINK_MS


@retried
async def use_link(store: Store, secret: str, now: int) -> tuple[Player, str]:
    player = tokens.owner(secret)
    fields = await players.read(store, player) if player else {}
    if not player or fields.get("link") != tokens.digest(secret) or now >= int(fields["link_until"]):
        raise Refusal("bad_link", "That link is used, too old or mistyped. Make a new one on the other device.")
    if "banned" in fields:
        raise players.banned()
    (change, token), key = adding(store, player, fields, now), store.keys.player(player)
    await change.expect(fields["link"], "HGET", key, "link").do("HDEL", key, "link", "link_until").commit()
    return Player(player, fields["name"], fields["bot"] == "1"), token
