"""A club's own record and its members."""

import secrets
from collections.abc import AsyncIterator

from ....store.store import Store
from ....store.transaction import Transaction
from ..rules.club import Club

DUE_AFTER_LEAVING, DUE_AFTER_DELETION = "club.left", "club.deleted"


def change(store: Store, code: str) -> Transaction:
    return store.transaction(store.keys.shard_of(code))


def _index(store: Store, shard: str) -> str:
    return store.keys.key(shard, "clubs")


async def find(store: Store, code: str) -> Club | None:
    look = change(store, code).do("HMGET", store.keys.club(code), "name", "note", "secret", "hosts", "stamp")
    fields, members = await look.do("LRANGE", store.keys.club(code, "members"), 0, -1).commit()
    if fields[0] is None:
        return None
    name, note, secret, hosts, stamp = map(bytes.decode, fields)
    return Club(code, name, note, secret, tuple(map(bytes.decode, members)), frozenset(hosts.split()), stamp)


async def has_member(store: Store, code: str, player: str) -> bool:
    return await store.redis.call("LPOS", store.keys.club(code, "members"), player) is not None


async def has_removed(store: Store, code: str, player: str) -> bool:
    return bool(await store.redis.call("SISMEMBER", store.keys.club(code, "removed"), player))


async def removed(store: Store, code: str) -> set[str]:
    return set(map(bytes.decode, await store.redis.call("SMEMBERS", store.keys.club(code, "removed"))))


async def every_name(store: Store) -> AsyncIterator[dict[str, str]]:
    """By code, some at a time."""
    for shard in store.keys.numbered:
        cursor = None
        while cursor != 0:
            cursor, codes = await store.redis.call("SSCAN", _index(store, shard), cursor or 0, "COUNT", 200)
            look = store.transaction(shard).do("EXISTS", _index(store, shard))
            for code in codes:
                look.do("HGET", store.keys.club(code.decode()), "name")
            _, *names = await look.commit()
            yield {code.decode(): name.decode() for code, name in zip(codes, names, strict=True) if name}


def unchanged(store: Store, club: Club) -> Transaction:
    """Writes that fail if the club has changed by more than a newcomer."""
    return change(store, club.code).expect(club.stamp, "HGET", store.keys.club(club.code), "stamp")


def untouched(store: Store, club: Club) -> Transaction:
    """Writes that also fail if somebody has joined."""
    return unchanged(store, club).expect(len(club.members), "LLEN", store.keys.club(club.code, "members"))


def write(store: Store, club: Club, writes: Transaction) -> Transaction:
    """Adds all of the club but its members."""
    words = ("name", club.name, "note", club.note, "secret", club.secret, "hosts", " ".join(club.hosts))
    return writes.do("HSET", store.keys.club(club.code), *words, "stamp", secrets.token_hex(6))


def founding(store: Store, club: Club) -> Transaction:
    writes = write(store, club, unchanged(store, club))
    writes.do("RPUSH", store.keys.club(club.code, "members"), *club.members)
    return writes.do("SADD", _index(store, writes.shard), club.code)


def joining(store: Store, club: Club, player: str, seats: int) -> Transaction:
    members, writes = store.keys.club(club.code, "members"), unchanged(store, club)
    return (
        writes.expect(None, "LPOS", members, player)
        .expect(None, "LINDEX", members, seats - 1)
        .do("RPUSH", members, player)
    )


def leaving(store: Store, club: Club, player: str) -> Transaction:
    """`club` has the hosts that there will be."""
    writes = write(store, club, untouched(store, club)).do("LREM", store.keys.club(club.code, "members"), 0, player)
    return writes.due(DUE_AFTER_LEAVING, club.code, 0)


def deletion(store: Store, club: Club) -> Transaction:
    """Due work clears away the rest."""
    writes = untouched(store, club)
    for part in ((), ("members",), ("removed",), ("lobbies",)):
        writes.do("DEL", store.keys.club(club.code, *part))
    return writes.do("SREM", _index(store, writes.shard), club.code).due(DUE_AFTER_DELETION, club.code, 0)
