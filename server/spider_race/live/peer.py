"""What this layer needs of a connection."""

import logging
from collections.abc import Callable, Iterable
from typing import Annotated, Protocol

from msgspec import Meta, Struct

from ..game import actions
from ..game.refusal import Refusal
from .round_trip import RoundTrip

logger = logging.getLogger(__name__)

Encoder = Callable[[Struct], bytes]
RequestId = Annotated[int, Meta(ge=-(2**53), le=2**53)] | Annotated[str, Meta(max_length=64)]
Seq = Annotated[int, Meta(ge=1, le=2**31 - 1)]


class MoveAction(actions.Move, frozen=True, tag="move"):
    seq: Seq
    id: RequestId | None = None


class DealAction(actions.Deal, frozen=True, tag="deal"):
    seq: Seq
    id: RequestId | None = None


class UndoAction(actions.Undo, frozen=True, tag="undo"):
    seq: Seq
    id: RequestId | None = None


class RestartAction(actions.Restart, frozen=True, tag="restart"):
    seq: Seq
    id: RequestId | None = None


SentAction = MoveAction | DealAction | UndoAction | RestartAction
ACTIONS = (MoveAction, DealAction, UndoAction, RestartAction)


class Peer(Protocol):
    closed: bool
    encode: Encoder  # one for each format, shared by all who speak it
    write: Callable[[bytes], None]  # takes what `encode` made, or several of those joined; never waits
    round_trip: RoundTrip

    def send(self, message: Struct) -> None: ...

    def confirmation(self, request: RequestId) -> bytes:
        """The frame which says that all the answers to a request have been sent."""

    def refuse(self, refusal: Refusal, seq: int | None = None, request: RequestId | None = None) -> None: ...


class Outbox:
    """Gathers frames, so that each peer's take one write, and the writes come in a row, which makes each cheaper.

    Whoever adds to it sends it before anything else is written to those peers.
    """

    def __init__(self) -> None:
        self._frames: dict[Peer, bytes] = {}

    def add(self, peer: Peer, frame: bytes) -> None:
        self._frames[peer] = self._frames.get(peer, b"") + frame

    def send(self) -> None:
        gathered, self._frames = self._frames, {}
        for peer, frames in gathered.items():
            try:
                peer.write(frames)
            except Exception:
                logger.exception("A write to a socket failed")


def broadcast(peers: Iterable[Peer], message: Struct) -> None:
    """Encodes once for each format."""
    frames: dict[Encoder, bytes] = {}
    for peer in peers:
        frame = frames.get(peer.encode)
        if frame is None:
            frame = frames[peer.encode] = peer.encode(message)
        peer.write(frame)
