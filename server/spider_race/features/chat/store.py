"""A club's chat, in the club's shard. The field names are a stored format."""

from collections.abc import Callable

from msgspec import msgpack

from ...race.room import Record
from ...store import players
from ...store.store import Store
from ...store.transaction import Transaction, retried
from ..sender import Failure, Form

DUE = "chat"  # CLUB:WHAT:…, one post


class Chat(Record, frozen=True):
    url: str | None  # None once the service has said that it is gone
    form: Form
    by: str  # the host who connected it
    at: int
    base: str  # where the site's pages began for them
    language: str | None
    worked_at: int | None = None
    failed_at: int | None = None  # of the last try, if that failed
    failure: Failure | None = None
    status: int | None = None


def _changing(store: Store, club: str) -> tuple[Transaction, str]:
    return store.transaction(store.keys.shard_of(club)), store.keys.club(club, "chat")


def _connected_by(store: Store, player: str) -> str:
    """The clubs whose chat a player has ever connected."""
    return store.keys.player(player, "chats")


async def read(store: Store, club: str) -> Chat | None:
    found = await store.redis.call("GET", _changing(store, club)[1])
    return msgpack.decode(found, type=Chat) if found else None


async def connect(store: Store, club: str, chat: Chat) -> None:
    if await players.keeping(store, chat.by).do("SADD", _connected_by(store, chat.by), club).run():
        change, key = _changing(store, club)
        await change.do("SET", key, msgpack.encode(chat)).due(DUE, f"{club}:hello:{chat.at}", 0).commit()


async def announce(store: Store, club: str, what: str) -> None:
    await _changing(store, club)[0].ensure_due(DUE, f"{club}:{what}", 0).commit()


@retried
async def revise(store: Store, club: str, revised: Callable[[Chat], Chat | None]) -> None:
    """None disconnects it."""
    change, key = _changing(store, club)
    if stored := await store.redis.call("GET", key):
        chat = revised(msgpack.decode(stored, type=Chat))
        change.expect(stored, "GET", key)
        await (change.do("SET", key, msgpack.encode(chat)) if chat else change.do("DEL", key)).commit()


async def disconnect(store: Store, club: str) -> None:
    await revise(store, club, lambda chat: None)


async def of_player(store: Store, player: str) -> dict[str, Chat]:
    """The chats that they have connected, by club."""
    clubs = sorted(map(bytes.decode, await store.redis.call("SMEMBERS", _connected_by(store, player))))
    return {club: chat for club in clubs if (chat := await read(store, club)) and chat.by == player}


async def forget(store: Store, player: str) -> None:
    for club in await of_player(store, player):
        await revise(store, club, lambda chat: None if chat.by == player else chat)
    await store.redis.call("DEL", _connected_by(store, player))
