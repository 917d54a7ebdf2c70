"""Notices as a player gets them."""

from msgspec import Struct

from ...race.notice import Facts, NoticeKind


class NoticeView(Struct, tag="notice"):
    id: str
    kind: NoticeKind
    topic: str  # it replaces an earlier notice on this topic
    at: int
    until: int
    path: str
    read: bool
    text: str
    facts: Facts


class NoticeGone(Struct, tag="notice_gone"):
    topic: str


class NoticeList(Struct):
    notices: list[NoticeView]
