"""What this layer needs of a connection."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from ..game.refusal import Refusal
from ..store.appender import Outlet

if TYPE_CHECKING:
    from .mirror import Mirror
    from .racer import Racer

Encoder = Callable[[Struct], bytes]


class Peer(Outlet, Protocol):
    visit: "Visit | None"
    closed: bool
    encode: Encoder  # one for each format, shared by all who speak it
    write: Callable[[bytes], None]  # takes what `encode` made, or several of those joined; never waits

    def send(self, message: Struct) -> None: ...

    def refuse(self, refusal: Refusal, seq: int | None = None) -> None: ...


class Visit:
    """A connection's stay in a room."""

    __slots__ = ("caster_key", "epoch", "mirror", "peer", "player", "racer", "since", "watching")

    def __init__(self, peer: Peer, player: str, mirror: "Mirror", since: int, epoch: str | None = None) -> None:
        self.peer, self.player, self.mirror, self.since = peer, player, mirror, since
        self.epoch = epoch  # None for a mere spectator
        self.racer: Racer | None = None
        self.watching = False  # whether the audience, and not the mirror, tells it what happens
        self.caster_key: str | None = None  # what a spectator showed


def broadcast(visits: Iterable[Visit], message: Struct) -> None:
    """Encodes once for each format."""
    frames: dict[Encoder, bytes] = {}
    for visit in visits:
        peer = visit.peer
        frame = frames.get(peer.encode)
        if frame is None:
            frame = frames[peer.encode] = peer.encode(message)
        peer.write(frame)
