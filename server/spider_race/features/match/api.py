"""The queue on the socket, and ratings over HTTP."""

from msgspec import Struct

from ...game.refusal import Refusal
from ...net.call import Call, Limit, Offset
from ...net.session import Session
from ...race.room import Suits
from ...store import players
from . import recording_list
from .local_queue import LocalQueue
from .messages import CancelMatch, GetRecordings, Match, MatchCancelled
from .play_now import PlayNow
from .rules.rating import Change, Settlement, Void
from .store.ratings import Ratings


class _RatingsQuery(Struct):
    suits: Suits = 1
    offset: Offset = 0
    limit: Limit = 50
    around: str = ""
    established: bool = False


class RatingRow(Struct):
    place: int
    player: str
    name: str
    rating: int
    provisional: bool
    matches: int
    wins: int


class RatingPage(Struct):
    suits: int
    total: int
    offset: int
    entries: list[RatingRow]


class RatingChanges(Struct):
    settled: bool
    void: Void | None
    changes: tuple[Change, ...]


async def match(queue: LocalQueue, play_now: PlayNow, session: Session, message: Match) -> None:
    await session.require_ranked()
    session.allow_room()
    await queue.cancel(session)
    await (play_now.enter if message.now else queue.wait)(session, message.suits)


async def cancel(queue: LocalQueue, session: Session, message: CancelMatch) -> None:
    await queue.cancel(session)
    session.send(MatchCancelled())


async def get_recordings(session: Session, message: GetRecordings) -> None:
    if message.seen:
        await recording_list.mark_seen(session.hub, session.player.id, message.seen)
    session.send(await recording_list.listing(session.hub, session.player.id))


async def get_ratings(call: Call, query: _RatingsQuery) -> RatingPage:
    """A page of the ratings, best first. With `around`, it is the page that has that player in its middle."""
    ratings, offset = Ratings(call.hub.store, query.suits), query.offset
    ranking = ratings.established if query.established else ratings.ranking
    if query.around and (index := await ranking.index(query.around.lower())) is not None:
        offset = max(0, index - query.limit // 2)
    page = await ranking.page(offset, query.limit)
    named = await players.names(call.hub.store, (row.player for row in page.rows))
    entries = [
        RatingRow(row.place, row.player, named[row.player].name, *row.entry.shown())
        for row in page.rows
        if row.player in named
    ]
    return RatingPage(query.suits, page.total, offset, entries)


async def get_settlement(call: Call) -> RatingChanges:
    """What a quick match did to its players' ratings."""
    room = (await call.read_room(call.path["code"])).room
    if not room.policy.rated:
        raise Refusal("not_found", "Only a quick match changes ratings.")
    found = await Ratings(call.hub.store, room.rules.suits).settlement(room.code)
    settlement = found or Settlement()
    return RatingChanges(found is not None, settlement.void, settlement.changes)
