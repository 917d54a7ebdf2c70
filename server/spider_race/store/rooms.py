"""A room in Redis: a hash with its record, and a string for each seat's log.

Every reader comes through here, so this is the one place that knows that a room may be in the archive.
"""

from typing import Literal, NamedTuple

from msgspec import msgpack
from msgspec.structs import replace

from ..race import course
from ..race.room import Logs, Owner, Room, Source
from . import awaiting
from .archive.files import Archive, Filed, Race, has_archive
from .archive.stubs import Fields, Stubs, filed_as, stamp_of
from .redis.scripts import ROOM, pack
from .series import Series
from .store import DAY_MS, Store
from .transaction import Transaction, pairs

Follow = Literal["start", "stop", "as_before"]

_decoder = msgpack.Decoder(Room)


class Snapshot(NamedTuple):
    """A room and its logs at one moment. A bot's log holds the future: show only `course.played`."""

    room: Room
    logs: Logs


class RoomStore:
    def __init__(self, store: Store, replay_days: int, archive_url: str | None = None) -> None:
        self._store, self._keys = store, store.keys
        self._kept_ms = replay_days * DAY_MS
        self.archive, self.stubs = Archive(store, archive_url), Stubs(store)
        self.series = Series(store)

    def change(self, before: Snapshot | None, after: Room, now: int, into: Transaction | None = None) -> Transaction:
        """The writes that replace `before`, unless it has changed meanwhile. With no `before`, the room is new."""
        code, key = after.code, self._keys.room(after.code)
        change = into or self._store.transaction(self._keys.shard_of(code))
        logs = before.logs if before else {}
        # The time is compared too, as a failover can give one version number to two different rooms.
        change.expect(before and _stamp(before.room), "HGET", key, "stamp")
        if after.phase == "finished" and not (before and before.room.phase == "finished"):
            # The standings were drawn from these logs, and the same step closes the gates.
            for seat in (seat for seat in after.players if not seat.scripted):
                change.expect(len(logs.get(seat.player, b"")), "STRLEN", self._keys.log(code, seat.player))
            for kind in after.policy.follow_up:
                change.due(kind, code, now)

        fields: list[str | bytes | int] = ["record", msgpack.encode(after), "stamp", _stamp(after)]
        closed = []
        if after.starts_at is not None and after.ends_at is not None:
            fields += ["limit", after.ends_at - after.starts_at]
        if after.placed_ms:
            fields += ["placed", after.placed_ms]
        for seat in after.players:
            if after.phase == "racing" and seat.status == "racing" and not seat.scripted:
                fields += [f"gate:{seat.player}", seat.epoch]
            elif after.started:
                closed.append(f"gate:{seat.player}")
        change.do("HSET", key, *fields, "players", _players(after))
        if closed:
            change.do("HDEL", key, *closed)

        if not before or after.phase == "lobby" or after.phase != before.room.phase:
            keep = self.kept_for(after, now)
            change.do("PEXPIRE", key, keep)
            for player in (player for player, log in logs.items() if log):
                change.do("PEXPIRE", self._keys.log(code, player), keep)
        awaiting.note(self._store, before.room if before else None, after, self.kept_for(after, now), change)
        due = course.next_due(after, logs)
        if due is None:
            change.do("ZREM", self._keys.due(change.shard), f"room:{code}")
        else:
            change.due("room", code, due)
        return change

    async def keep_ghosts(self, room: Room, now: int) -> None:
        """Has their games last as long as the room. Where there is an archive it gets copies, and so races without."""
        keep = self.kept_for(room, now) + DAY_MS
        for player, source in ((seat.player, seat.source) for seat in room.players if seat.source):
            if not await has_archive(self._store):
                await self._store.redis.call("PEXPIRE", self._keys.log(source.code, source.player), keep, "GT")
            else:
                game = await self._ghost_game(room.code, player, source)
                await self._store.redis.call("SET", self._keys.log(room.code, player), game, "PX", keep, "NX")

    async def _ghost_game(self, code: str, ghost: str, source: Source) -> bytes:
        key = self._keys.log(source.code, source.player)
        game: bytes | None = await self._store.redis.call("GET", key)
        if game is None:
            game = await self._store.redis.call("GET", self._keys.log(code, ghost))
        if game is None and (filed := await self.stubs.filed(source.code)) and (race := await self.archive.get(filed)):
            game = race.logs.get(source.player)
        if game is None:  # it may just have come back from the archive
            game = await self._store.redis.call("GET", key)
        return game or b""

    def creation(self, room: Room, logs: Logs, now: int, into: Transaction | None = None) -> Transaction:
        """The writes that make a room, with the logs of its bots or ghosts."""
        change = self.change(None, room, now, into)
        for player in (seat.player for seat in room.players if seat.player in logs and not seat.source):
            change.do("SET", self._keys.log(room.code, player), bytes(logs[player]), "PX", self.kept_for(room, now))
        if logs and (due := course.next_due(room, logs)) is not None:
            change.due("room", room.code, due)
        return change

    def deletion(self, room: Room) -> Transaction:
        key = self._keys.room(room.code)
        change = self._store.transaction(self._keys.shard_of(room.code)).expect(_stamp(room), "HGET", key, "stamp")
        for seat in room.players:
            change.do("DEL", self._keys.log(room.code, seat.player))
        awaiting.note(self._store, room, None, 0, change)
        return change.do("DEL", key).do("ZREM", self._keys.due(change.shard), f"room:{room.code}")

    def kept_for(self, room: Room, now: int) -> int:
        """Due work removes a lobby long before this; the expiry is what removes a finished race."""
        since = max(room.ends_at or 0, room.public_at or 0, room.owner.ends_by if room.owner else 0, now)
        return since - now + self._kept_ms + DAY_MS * (room.phase == "lobby")

    async def exchange(
        self, code: str, change: Transaction | None = None, process: str = "", follow: Follow = "as_before"
    ) -> tuple[bool, Race | Filed | None]:
        """One step in Redis, `room.lua`: whether the change was made, and the room or its place in the archive."""
        keys = [self._keys.room(code), self._keys.followed(self._keys.shard_of(code), process)]
        guards, commands, touched = (change.guards, change.commands, change.touched) if change else ([], [], {})
        applied, stamp, record, *logs = await self._store.redis.run(
            ROOM, [*keys, *touched], pack([code, process, follow, guards, commands])
        )
        if change and applied:
            change.landed()
        return bool(applied), Race(record, dict(pairs(logs))) if record else filed_as(code, stamp)

    async def load(self, found: Race | Filed | None, *, to_change: bool = False) -> Snapshot | None:
        """Adds to what `exchange` found all that is kept elsewhere: its file, ghosts' games and a round's instant."""
        race = await self._fetch(found, to_change) if isinstance(found, Filed) else found
        if race is None:
            return None
        room, logs = _decoder.decode(race.record), race.logs
        for seat in room.players:
            if seat.source and not logs[seat.player] and isinstance(found, Race):
                logs[seat.player] = await self._ghost_game(room.code, seat.player, seat.source)
        if room.owner and room.phase == "finished" and (public_at := await self.public_at(room.owner)) is not None:
            room = replace(room, public_at=public_at)
        return Snapshot(room, logs)

    async def _fetch(self, filed: Filed, to_change: bool) -> Race | None:
        """A change to an archived room meets a conflict. The room is brought back for the caller's next attempt."""
        race = await self.archive.get(filed)
        if race and to_change:
            room = _decoder.decode(race.record)
            fields: Fields = {"record": race.record, "stamp": _stamp(room), "players": _players(room)}
            await self.stubs.bring_back(filed.code, stamp_of(filed), fields, race.logs)
        return race

    async def public_at(self, owner: Owner) -> int | None:
        """When a round's deal is public. It is stored once, so its attempts in all shards go by one instant.

        Until the round is over or extended there is none, and each has the instant that was planned.
        """
        found = await self._store.redis.call("GET", self._keys.public_at(owner.event, owner.season, owner.round))
        return None if found is None else int(found)

    async def read(self, code: str, *, archived: bool = True) -> Snapshot | None:
        """Without `archived`, such a room counts as gone. That is for those who look for a race that is not over."""
        _, found = await self.exchange(code)
        return await self.load(found) if archived or isinstance(found, Race) else None

    async def record(self, code: str, *, archived: bool = True) -> Room | None:
        """The room without its logs, which can be a thousand times its size."""
        record, stamp = await self._store.redis.call("HMGET", self._keys.room(code), "record", "stamp")
        if archived and (filed := filed_as(code, stamp)) and (race := await self.archive.get(filed)):
            record = race.record
        return _decoder.decode(record) if record else None

    async def put_away(self, finished: Snapshot, now: int) -> bool:
        """Stores the race in the archive, and only then takes it out of Redis. False if it has changed meanwhile."""
        room, logs = finished
        race = Race(msgpack.encode(room), {player: bytes(log) for player, log in logs.items()})
        filed = await self.archive.put(room.code, await self.stubs.last_day(room.code, now), race)
        return await self.stubs.replace_room(filed, _stamp(room), logs)


def _players(room: Room) -> str:
    return " ".join(seat.player for seat in room.players)


def _stamp(room: Room) -> str:
    return f"{room.version}:{room.changed_at}"
