"""One process's front: the messages that it understands, its routes, and its open sessions."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from itertools import starmap

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from ..live.hub import Hub
from .addresses import Addresses
from .call import Call
from .codec import with_id
from .endpoint import Endpoint
from .feature import Feature, Greeter, Titler
from .heads import Head
from .responses import STATUSES
from .session import Switchboard


class Site(Switchboard):
    def __init__(self, hub: Hub, port: int) -> None:
        super().__init__(hub)
        self.settings = hub.settings
        self.addresses = Addresses(hub.settings, port)
        self.replies: list[type[Struct]] = []
        self.routes: list[BaseRoute] = []
        self.endpoints: list[Endpoint] = []
        self.on_hello: list[Greeter] = []
        self.about: list[Callable[[], Awaitable[Mapping[str, str]]]] = []
        self.pages: set[str] = set()
        self.heads = {"": Head(listed=True), "learn": Head("learn.title", "learn.lead", listed=True)}
        self.titles: dict[str, Titler] = {}
        self.preloads = {"": "pages/home.js", "r": "room/page.js"}
        self.kept_offline: list[str] = []
        self.statuses = dict(STATUSES)
        hub.metrics.expect(STATUSES)

    def install(self, feature: Feature) -> None:
        self.hub.install(feature)
        self.handlers |= {with_id(kind): handler for kind, handler in feature.messages.items()}
        self.for_onlookers += tuple(feature.for_onlookers)
        self.replies += feature.replies
        self.pages.update(feature.pages)
        self.heads |= feature.heads
        self.titles |= feature.titles
        self.preloads |= feature.preloads
        self.kept_offline += feature.kept_offline
        self.statuses |= feature.refusals
        self.hub.metrics.expect(feature.refusals)
        self.about += filter(None, [feature.about_site])
        self.on_hello += filter(None, [feature.on_hello])
        self.on_close += filter(None, [feature.on_close])
        for endpoint in starmap(Endpoint, feature.routes.items()):
            self.endpoints.append(endpoint)
            self.routes.append(self.route(endpoint))

    def route(self, endpoint: Endpoint) -> Route:
        return Route(endpoint.path, partial(self._answer, endpoint), methods=[endpoint.method])

    async def _answer(self, endpoint: Endpoint, request: Request) -> Response:
        return await endpoint.respond(Call(self.hub, self.limits, self.addresses, request))
