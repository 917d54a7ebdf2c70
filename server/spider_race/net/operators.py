"""The one guard of every path under /api/admin, whether or not a route is there."""

from typing import Annotated

from msgspec import Struct

from ..game.refusal import Refusal
from ..live.operator import Operator
from ..store import admin_passes
from .call import Call
from .cookies import Cookie, require_own_page
from .endpoint import Credential

COOKIE = Cookie("console", admin_passes.SECONDS["session"])


def is_guarded(path: str) -> bool:
    return f"{path}/".startswith("/api/admin/")


async def _signed_in(call: Call) -> str | None:
    session = COOKIE.get(call)
    return session and await admin_passes.holder(call.hub.store, "session", session, call.hub.clock.now())


async def admit(call: Call) -> None:
    """A read may come from no page at all, as a typed address or a script's does. A change must come from ours."""
    if not (by := await _signed_in(call)):
        raise Refusal("bad_token", "This is for the console. `spider-race admin login` prints a link that signs in.")
    headers = call.request.headers
    from_no_page = "origin" not in headers and headers.get("sec-fetch-site", "none") == "none"
    if not (from_no_page and call.request.method in ("GET", "HEAD")):
        require_own_page(call)
    call.request.state.operator = Operator(call.hub, f"{by} (console)")


async def _admitted(call: Call) -> Operator:
    call.reply.headers["cache-control"] = "no-store"  # or Back could show it after signing out
    operator: Operator = call.request.state.operator
    return operator


_SCHEME = {
    "type": "apiKey",
    "in": "cookie",
    "name": "spider-race-console",
    "description": "Set by the link that `spider-race admin login` prints. Its name has a suffix for the site.",
}
AtConsole = Annotated[Operator, Credential(_admitted, "console", _SCHEME)]  # for every route under /api/admin


class Reasoned(Struct, kw_only=True, forbid_unknown_fields=True):
    """The body of a deed."""

    reason: str = ""


class Nothing(Struct):
    pass
