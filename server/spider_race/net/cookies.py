"""Cookies that belong to one site alone, and the check that a request comes from that site's own page."""

import hashlib
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from ..game.refusal import Refusal
from .call import Call


def from_own_page(call: Call) -> bool:
    """SameSite lets a sibling port or subdomain pass, and this does not. Nor does --allowed-origins count.

    Over plain HTTP a browser sends no Sec-Fetch-Site, and no Origin with a GET, which is then not known to be ours.
    """
    headers = call.request.headers
    if "sec-fetch-site" in headers:
        return headers["sec-fetch-site"] == "same-origin"
    return call.addresses.is_own(headers.get("origin", ""), headers.get("host", ""))


def require_own_page(call: Call) -> None:
    if not from_own_page(call):
        raise Refusal("bad_origin", "Only this site's own pages may ask for that.")


class Cookie(NamedTuple):
    """A secret that the browser sends only to one path of the site, and that no other subdomain can plant.

    One cookie cannot be both: browsers guard only names that begin with `__Host-`, and send those to every path.
    So the secret goes in a cookie for its path, and its hash in a `__Host-` cookie that vouches for it.
    """

    purpose: str
    seconds: int
    path: str = ""  # under the site's own

    def get(self, call: Call) -> str | None:
        """None too if two vouch: a neighbour on the host has planted one, and we cannot tell which."""
        pairs = [part.strip().partition("=") for part in ";".join(call.request.headers.getlist("cookie")).split(";")]
        wide, narrow = ([value for key, _, value in pairs if key == scope["key"]] for scope in self._scopes(call))
        if len(wide) != 1:
            return None
        return next((secret for secret in narrow if _digest(secret) == wide[0]), wide[0])

    def set(self, call: Call, value: str) -> None:
        wide, narrow = self._scopes(call)
        if narrow["path"] != wide["path"]:  # Otherwise the wide cookie goes no further, and can hold the secret itself.
            call.reply.set_cookie(value=value, max_age=self.seconds, **narrow)
            value = _digest(value)
        call.reply.set_cookie(value=value, max_age=self.seconds, **wide)

    def clear(self, call: Call) -> None:
        for scope in self._scopes(call):
            call.reply.delete_cookie(**scope)

    def _scopes(self, call: Call) -> tuple[dict[str, Any], dict[str, Any]]:
        """Cookies ignore ports, and a path covers those below it. So the name tells the sites of one host apart."""
        base = urlsplit(call.own_base)
        name, secure = f"spider-race-{self.purpose}-{_digest(base.netloc + base.path)[:8]}", base.scheme == "https"
        wide = {"key": f"__Host-{name}", "path": "/"} if secure else {"key": name, "path": base.path}
        narrow = {"key": f"__Secure-{name}" if secure else f"{name}-secret", "path": base.path + self.path}
        shared = {"httponly": True, "samesite": "strict", "secure": secure}
        return wide | shared, narrow | shared


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
