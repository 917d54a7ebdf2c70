"""Which player an account or a recovery code leads to, and which of a player's tokens are signed in.

The key of an account or a code lies in another shard than its player, and holds only their id.
"""

import hmac
import secrets

from msgspec import msgpack

from ...game.refusal import Refusal
from ...race.room import Player
from ...store import devices, players, tokens
from ...store.keys import SITE
from ...store.store import Store
from ...store.transaction import Transaction, retried
from .rules import Identity

_ASKING_MS = 600_000  # how long a new member has to answer the page


def _record(store: Store, player: str) -> str:
    return store.keys.player(player, "signin")


def _pointer(store: Store, kind: str, digest: str) -> tuple[Transaction, str]:
    shard = store.keys.shard_of(digest)
    return store.transaction(shard), store.keys.key(shard, kind, digest)


async def _follow(store: Store, kind: str, digest: str) -> str | None:
    found = await store.redis.call("GET", _pointer(store, kind, digest)[1])
    return found.decode() if found else None


async def account_id(store: Store, subject: str) -> str:
    """It may become a player's id, which is public, and a subject may be an e-mail address. So the hash is keyed."""
    key = store.keys.site("accounts")
    salt = await store.redis.call("GET", key)
    if salt is None:
        _, salt = await store.transaction(SITE).do("SET", key, secrets.token_hex(32), "NX").do("GET", key).commit()
    return hmac.new(salt, subject.encode(errors="surrogatepass"), "sha256").hexdigest()[:16]


async def player_of(store: Store, account: str) -> str:
    """The account's own id, unless it has taken over a guest."""
    return await _follow(store, "account", account) or account


async def is_unused(store: Store, account: str) -> bool:
    """Whether nobody has ever signed in with it."""
    return not (await _follow(store, "account", account) or await players.read(store, account))


async def settle_account(store: Store, account: str, guest: str | None) -> str:
    """The account's player, for good. That is `guest`, if one is given and no other account has taken them."""
    player = guest if guest and await _claim(store, guest, account) else account
    change, key = _pointer(store, "account", account)
    _, settled = await change.do("SET", key, player, "NX").do("GET", key).commit()
    if settled.decode() != player == guest:  # another device was signing in at the same moment
        await store.redis.call("HDEL", store.keys.player(player), "account")
    return str(settled.decode())


async def keep_identity(store: Store, state: str, identity: Identity) -> None:
    await store.redis.call("SET", _pointer(store, "signing_in", state)[1], msgpack.encode(identity), "PX", _ASKING_MS)


async def take_identity(store: Store, state: str) -> Identity | None:
    found = await store.redis.call("GETDEL", _pointer(store, "signing_in", state)[1])
    return msgpack.decode(found, type=Identity) if found else None


async def _claim(store: Store, guest: str, account: str) -> bool:
    key = store.keys.player(guest)
    change = store.transaction(store.keys.shard_of(guest)).expect(1, "EXISTS", key)
    answers = await change.do("HSETNX", key, "account", account).do("HGET", key, "account").run()
    return bool(answers and answers[1].decode() == account)


async def sign_in(store: Store, player: str, account: str, until: int, now: int) -> str:
    """A new token, which is signed in until then."""
    token = await devices.add(store, player, now)
    key, record = store.keys.player(player), _record(store, player)
    noted = tokens.among(_texts(await store.redis.call("HGETALL", record)))
    ended = noted.keys() - tokens.among(await players.read(store, player)).keys()
    change = players.keeping(store, player).do("HSET", key, "account", account)
    change.do("HSET", record, tokens.field(token), until)
    for field in ended:
        change.do("HDEL", record, field)
    await change.commit()
    return token


async def standing(store: Store, token: str) -> tuple[bool, int]:
    """Whether its player has an account, and until when the token is signed in. It may no longer work at all."""
    if (player := tokens.owner(token)) is None:
        return False, 0
    change, key = players.changing(store, player)
    change.do("HEXISTS", key, "account").do("HGET", _record(store, player), tokens.field(token))
    has_account, until = await change.commit()
    return bool(has_account), int(until or 0)


@retried
async def replace_code(store: Store, player: str, token: str, digest: str) -> None:
    """The player's own hash says which code holds, so that whatever ends their tokens can end it in the same step."""
    key, record = store.keys.player(player), _record(store, player)
    await players.by_token(store, token)
    earlier = await store.redis.call("HGET", record, "recovery")
    await store.redis.call("SET", _pointer(store, "recovery", digest)[1], player)
    change = players.keeping(store, player).expect(earlier, "HGET", record, "recovery")
    change.do("HSET", record, "recovery", digest)
    await change.expect(1, "HEXISTS", key, tokens.field(token)).do("HSET", key, "recovery", digest).commit()
    if earlier:
        await store.redis.call("DEL", _pointer(store, "recovery", earlier.decode())[1])


async def owner_of_code(store: Store, digest: str) -> tuple[Player, dict[str, str]]:
    """The player, and their hash."""
    player = await _follow(store, "recovery", digest)
    fields = await players.read(store, player) if player else {}
    if not player or fields.get("recovery") != digest:
        raise Refusal("bad_link", "No player has that recovery code. It may be mistyped, or replaced by a newer one.")
    if "banned" in fields:
        raise Refusal("bad_link", players.banned().message, cause="banned")
    return Player(player, fields["name"], fields["bot"] == "1"), fields


@retried
async def use_code(store: Store, digest: str, now: int) -> str:
    """A new token for the code's player."""
    player, fields = await owner_of_code(store, digest)
    change, token = devices.adding(store, player.id, fields, now)
    await change.expect(digest, "HGET", store.keys.player(player.id), "recovery").commit()
    return token


async def claim_offer(store: Store, player: str) -> bool:
    """True once, for a player who has neither a recovery code nor an account."""
    key = store.keys.player(player)
    change = store.transaction(store.keys.shard_of(player)).expect(1, "EXISTS", key)
    for field in ("recovery", "account", "offered"):
        change.expect(0, "HEXISTS", key, field)
    return await change.do("HSET", key, "offered", 1).run() is not None


async def forget(store: Store, player: str) -> None:
    """Follows a deletion. The account goes on leading to the same id, so that deleting gives no second attempt."""
    key, record = store.keys.player(player), _record(store, player)
    if await store.redis.call("EXISTS", key):
        return  # A member has signed in again already.
    if digest := await store.redis.call("HGET", record, "recovery"):
        await store.redis.call("DEL", _pointer(store, "recovery", digest.decode())[1])
    await store.transaction(store.keys.shard_of(player)).expect(0, "EXISTS", key).do("DEL", record).run()


def _texts(found: dict[bytes, bytes]) -> dict[str, str]:
    return {field.decode(): value.decode() for field, value in found.items()}
