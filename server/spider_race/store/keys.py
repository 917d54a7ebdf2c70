"""Key names: PREFIX:{SHARD}:KIND:NAME. They are a stored format.

What must change together shares a shard, so that every script also runs on Redis Cluster.
"""

import re
import zlib

from ..game.refusal import Refusal

SITE = "site"  # the shard of what belongs to no room and no player


class Keys:
    def __init__(self, prefix: str, shard_count: int) -> None:
        if not re.fullmatch(r"[A-Za-z0-9_.:-]{1,64}", prefix):
            raise Refusal("bad_setting", "--key-prefix takes 1 to 64 letters, digits and the signs _ . : -")
        self.prefix = prefix
        self.numbered = [str(number) for number in range(shard_count)]
        self.shards = [*self.numbered, SITE]

    def shard_of(self, name: str) -> str:
        return self.numbered[zlib.crc32(name.encode()) % len(self.numbered)]

    def key(self, shard: str, *parts: object) -> str:
        return f"{self.prefix}:{{{shard}}}:" + ":".join(map(str, parts))

    def site(self, *parts: object) -> str:
        return self.key(SITE, *parts)

    def room(self, code: str) -> str:
        return self.key(self.shard_of(code), "room", code)

    def log(self, code: str, player: str) -> str:
        return f"{self.room(code)}:{player}"

    def event(self, code: str, *parts: object) -> str:
        return self.key(self.shard_of(code), "event", code, *parts)

    def public_at(self, event: str, season: int, number: int) -> str:
        return self.event(event, season, number, "public")

    def club(self, code: str, *parts: object) -> str:
        return self.key(self.shard_of(code), "club", code, *parts)

    def player(self, player: str, *parts: object) -> str:
        return self.key(self.shard_of(player), "player", player, *parts)

    def due(self, shard: str) -> str:
        return self.key(shard, "due")

    def inbox(self, shard: str, process: str) -> str:
        return self.key(shard, "inbox", process)

    def followed(self, shard: str, process: str) -> str:
        return self.key(shard, "followed", process)
