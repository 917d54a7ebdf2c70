"""Who may see what of a race, and how late."""

import hmac
from typing import Literal

from ....race.room import Room

Sight = Literal["progress", "outlines", "delayed", "live"]

OUTLINE_MS = 5000


def is_caster(room: Room, player: str | None, key: str | None) -> bool:
    organiser = room.organiser
    if organiser is None:
        return False
    if player == organiser.player:
        return True
    return key is not None and hmac.compare_digest(key.encode(errors="replace"), organiser.caster_key.encode())


def sight(room: Room, player: str | None, caster: bool, now: int) -> Sight:
    seat = room.seat(player) if player else None
    playing = seat is not None and seat.status in ("waiting", "racing")
    if room.deal_is_public(now) and not playing:
        return "live"
    if room.policy.shared_deal:
        return "progress"  # a spectator can go on to play the same deal, and even heights would tell them moves
    if playing or (room.spectate == "blind" and not caster):
        return "outlines"
    return "delayed" if room.delay else "live"


def shown_until(room: Room, sees: Sight, now: int) -> int:
    """The ms of the race that a delayed board or an outline shows; below 0, not even the opening position.

    Outlines go by the race's clock, so that arriving again and again gives no more of them.
    """
    assert room.starts_at is not None
    ms = now - room.starts_at - 1000 * room.delay
    return ms - ms % OUTLINE_MS if sees == "outlines" else ms


def shown_at(room: Room, sees: Sight, ms: int) -> int:
    """The first instant at which `shown_until` has reached `ms`."""
    assert room.starts_at is not None
    return room.starts_at + 1000 * room.delay + (ms + -ms % OUTLINE_MS if sees == "outlines" else ms)
