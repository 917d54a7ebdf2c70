"""The messages of a quick match."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ...net.messages import Text
from ...race.room import Suits
from .rules.rating import Void


class Match(Struct, tag="match"):
    suits: Suits = 1
    now: bool = False


class CancelMatch(Struct, tag="cancel_match"):
    pass


class Queued(Struct, tag="queued"):
    suits: int
    since: int
    rating: int
    alone: bool  # nobody else is known to be on the site


class BotOffer(Struct, tag="bot_offer"):
    suits: int


class MatchCancelled(Struct, tag="match_cancelled"):
    pass


class GetRecordings(Struct, tag="get_recordings"):
    seen: Annotated[list[Text], Meta(max_length=100)] = []  # the codes of results that need not be told again


class Waiting(Struct):
    code: str
    suits: int
    since: int
    until: int


class Result(Struct):
    code: str
    suits: int
    void: Void | None
    result: Literal["won", "lost", "drawn"] | None
    opponent: str | None
    name: str | None
    before: int | None
    after: int | None
    replay: bool  # false once it is no longer kept


class RecordingList(Struct, tag="recordings"):
    waiting: list[Waiting]
    results: list[Result]
