"""One HTTP request, as a route sees it."""

from typing import Annotated
from urllib.parse import quote

from msgspec import Meta
from starlette.requests import Request
from starlette.responses import Response

from ..game.refusal import Refusal
from ..live.hub import Hub
from ..race.room import Player
from ..store import players
from . import qr
from .addresses import Addresses
from .caller import Caller
from .limits import QR_WORK, Limits

Offset = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Limit = Annotated[int, Meta(ge=1, le=100)]


class Call(Caller):
    def __init__(self, hub: Hub, limits: Limits, addresses: Addresses, request: Request) -> None:
        super().__init__(hub, limits, getattr(request.state, "address", ""))  # the metrics port notes none
        self.request, self.addresses = request, addresses
        self.path: dict[str, str] = request.path_params
        self.reply = Response(status_code=204)  # only its headers count: they join the answer's, unless that refuses

    def name_file(self, name: str, disposition: str = "attachment") -> None:
        self.reply.headers["content-disposition"] = f'{disposition}; filename="{name}"'
        self.reply.headers["cache-control"] = "no-store"

    @property
    def bearer(self) -> str | None:
        """Any other scheme is for a proxy in front."""
        scheme, _, secret = self.request.headers.get("authorization", "").strip().partition(" ")
        return secret.strip() if scheme.lower() == "bearer" else None

    async def player(self) -> Player:
        if self.bearer is None:
            raise Refusal("bad_token", "This route needs the header `Authorization: Bearer TOKEN`.")
        return await players.by_token(self.hub.store, self.bearer, self.hub.clock.now())

    async def asker(self) -> str | None:
        """The player's id, on a route that strangers may use too."""
        return None if self.bearer is None else (await self.player()).id

    @property
    def link_base(self) -> str:
        """Where a link that is to be opened on another device begins."""
        return self.addresses.invite_base or self.own_base

    @property
    def own_base(self) -> str:
        """Where this browser's pages begin."""
        if self.hub.settings.public_url and self.addresses.invite_base:
            return self.addresses.invite_base
        url = self.request.url
        return f"{url.scheme}://{url.netloc[:260]}{self.addresses.base}"

    def share_link(self, path: str) -> str:
        """A link to one of our pages, for other people. With --share-url it leads to the site that embeds us."""
        template = self.addresses.share_url
        return template.replace("{path}", quote(path)) if template else self.link_base + path

    async def qr_code(self, path: str) -> bytes:
        """The `share_link` of a page, as an SVG picture."""
        self.limits.work.spend(self.address, QR_WORK)
        return await self.hub.compute.quick.run(qr.svg, self.share_link(path))
