"""Ratings and their leaderboards. All of one suit count share a shard, so a match changes both ratings or neither."""

from collections.abc import Sequence

from msgspec import msgpack

from ....store.ranking import Ranking
from ....store.store import Store
from ....store.transaction import Transaction, retried
from ..rules.rating import ESTABLISHING_OPPONENTS, Change, Contender, Rating, Settlement, Void, judge, taken_back

_decoder = msgpack.Decoder(Rating)


class Ratings:
    def __init__(self, store: Store, suits: int) -> None:
        self._store = store
        self._shard = store.keys.shard_of(f"ratings:{suits}")
        self._ratings = store.keys.key(self._shard, "ratings", suits)
        self._board = f"{self._ratings}:board"
        self._established, self._opponents = f"{self._ratings}:established", f"{self._ratings}:opponents"
        self.ranking = Ranking(store, self._board, self._ratings, _decoder)
        self.established = Ranking(store, self._established, self._ratings, _decoder)

    def _change(self) -> Transaction:
        return self._store.transaction(self._shard)

    def _settlement_key(self, code: str) -> str:
        return self._store.keys.key(self._shard, "verdict", code)

    async def of(self, player: str) -> Rating:
        return _decode(await self._store.redis.call("HGET", self._ratings, player))

    async def settlement(self, code: str) -> Settlement | None:
        found = await self._store.redis.call("GET", self._settlement_key(code))
        return msgpack.decode(found, type=Settlement) if found else None

    @retried
    async def settle(
        self, codes: Sequence[str], contenders: Sequence[Contender], void: Void | None, keep: int
    ) -> Settlement:
        """A match's first settlement stands, for `keep` ms. One step stores it for each room, with both ratings."""
        if earlier := await self.settlement(codes[0]):
            return earlier
        change = self._change().expect(0, "EXISTS", self._settlement_key(codes[0]))
        settlement = Settlement(void) if void else await self._rate(change, contenders)
        for code in codes:
            change.do("SET", self._settlement_key(code), msgpack.encode(settlement), "PX", keep, "NX")
        await change.commit()
        return settlement

    async def _rate(self, change: Transaction, contenders: Sequence[Contender]) -> Settlement:
        players = [each.player for each in contenders]
        stored = await self._store.redis.call("HMGET", self._ratings, *players)
        settlement, after = judge(contenders, list(map(_decode, stored)))
        if settlement.void:
            return settlement
        for player, was, new in zip(players, stored, after, strict=True):
            # The record counts its matches, so it is its own version.
            change.expect(was, "HGET", self._ratings, player).do("HSET", self._ratings, player, msgpack.encode(new))
            change.do("ZADD", self._board, -new.points, player)
            change.do("ZADD", self._established, "XX", -new.points, player)
        return settlement

    @retried
    async def void(self, codes: Sequence[str], contenders: Sequence[Contender]) -> tuple[Change, ...]:
        """Takes back what a match moved, in the step that marks it void. Returns that, and so nothing a second time."""
        key, places = self._settlement_key(codes[0]), {each.player: each.place for each in contenders}
        stored = await self._store.redis.call("GET", key)
        if not stored or not (settlement := msgpack.decode(stored, type=Settlement)).changes:
            return ()
        change = self._change().expect(stored, "GET", key)
        for code in codes:
            change.do("SET", self._settlement_key(code), msgpack.encode(Settlement("operator")), "XX", "KEEPTTL")
        for each in settlement.changes:
            was = await self._store.redis.call("HGET", self._ratings, each.player)
            change.expect(was, "HGET", self._ratings, each.player)
            won = places[each.player] < max(places.values())
            new = taken_back(_decode(was), each, settlement.narrowed.get(each.player, 1), won)
            if new.matches <= 0:
                self._removal(change, each.player)
                continue
            change.do("HSET", self._ratings, each.player, msgpack.encode(new))
            for board in (self._board, self._established):
                change.do("ZADD", board, "XX", -new.points, each.player)
            if new.provisional:
                change.do("ZREM", self._established, each.player)
        await change.commit()
        return settlement.changes

    @retried
    async def establish(self, player: str, opponents: Sequence[str]) -> None:
        """Notes whom the player has met, until they are enough, and lists the player once the rating is established."""
        look = self._change().do("HGET", self._ratings, player).do("HGET", self._opponents, player)
        was, known, score = await look.do("ZSCORE", self._board, player).commit()
        if not was:
            return
        rating, met = _decode(was), sorted({*(known or b"").decode().split(), *opponents})
        change = (
            self._change().expect(was, "HGET", self._ratings, player).expect(known, "HGET", self._opponents, player)
        )
        change.do("HSET", self._opponents, player, " ".join(met[:ESTABLISHING_OPPONENTS]))
        if score and not rating.provisional and len(met) >= ESTABLISHING_OPPONENTS:
            change.expect(score, "ZSCORE", self._board, player).do("ZADD", self._established, score, player)
        await change.commit()

    async def unlist(self, player: str) -> None:
        await self._change().do("ZREM", self._board, player).do("ZREM", self._established, player).run()

    @retried
    async def relist(self, player: str) -> None:
        if was := await self._store.redis.call("HGET", self._ratings, player):
            change = self._change().expect(was, "HGET", self._ratings, player)
            await change.do("ZADD", self._board, -_decode(was).points, player).commit()

    async def remove(self, player: str) -> None:
        await self._removal(self._change(), player).run()

    def _removal(self, change: Transaction, player: str) -> Transaction:
        change.do("ZREM", self._board, player).do("ZREM", self._established, player)
        return change.do("HDEL", self._ratings, player).do("HDEL", self._opponents, player)


def _decode(stored: bytes | None) -> Rating:
    return _decoder.decode(stored) if stored else Rating()
