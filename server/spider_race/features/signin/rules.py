"""Recovery codes, and what an account's claims come to."""

import hashlib
import secrets
from typing import NamedTuple

from ...game.refusal import Refusal
from ...race.names import CODE_LETTERS, LONGEST_NAME, clean_name

_GROUPS, _GROUP_LENGTH = 5, 4  # 20 of 24 letters are 91 bits


class Account(NamedTuple):
    subject: str
    name: str | None
    until: int


class Identity(NamedTuple):
    """Whom the provider has confirmed."""

    account: str
    name: str | None


class Attempt(NamedTuple):
    """What ties a login at the provider to the page that began it."""

    state: str
    nonce: str
    verifier: str


def attempt_of(secret: str) -> Attempt:
    """All three follow from a secret that only that page holds, so no server has to remember them."""
    return Attempt(*(_digest(f"{purpose} {secret}") for purpose in Attempt._fields))


def new_code() -> str:
    groups = ("".join(secrets.choice(CODE_LETTERS) for _ in range(_GROUP_LENGTH)) for _ in range(_GROUPS))
    return "-".join(groups)


def code_digest(typed: str) -> str:
    """The same in any letter case, and whatever stands between the letters."""
    letters = "".join(filter(str.isalnum, typed)).upper()
    if len(letters) != _GROUPS * _GROUP_LENGTH:
        why = f"A recovery code has {_GROUPS * _GROUP_LENGTH} letters and digits; this has {len(letters)}."
        raise Refusal("bad_link", why, length=len(letters))
    return _digest(letters)


def shown_name(claim: object) -> str | None:
    """A name that we cannot show is no reason to shut its owner out."""
    try:
        return clean_name(" ".join(claim.split())[:LONGEST_NAME]) if isinstance(claim, str) else None
    except Refusal:
        return None


def bad_jwt(cause: str) -> Refusal:
    return Refusal("bad_token", f"The JWT {cause}.")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
