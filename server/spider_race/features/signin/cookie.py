"""A spare copy of a browser's token, in a cookie, for when its storage is cleared.

The cookie authorises nothing. Only `restore` reads it, and only for our own pages. Safari deletes a site's storage
after seven days of use without a click on it (https://webkit.org/tracking-prevention/), but caps a server's cookie
only when that comes from another party behind a CNAME.
"""

from typing import Annotated

from msgspec import Meta, Struct

from ...game.refusal import Refusal
from ...net.call import Call
from ...net.cookies import Cookie, require_own_page
from ...net.endpoint import Bearer
from ...net.messages import Text
from ...store import players
from ...store.redis.client import Unavailable
from ...store.store import Store

_COOKIE = Cookie("player", 365 * 86_400, "api/browser")


class _Search(Struct):
    held: Annotated[list[Text], Meta(max_length=4)] = []  # tokens in the browser that may be another site's
    framed: bool = False


class Kept(Struct):
    player: str


class Restored(Struct):
    token: str | None
    ended: bool


async def keep(call: Call, player: Bearer) -> Kept:
    """Keeps a spare copy of the token in a cookie. Only the site's own pages may ask."""
    require_own_page(call)
    _COOKIE.set(call, call.bearer or "")
    return Kept(player.id)


async def restore(call: Call, body: _Search) -> Restored:
    """Finds a browser's token, in its cookie or among those that it holds. Only the site's own pages may ask."""
    require_own_page(call)
    spare = None if body.framed else _COOKIE.get(call)
    for token in filter(None, (spare, *body.held)):
        if await _is_ours(call.hub.store, token):
            return Restored(token, ended=False)
    return Restored(None, ended=spare is not None)


async def _is_ours(store: Store, token: str) -> bool:
    try:
        await players.by_token(store, token)
    except Unavailable:
        raise
    except Refusal as refusal:
        return refusal.code == "banned"
    return True
