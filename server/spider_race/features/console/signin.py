"""The console's page, and the way in and out."""

import html
from typing import Annotated

import msgspec
from msgspec import Struct
from starlette.responses import HTMLResponse, Response

from ...game.refusal import Refusal
from ...live.operator import Operator
from ...net.call import Call
from ...net.endpoint import Answer
from ...net.operators import COOKIE, AtConsole, Nothing
from ...own_site import LOGO, own_site
from ...store import admin_passes

_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'self'; form-action 'self'; frame-ancestors 'none'",
    "cross-origin-opener-policy": "same-origin",
}

Page = Annotated[Response, Answer(media="text/html")]


class SignedIn(Struct):
    by: str


async def get_page(call: Call) -> Page:
    """The console's page, which holds nothing secret."""
    own = own_site(call.hub.settings)
    site = {"name": call.hub.settings.site_name, "language": own.language}  # the console speaks only our languages
    described = msgspec.json.encode({**site, "logo": LOGO in own.files}).decode()
    page = own.page("features/console/index.html", call.addresses.base)
    return HTMLResponse(page.replace("__SITE__", html.escape(described)), headers=_HEADERS)


async def spend_link(call: Call) -> SignedIn:
    """Signs one browser in to the console. A GET of the link, as by a mail scanner, only shows a button for this."""
    hub = call.hub
    if not (spent := await admin_passes.spend_link(hub.store, call.path["link"], hub.clock.now())):
        raise Refusal("bad_token", "This link is used or too old. `spider-race admin login` prints a new one.")
    by, session = spent
    await Operator(hub, by).record("login", "", "", "")
    COOKIE.set(call, session)
    return SignedIn(by)


async def get_session(operator: AtConsole) -> SignedIn:
    """Who is signed in to the console."""
    return SignedIn(operator.by)


async def end_session(call: Call, operator: AtConsole) -> Nothing:
    """Signs this browser out of the console."""
    await admin_passes.end(call.hub.store, COOKIE.get(call) or "")
    COOKIE.clear(call)
    return Nothing()
