"""Words a club's posts, and hands them to the sender. A post holds names and results, and never a card or a seed."""

from collections.abc import Sequence

from msgspec import json
from msgspec.structs import replace

from ...live.hub import Hub
from ...net.addresses import Addresses
from ...race.room import SUIT_COUNTS
from ...store import players
from ..clubs import Club, Clubs
from ..events import EventNews
from ..sender import STALE_MS, Bulletin, Outcome, Post, Sender, Wording, chat_body, listed_hosts
from . import services, store
from .store import Chat

_ROWS_A_DAY = 9  # shared among the suit counts that were played

News = tuple[int, Sequence[Bulletin], str]  # when it happened, what to say, and the path of its page


class Poster:
    def __init__(self, hub: Hub) -> None:
        self._store, self._now, self._sender = hub.store, hub.clock.now, Sender(hub)
        self.clubs, self._events = Clubs(hub), EventNews(hub)
        self.listed = listed_hosts(hub.settings.outbound_hosts)
        self._base = Addresses(hub.settings, hub.settings.port).invite_base

    async def is_vouched_for(self, club: Club, chat: Chat) -> bool:
        """The channel may be its connecter's own, so it gets only what they may still see."""
        return chat.by in club.members and await players.is_welcome(self._store, chat.by)

    async def after_day(self, name: str) -> int | None:
        """Due work for CLUB:DATE."""
        code, date = name.split(":")
        if (at := await self.clubs.days.closes_at(date)) > self._now():
            return at
        await self._announce(code, f"day:{date}")
        return None

    async def follow_event(self, name: str) -> int | None:
        """Due work for CLUB:EVENT:SEASON, after each change of the event."""
        code, event, season = name.split(":")
        moments, now = await self._events.moments(event, int(season)), self._now()
        for what in (what for what, at in moments.items() if at <= now):
            await self._announce(code, f"event:{event}:{season}:{what}")
        return min((at for at in moments.values() if at > now), default=None)

    async def _announce(self, code: str, what: str) -> None:
        if await store.read(self._store, code):
            await store.announce(self._store, code, what)

    async def post(self, name: str) -> int | None:
        """Due work for CLUB:WHAT:…"""
        code, *what = name.split(":")
        club, chat = await self.clubs.find(code), await store.read(self._store, code)
        if club is None or chat is None or not await self.is_vouched_for(club, chat):
            return None
        if (found := services.recognise(chat.url or "", self.listed)) is None:
            return None

        async def compose(words: Wording) -> Post | None:
            if (news := await self._news(club, what, words)) is None or self._now() > news[0] + STALE_MS:
                return None
            (form, target), (_, (first, *others), path) = found, news
            bulletins = [first._replace(heading=[club.name, *first.heading]), *others]
            return Post(target, json.encode(chat_body(form, bulletins, (self._base or chat.base) + path)))

        async def tried(outcome: Outcome, next_at: int | None) -> None:
            await store.revise(self._store, code, lambda it: self._after(it, outcome) if it.url == chat.url else it)

        return await self._sender.deliver("_".join(["chat", code, *what]), compose, tried, chat.language)

    def _after(self, chat: Chat, outcome: Outcome) -> Chat:
        chat = replace(chat, url=None if outcome.gone else chat.url, failure=outcome.failure, status=outcome.status)
        if outcome.failure:
            return replace(chat, failed_at=self._now())
        return replace(chat, worked_at=self._now(), failed_at=None)

    async def _news(self, club: Club, what: Sequence[str], words: Wording) -> News | None:
        match what:
            case ["hello", at]:
                return int(at), [Bulletin([words.text("chat.greeting")])], f"c/{club.code}"
            case ["day", date]:
                return await self._day(club, date, words)
            case [_, event, season, moment] if told := await self._events.told(event, int(season), moment, words):
                return told[0], [told[1]], f"e/{event}"
        return None

    async def _day(self, club: Club, date: str, words: Wording) -> News | None:
        days = self.clubs.days
        tables = {suits: table for suits in SUIT_COUNTS if (table := await days.table(club, date, suits))}
        bulletins = [Bulletin([words.text("daily.title"), date])]
        for suits, table in tables.items():
            best = table[: _ROWS_A_DAY // len(tables)]
            rows = [(each.place or 0, each.name, words.outcome(each.runs, each.headway, each.ms)) for each in best]
            bulletins.append(
                Bulletin([words.count("format.suits", suits), words.count("daily.players", len(table))], rows)
            )
        return (await days.closes_at(date), bulletins, f"c/{club.code}") if tables else None
