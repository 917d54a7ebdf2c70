"""Reminds a player of the daily at the hour that they have chosen. The choice is a field of their own hash."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from ...game.refusal import wrong
from ...net.endpoint import Bearer
from ...race.notice import Facts, Notice
from ...store import players
from ..notices import Notices
from ..rounds.rules import find_zone
from .rules import days
from .service import Daily
from .store import attempts

DUE = "reminder"
TOPIC = "daily"


class Reminder(Struct, frozen=True, forbid_unknown_fields=True):
    hour: Annotated[int, Meta(ge=0, le=23)] | None  # null for no reminder
    timezone: Annotated[str, Meta(max_length=64)] | None = None  # by default, the site's


class Reminders:
    def __init__(self, daily: Daily) -> None:
        self._daily, self._store, self._now = daily, daily.hub.store, daily.hub.clock.now
        self._notices = Notices(daily.hub)

    async def get(self, player: Bearer) -> Reminder:
        """The hour at which the player is reminded of a daily that they have not played."""
        return await self._read(player.id)

    async def post(self, player: Bearer, body: Reminder) -> Reminder:
        """Sets the hour of the reminder, or with null ends it."""
        zone = self._daily.zone if body.timezone is None else find_zone(body.timezone)
        if zone is None:
            raise wrong("timezone", "takes a name such as Europe/Oslo or UTC")
        change, key = players.changing(self._store, player.id)
        if body.hour is None:
            await change.do("HDEL", key, "reminder").due(DUE, player.id, 0).run()
            await self._notices.withdraw(player.id, TOPIC)
        else:
            _, next_at = days.around_hour(body.hour, zone, self._now())
            change.expect(1, "EXISTS", key).do("HSET", key, "reminder", f"{body.hour} {zone.key}")
            await change.due(DUE, player.id, next_at).run()
        return await self._read(player.id)

    async def _read(self, player: str) -> Reminder:
        found = await self._store.redis.call("HGET", self._store.keys.player(player), "reminder")
        if found is None:
            return Reminder(None)
        hour, zone = found.decode().split()
        return Reminder(int(hour), zone)

    async def remind(self, player: str) -> int | None:
        """Due work, which goes on from day to day until the reminder or its player is gone."""
        chosen = await self._read(player)
        if chosen.hour is None or chosen.timezone is None:
            return None
        at, next_at = days.around_hour(chosen.hour, days.time_zone(chosen.timezone), self._now())
        today, streak = await self._daily.today(), (await attempts.streak(self._store, player, self._now())).current
        text = "daily.streakReminder" if streak else "daily.reminder"
        facts: Facts = {"date": today.date, "n": streak, "closes_at": today.ends_at}
        await self._notices.tell([player], Notice("daily", TOPIC, "daily", text, at, today.ends_at, facts))
        return next_at

    async def look_up(self, player: str, notice: Notice) -> Facts | None:
        return None if await attempts.has_played(self._store, player, str(notice.facts["date"])) else {}

    async def export(self, player: str, data: dict[str, Any]) -> None:
        data["daily_reminder"] = await self._read(player)
