"""Refusals over HTTP."""

import msgspec
from msgspec import Struct
from starlette.responses import Response

from ..game.refusal import Refusal

_CODES = {
    400: "bad_message bad_seq empty_column hello_first illegal_move name_locked not_in_room not_racing "
    "replaced room_full sign_in_first slow_reader slow_request stock_empty too_many_actions "
    "undo_refused",
    401: "bad_token",
    403: "bad_origin banned not_allowed not_host not_public removed",
    404: "bad_link no_such_player no_such_room not_found",
    429: "rate_limited",
    500: "internal",
    503: "no_deal server_full unavailable",
}
# The core's refusals. A feature adds its own with `Feature.refusals`.
STATUSES = {code: status for status, codes in _CODES.items() for code in codes.split()}


class Refused(Struct, omit_defaults=True):
    code: str
    message: str
    details: dict[str, str | int] = {}


def error_response(refusal: Refusal, status: int | None = None) -> Response:
    status = status or STATUSES.get(refusal.code, 400)
    headers = {"cache-control": "no-store"} | ({"www-authenticate": "Bearer"} if status == 401 else {})
    body = msgspec.json.encode(Refused(refusal.code, refusal.message, refusal.details))
    return Response(body, status, headers, media_type="application/json")
