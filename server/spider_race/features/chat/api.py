"""A host's say over the club's chat. Its address is a secret, which no answer gives back, even to a host."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from ...game.refusal import wrong
from ...live.hub import Hub
from ...net.call import Call
from ...net.endpoint import Bearer
from ..clubs import Club
from ..sender import Failure, Form
from . import services, store
from .service import Poster
from .store import Chat


class _Channel(Struct):
    url: str
    language: Annotated[str, Meta(max_length=20)] | None = None  # of the posts; by default, the site's


class ChatView(Struct):
    # `gone`: the service has ended the address. `orphaned`: the host who connected it has left or is banned.
    # `unlisted`: the site no longer allows its host.
    state: Literal["none", "connected", "gone", "orphaned", "unlisted"]
    service: Form | None = None
    worked_at: int | None = None
    failed_at: int | None = None
    failure: Failure | None = None
    status: int | None = None  # of the last try's answer


class ChatApi:
    def __init__(self, hub: Hub, poster: Poster) -> None:
        self._hub, self._poster, self._clubs = hub, poster, poster.clubs

    async def get(self, call: Call, player: Bearer) -> ChatView:
        """For a host: when the chat last worked, and why the last try failed, if it did."""
        return await self._view(await self._clubs.asked_for(call, player.id, host=True))

    async def connect(self, call: Call, player: Bearer, body: _Channel) -> ChatView:
        """For a host: connects a channel by its webhook's address, in place of any other, and posts a greeting."""
        club, url = await self._clubs.asked_for(call, player.id, host=True), body.url.strip().strip("<>\"'")
        if (found := services.recognise(url, self._poster.listed)) is None:
            why = (
                "is not a webhook's address at Discord, Slack, Teams or Google Chat, nor at a host that this site lists"
            )
            raise wrong("url", why)
        call.allow_room()
        chat = Chat(url, found[0], player.id, self._hub.clock.now(), call.link_base, body.language)
        await store.connect(self._hub.store, club.code, chat)
        if await self._clubs.find(club.code) is None:  # its clearing up may have come first
            await store.disconnect(self._hub.store, club.code)
        return await self._view(club)

    async def disconnect(self, call: Call, player: Bearer) -> ChatView:
        """For a host: ends the posts, and forgets the address."""
        await store.disconnect(self._hub.store, (await self._clubs.asked_for(call, player.id, host=True)).code)
        return ChatView("none")

    async def _view(self, club: Club) -> ChatView:
        if (chat := await store.read(self._hub.store, club.code)) is None:
            return ChatView("none")
        view = ChatView("connected", chat.form, chat.worked_at, chat.failed_at, chat.failure, chat.status)
        if chat.url is None:
            view.state = "gone"
        elif not await self._poster.is_vouched_for(club, chat):
            view.state = "orphaned"
        elif not services.recognise(chat.url, self._poster.listed):
            view.state = "unlisted"
        return view

    async def export(self, player: str, data: dict[str, Any]) -> None:
        chats = await store.of_player(self._hub.store, player)
        data["chats"] = [{"club": club, "service": chat.form, "connected_at": chat.at} for club, chat in chats.items()]
