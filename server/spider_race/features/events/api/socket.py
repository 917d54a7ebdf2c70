"""Following, entering and playing an event."""

from msgspec.structs import replace

from ....game.refusal import Refusal
from ....net.session import Session
from ..messages import Attempt, Enter, FollowEvent, UnfollowEvent, Withdraw
from ..service.events import Events, not_open
from ..store.seasons import Season
from ..views.boards import may_cast
from ..views.event import EventReader
from .finding import find
from .followers import EventFollowers, Following


class SocketApi:
    def __init__(self, events: Events) -> None:
        self._events = events
        self.followers = EventFollowers(events)

    async def follow(self, session: Session, message: FollowEvent) -> None:
        session.limits.requests.spend(session.address)  # it costs what the route costs
        season = await find(self._events, session, message.event, player=session.player.id, key=message.key)
        await self._show(session, season, Following(season.event.code, message.key))

    async def unfollow(self, session: Session, message: UnfollowEvent) -> None:
        self.followers.remove(session)

    async def enter(self, session: Session, message: Enter) -> None:
        session.limits.requests.spend(session.address)
        asked_at, season = self._events.now(), await self._enter(session, message.event)
        before = self.followers.following.get(session)
        carried = before.carried if before and before.code == season.event.code and session.visit else ""
        await self._show(session, season, Following(season.event.code, entered_at=asked_at, carried=carried))

    async def withdraw(self, session: Session, message: Withdraw) -> None:
        session.limits.requests.spend(session.address)
        code = (await self._find(session, message.event)).event.code
        await self._show(session, await self._events.withdraw(code, session.player.id), Following(code))

    async def attempt(self, session: Session, message: Attempt) -> None:
        season = await self._enter(session, message.event)
        code, following = season.event.code, self.followers.following.get(session)
        if following is None or following.code != code:
            following = Following(code, version=season.version, stale=True)
            self.followers.add(session, following)
        # A `together` round takes in a whole school from one address, and its size is bounded anyway.
        before_new = (lambda: None) if season.event.plan.together else session.allow_room
        try:
            room = await self._events.attempt(code, session.player, before_new)
            await session.hub.entry.join(session, session.player, room)
        except Refusal as refusal:
            if refusal.code == "no_such_room":  # the round has closed just now, and taken the lobby with it
                raise not_open("waiting" if season.event.has_more else "finished") from None
            raise
        finally:
            if following.entered_at is None:
                following.entered_at = self._events.now()

    async def _find(self, session: Session, text: str) -> Season:
        return await find(self._events, session, text, player=session.player.id)

    async def _enter(self, session: Session, text: str) -> Season:
        season = await self._find(session, text)
        if season.event.plan.members and not session.signed_in:
            raise Refusal("sign_in_first", "This event is for members who have signed in.")
        if session.player.bot and not season.event.plan.programs:
            raise Refusal("not_allowed", "This event is for people, and this player is a program.")
        return await self._events.enter(
            season.event.code,
            session.player.id,
            lambda plan: session.limits.stored.spend(session.address, plan.entrant_kb),
        )

    async def _show(self, session: Session, season: Season, following: Following) -> None:
        view = await EventReader(self._events, season).view(player=session.player.id)
        following.sent = replace(view, casting=may_cast(season, session.player.id, following.key))
        session.send(following.sent)
        self.followers.follow(session, season, following)
