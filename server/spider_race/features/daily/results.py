"""What the webhook tells of a daily whose deal has become public."""

from msgspec import Struct

from ...race.room import Suits
from ..rounds import EntryView
from ..sender import TOP, Bulletin, Wording
from ..webhook import Result
from .messages import PageQuery
from .reader import Reader
from .service import Daily
from .store.leaderboard import Leaderboard

_SUITS: dict[str, Suits] = {"1": 1, "2": 2, "4": 4}


class DailyResult(Struct, frozen=True):
    date: str
    suits: int
    total: int
    top: list[EntryView]


async def result(daily: Daily, name: str, words: Wording) -> Result | None:
    """`name` is DATE:SUITS. A deal that nobody played is no news."""
    date, _, suits = name.partition(":")
    if not await Leaderboard(daily.hub.store, date, int(suits)).version():
        return None
    board = await Reader(daily).board(PageQuery(_SUITS[suits], date, limit=TOP))
    if board.public_at is None:
        return None
    suit_count, players = words.count("format.suits", board.suits), words.count("daily.players", board.total)
    rows = [(each.place or 0, each.name, words.outcome(each.runs, each.headway, each.ms)) for each in board.entries]
    return Result(
        ended_at=board.public_at,
        bulletin=Bulletin([words.text("daily.title"), date, suit_count, players], rows),
        path=f"daily/{date}?suits={suits}",
        data=DailyResult(date, board.suits, board.total, board.entries),
    )
