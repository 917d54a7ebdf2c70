"""Checks the signed tokens by which a site with accounts of its own vouches for a player."""

import contextlib
from typing import NamedTuple

from ..game.refusal import Refusal
from ..race.names import LONGEST_NAME, clean_name
from ..settings import Settings

_LONGEST_SUBJECT = 255
_LONGEST_MS = 30 * 86_400_000


class Account(NamedTuple):
    subject: str
    name: str | None
    until: int


class Verifier:
    def __init__(self, settings: Settings) -> None:
        self._key = None
        if settings.jwt_key is not None:
            from .jwt_key import Key  # 8 MB of libraries, which most servers do without

            self._key = Key(settings.jwt_key, settings)
            return
        for name in ("ranked_needs_jwt", "jwt_issuer", "jwt_audience"):
            if getattr(settings, name):
                raise Refusal("bad_setting", f"--{name.replace('_', '-')} needs --jwt-key, to check the tokens with.")

    def account(self, token: str, now: int) -> Account:
        if self._key is None:
            raise _bad("is of no use here: this server has no --jwt-key")
        claims = self._key.claims(token.strip())
        subject, expiry = claims["sub"], claims["exp"]
        if type(subject) not in (str, int) or not 0 < len(str(subject)) <= _LONGEST_SUBJECT:
            raise _bad(f"needs a `sub` of 1 to {_LONGEST_SUBJECT} characters")
        if type(expiry) not in (int, float) or not abs(expiry) < 1e11:
            raise _bad("needs an `exp` in seconds since 1970")
        if expiry * 1000 <= now:
            raise _bad("has expired")
        name = None
        if isinstance(claims.get("name"), str):
            with contextlib.suppress(Refusal):  # a name that we cannot show is no reason to shut its owner out
                name = clean_name(" ".join(claims["name"].split())[:LONGEST_NAME])
        return Account(str(subject), name, min(int(expiry * 1000), now + _LONGEST_MS))


def _bad(cause: str) -> Refusal:
    return Refusal("bad_token", f"The JWT {cause}.")
