"""The daily deal, on the socket and over HTTP."""

from functools import partial

from ...game.refusal import Refusal
from ...net.endpoint import Asker, Bearer
from ...net.messages import Preparing
from ...net.session import Session
from ...store import players
from .followers import BoardFollowers
from .messages import (
    ArchiveQuery,
    AskBoard,
    AskStatus,
    LeaderboardView,
    MonthQuery,
    PastDays,
    PastDeal,
    PlayDaily,
    PlayedMonth,
    PlayersPageQuery,
    StatusView,
    Unfollow,
    Which,
)
from .reader import Reader
from .service import Daily


class DailyApi:
    def __init__(self, daily: Daily) -> None:
        self._hub, self._daily = daily.hub, daily
        self.followers = BoardFollowers(self._daily)

    async def play(self, session: Session, message: PlayDaily) -> None:
        await session.require_ranked()
        while True:
            suits = message.suits or await self._daily.first_offered()
            today = await self._daily.challenge(suits, partial(session.send, Preparing(suits)))
            code = await self._daily.attempt(today, session.player, session.allow_room)
            try:
                await self._hub.entry.join(session, session.player, code)
                return
            except Refusal as refusal:
                if refusal.code != "no_such_room":
                    raise
            # Midnight may have taken the lobby just now, and then the next day's is opened.
            if self._hub.clock.now() < today.ends_at:
                await self._daily.replace_lost(today, session.player.id, code)

    async def status(self, session: Session, message: AskStatus) -> None:
        session.limits.requests.spend(session.address)
        session.send(await Reader(self._daily).status(session.player.id))

    async def board(self, session: Session, message: AskBoard) -> None:
        session.limits.requests.spend(session.address)  # it costs what the route costs
        reader = Reader(self._daily)
        view = await reader.with_player(await reader.board(message), session.player.id, own=True)
        self.followers.remove(session)
        session.send(view)
        if message.follow:
            self.followers.follow(session, message, view)

    async def unfollow(self, session: Session, message: Unfollow) -> None:
        self.followers.remove(session)

    async def get_board(self, query: PlayersPageQuery, asker: Asker) -> LeaderboardView:
        """A page of a day's leaderboard. With `player` or a token, also that player's entry and neighbours."""
        reader, player = Reader(self._daily), query.player.lower() or asker
        if player and not players.ID.fullmatch(player):
            raise Refusal("bad_message", "`player` takes a player's id, which is 16 hex digits.")
        view = await reader.board(query)
        return await reader.with_player(view, player, own=player == asker) if player else view

    async def get_status(self, asker: Asker) -> StatusView:
        """Today's date and end. With a token, also the player's streak and attempts."""
        return await Reader(self._daily).status(asker)

    async def get_month(self, player: Bearer, query: MonthQuery) -> PlayedMonth:
        """The deals that the player has finished in a month, `YYYY-MM`. By default it is this month."""
        return await Reader(self._daily).month(player.id, query.month)

    async def get_archive(self, query: ArchiveQuery) -> PastDays:
        """Past days, newest first. `next` is the `before` of the next page."""
        return await Reader(self._daily).archive(query)

    async def get_deal(self, query: Which) -> PastDeal:
        """A day's deal and a winning line, once it is public."""
        return await Reader(self._daily).deal(query)
