"""The HTTP application: the features' routes behind one gate for sub-path, limits, operators and headers."""

from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..game.refusal import Refusal
from ..race.names import PUNCTUATION
from . import operators
from .call import Call
from .responses import error_response
from .site import Site


def application(site: Site) -> Starlette:
    def refused(request: Request, refusal: Exception) -> Response:
        assert isinstance(refusal, Refusal)
        if refusal.code == "not_found" and (methods := _methods(request)) and request.method not in methods:
            return _no_route(request, HTTPException(405))  # the pages' route took a GET of another method's path
        site.hub.metrics.refusal(refusal.code)
        return error_response(refusal, site.statuses.get(refusal.code))

    app = Starlette(
        routes=site.routes,
        middleware=[
            Middleware(
                CORSMiddleware,
                allow_origins=site.addresses.origins,
                allow_methods=["GET", "POST", "PUT", "DELETE"],
                allow_headers=["authorization", "content-type"],
            ),
            Middleware(_EveryRequest, site),
            Middleware(GZipMiddleware, minimum_size=1024, compresslevel=3),
        ],
        exception_handlers={Refusal: refused, HTTPException: _no_route, ClientDisconnect: _gone, Exception: _failed},
    )
    app.router.redirect_slashes = False  # a redirect would lose the sub-path
    return app


def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    code = "not_found" if error.status_code == 404 else "bad_message"
    response = error_response(Refusal(code, f"{error.detail}."), error.status_code)
    if error.status_code == 405:
        response.headers["allow"] = ", ".join(sorted(_methods(request) or ("GET", "HEAD")))
    return response


def _methods(request: Request) -> set[str]:
    """Those of all the routes for this path, where Starlette would name the first's. The pages' route fits any path."""
    routes = (route for route in request.app.routes if isinstance(route, Route) and route.path != "/{path:path}")
    fitting = (route for route in routes if route.path_regex.match(request.scope["path"]))
    return {method for route in fitting for method in route.methods or ()}


def _gone(request: Request, error: Exception) -> Response:
    """The client left or was cut off before its body had come. Nobody reads this, and the server has not failed."""
    return Response(status_code=400)


def _failed(request: Request, error: Exception) -> Response:
    return error_response(Refusal("internal", "The server failed at that. Its log says why."))


class _EveryRequest:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        ancestors = " ".join(["'self'", *site.addresses.origins])
        self._headers = {
            "content-security-policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
            f"base-uri 'self'; form-action 'self'; frame-ancestors {ancestors}",
            "x-content-type-options": "nosniff",
            "referrer-policy": "no-referrer",
            "cache-control": "no-cache",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        site = self._site
        peer = (scope.get("client") or ("",))[0]
        asked = Headers(scope=scope)
        address = site.addresses.client(peer, asked.getlist("x-forwarded-for"))
        scope["scheme"] = site.addresses.forwarded_scheme(peer, asked.get("x-forwarded-proto", "")) or scope["scheme"]
        scope["path"] = site.addresses.within(scope["path"].rstrip(PUNCTUATION)).rstrip("/") or "/"
        scope["state"] = {"address": address}

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in self._headers.items():
                    headers.setdefault(name, value)
                # A strong tag stands for the file's own bytes, so a compressed copy may only have a weak one.
                if headers.get("etag", "").startswith('"') and "gzip" in asked.get("accept-encoding", ""):
                    headers["etag"] = "W/" + headers["etag"]
            await send(message)

        app = self._app
        if not scope["path"].startswith(("/static/", "/js/", "/healthz")):
            try:
                site.limits.requests.spend(address)
                if operators.is_guarded(scope["path"]):
                    await operators.admit(Call(site.hub, site.limits, site.addresses, Request(scope)))
            except Refusal as refusal:
                site.hub.metrics.refusal(refusal.code)
                app = error_response(refusal)
        await app(scope, receive, with_headers)
