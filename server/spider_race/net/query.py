"""Values from a request's query string."""

from starlette.requests import Request

from ..game.refusal import Refusal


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
