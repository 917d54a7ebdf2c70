"""Values from a request's query string and headers."""

from typing import TypeVar

import msgspec
from starlette.requests import Request

from ..game.refusal import Refusal

Query = TypeVar("Query", bound=msgspec.Struct)


def parsed(request: Request, kind: type[Query]) -> Query:
    """The whole query, for a route that takes the same fields as a message. An empty value counts as left out."""
    given = {name: value.strip() for name, value in request.query_params.items() if value.strip()}
    try:
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal("bad_message", f"The query is not right: {error}.".replace("$.", "")) from None


def number(request: Request, name: str, default: int, least: int, most: int) -> int:
    text = request.query_params.get(name, "").strip() or str(default)
    if not (text.isascii() and text.isdigit() and len(text) < 12 and least <= int(text) <= most):
        raise Refusal("bad_message", f"`{name}` is a whole number from {least} to {most}.")
    return int(text)


def suits(request: Request) -> int:
    text = request.query_params.get("suits", "").strip() or "1"
    if text not in ("1", "2", "4"):
        raise Refusal("bad_message", "`suits` is 1, 2 or 4.")
    return int(text)


def bearer(request: Request) -> str | None:
    """Any other scheme is for a proxy in front."""
    scheme, _, secret = request.headers.get("authorization", "").strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def link_base(request: Request) -> str:
    """Where a link that is to be opened on another device begins."""
    addresses = request.state.site.addresses
    return str(addresses.invite_base or f"{request.url.scheme}://{request.url.netloc[:260]}{addresses.base}")
