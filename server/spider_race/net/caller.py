"""Whoever asks something of the server, over a socket or over HTTP, and what that costs their address."""

import contextlib
from collections.abc import Iterator

from ..game.refusal import Refusal
from ..live.hub import Hub
from ..live.rooms import unchanged
from ..live.turns import Asker
from ..race.names import clean_code
from ..store.rooms import Snapshot
from .limits import Limits

_GUESSES = ("no_such_", "bad_link")  # how their refusals' codes begin


class Caller:
    __slots__ = ("address", "hub", "limits")

    def __init__(self, hub: Hub, limits: Limits, address: str) -> None:
        self.hub, self.limits, self.address = hub, limits, address

    @contextlib.contextmanager
    def guessing(self) -> Iterator[None]:
        """Around a look-up by code. Past the limit even a right one is refused, or guessing would go on."""
        self.limits.wrong_codes.check(self.address)
        try:
            yield
        except Refusal as refusal:
            if refusal.code.startswith(_GUESSES):
                self.limits.wrong_codes.spend(self.address)
            raise

    def as_asker(self, player: str | None) -> Asker:
        """The address is hashed, with this process's own salt, since an asker may be written to Redis."""
        return Asker(player, hash(self.address) if self.limits.on else None)

    def allow_room(self) -> None:
        if self.hub.lease.nearly_full:
            raise Refusal("server_full", "The server's store is nearly full, so it opens no new rooms for now.")
        self.limits.stored.check(self.address)
        self.limits.rooms.spend(self.address)

    async def read_room(self, code: str) -> Snapshot:
        """By a code that the caller gave. If its time is up and the due work has not come to it, it is ended first."""
        with self.guessing():
            room, _ = snapshot = await self.hub.rooms.read(clean_code(code))
        if room.phase != "finished" and room.ends_at is not None and self.hub.clock.now() >= room.ends_at:
            return await self.hub.rooms.change(room.code, unchanged, fresh=True)
        return snapshot
