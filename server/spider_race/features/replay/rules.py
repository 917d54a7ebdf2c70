"""The job that makes a replay's file."""

import msgspec

from ...race.replay import replay_of
from ...race.room import Logs, Names, Room


def replay_file(room: Room, logs: Logs, names: Names) -> bytes:
    """For a room whose deal is public. It takes no time of day, so that all who ask make the same call."""
    assert room.public_at is not None
    return msgspec.json.encode(replay_of(room, logs, names, room.public_at))
