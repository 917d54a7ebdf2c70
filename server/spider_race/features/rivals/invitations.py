"""An invitation is a notice, and nothing else is stored of it. Whether it still holds is looked up when it is shown."""

from typing import Literal

from ...game.refusal import Refusal
from ...live.hub import Hub
from ...net.caller import Caller
from ...net.limits import hourly
from ...race.notice import Facts, Notice
from ...store import players
from ...store.store import DAY_MS
from ..events import Seasons, may_see, no_such_event
from ..notices import Notices
from .service import Rivals
from .store import blocks

Place = Literal["room", "event"]

MOST_AN_HOUR, MOST_AN_HOUR_TO_ONE = 60, 6
LASTS_MS: dict[Place, int] = {"room": 600_000, "event": 7 * DAY_MS}
_PAGES = {"room": "r", "event": "e"}


def _topic(sender: str, place: Place) -> str:
    """A sender has one invitation of each sort in a list, so nobody can fill it."""
    return f"invitation:{sender}:{place}"


class Invitations:
    def __init__(self, hub: Hub, rivals: Rivals) -> None:
        self._hub, self._store, self._rivals = hub, hub.store, rivals
        self._notices, self._seasons = Notices(hub), Seasons(hub.store)
        self._sent = hourly(hub.settings, MOST_AN_HOUR, f"A player may send {MOST_AN_HOUR} invitations an hour.")
        self._sent_to = hourly(
            hub.settings, MOST_AN_HOUR_TO_ONE, f"A player may invite another {MOST_AN_HOUR_TO_ONE} times an hour."
        )

    async def send(self, caller: Caller, sender: str, guest: str, place: Place, code: str) -> int:
        """Returns when it expires. Nothing here depends on a block of the sender, who must not learn of one."""
        if not await self._rivals.know_each_other(sender, guest) or not await players.is_welcome(self._store, guest):
            raise Refusal("not_allowed", "You can invite only a rival, or a member of one of your clubs.")
        if await blocks.has_blocked(self._store, sender, guest):
            raise Refusal("not_allowed", "You have blocked this player.")
        with caller.guessing():
            await self._require_open(sender, guest, place, code)
        self._sent.check(sender)
        self._sent_to.spend(f"{sender}:{guest}")
        self._sent.spend(sender)
        now, text = self._hub.clock.now(), f"rivals.{place}Invitation"
        until, path = now + LASTS_MS[place], f"{_PAGES[place]}/{code}"
        await self._notices.tell(
            [guest], Notice("invitation", _topic(sender, place), path, text, now, until, {place: code}, sender)
        )
        return until

    async def _require_open(self, sender: str, guest: str, place: Place, code: str) -> Facts | None:
        """What an invitation says of its lobby or event, or None if the guest is there already."""
        if place == "event":
            return await self._event(sender, guest, code)
        room = (await self._hub.rooms.read(code)).room
        if not room.member(sender):
            raise Refusal("not_allowed", "You can invite only to a lobby that you are in.")
        if room.seat(guest):
            return None
        if room.phase != "lobby" or not room.policy.hosted or len(room.players) >= room.seats:
            raise Refusal("room_full", "This room has no free seat.")
        return {"suits": room.rules.suits}

    async def _event(self, sender: str, guest: str, code: str) -> Facts | None:
        event, _, table, *_ = await self._seasons.read(code)
        if not await may_see(self._hub, event, sender):
            raise no_such_event()
        if not await may_see(self._hub, event, guest):
            raise Refusal("not_allowed", "This event is for the members of its club.")
        if sender != event.host and not table.entered(sender):
            raise Refusal("not_allowed", "You can invite only to an event that you host or have entered.")
        if guest in table.numbers:
            return None
        if not event.admits(self._hub.clock.now()) or not event.has_room(guest, table):
            raise Refusal("not_open", "Nobody more can enter this event.", cause="late")
        return {"title": event.title, "suits": event.plan.rules.suits}

    async def look_up(self, player: str, notice: Notice) -> Facts | None:
        if not await self._gets_through(player, notice):
            return None
        _, sender, sort = notice.topic.split(":")
        place: Place = "room" if sort == "room" else "event"
        try:
            return await self._require_open(sender, player, place, str(notice.facts[place]))
        except Refusal as refusal:
            if refusal.code == "unavailable":
                raise
            return None

    async def look_up_answer(self, player: str, notice: Notice) -> Facts | None:
        return {} if await self._gets_through(player, notice) else None

    async def _gets_through(self, player: str, notice: Notice) -> bool:
        assert notice.player
        blocked = await blocks.kept_apart(self._store, player, [notice.player])
        return not blocked and await players.is_welcome(self._store, notice.player)

    async def decline(self, guest: str, sender: str, place: Place, code: str) -> None:
        """The sender is told first, so that declining again after a failure finishes the job."""
        topic, now = _topic(sender, place), self._hub.clock.now()
        if (invitation := await self._notices.on_topic(guest, topic)) and invitation.facts[place] == code:
            facts: Facts = {place: code, "declined": True}
            about, until = f"declined:{guest}:{place}", now + LASTS_MS[place]
            await self._notices.tell(
                [sender], Notice("result", about, invitation.path, "rivals.declined", now, until, facts, guest)
            )
            await self._notices.withdraw(guest, topic)

    async def withdraw_all(self, guest: str, sender: str) -> None:
        for place in LASTS_MS:
            await self._notices.withdraw(guest, _topic(sender, place))
