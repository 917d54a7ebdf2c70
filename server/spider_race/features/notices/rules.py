"""Which notices a player's list takes and keeps."""

from collections.abc import Collection, Iterable
from typing import Literal

from ...race.notice import Notice
from ...race.room import Record

MOST_KEPT = 100

State = Literal["unread", "read", "withdrawn"]


class Kept(Record, frozen=True):
    """A withdrawn notice is kept until its time is up, so that work which runs again does not bring it back."""

    notice: Notice
    state: State = "unread"

    @property
    def id(self) -> str:
        return f"{self.notice.topic}@{self.notice.at}"


def is_new(notice: Notice, held: Iterable[Kept]) -> bool:
    return not any(each.notice.topic == notice.topic and each.notice.at >= notice.at for each in held)


def standing(held: Iterable[Kept], now: int) -> list[Kept]:
    """Newest first."""
    found = (each for each in held if each.state != "withdrawn" and now < each.notice.until)
    return sorted(found, key=lambda each: -each.notice.at)


def making_way(held: Collection[Kept], now: int) -> list[str]:
    """The topics that go as one more comes: those whose time is up, and from a full list the oldest that was read."""
    expired = [each.notice.topic for each in held if each.notice.until <= now]
    if expired or len(held) < MOST_KEPT:
        return expired
    return [min(held, key=lambda each: (each.state == "unread", each.notice.at)).notice.topic]
