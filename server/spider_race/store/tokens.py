"""What a token is: a player's id and a secret. Only its SHA-256 is stored, as a field of the player's hash."""

import hashlib
import re
import secrets

from ..game.refusal import Refusal

_TOKEN = re.compile(r"([0-9a-f]{16})\.[\w-]{20,64}", re.ASCII)


def new(player: str) -> str:
    return f"{player}.{secrets.token_urlsafe(24)}"


def owner(token: str) -> str | None:
    """The id that the token claims, or None if it is no token at all."""
    return found[1] if (found := _TOKEN.fullmatch(token)) else None


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def field(token: str) -> str:
    return f"token:{digest(token)}"


def push_field(token_field: str) -> str:
    """Where the push address of a token's device is kept. Whatever ends the token deletes this too."""
    return token_field.replace("token:", "push:")


def among(fields: dict[str, str]) -> dict[str, int]:
    """The fields of a hash that stand for tokens, each with the instant that it holds."""
    return {name: int(at) for name, at in fields.items() if name.startswith("token:")}


def unknown() -> Refusal:
    return Refusal("bad_token", "That token is unknown, or has expired. Say hello without it to start anew.")
