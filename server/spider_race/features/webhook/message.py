"""A message that Discord and Slack can both show, and its signature."""

import base64
import hmac
from datetime import UTC, datetime
from typing import NamedTuple

from msgspec import Struct, json

from ..sender import Bulletin, chat_body


class Result(NamedTuple):
    ended_at: int
    bulletin: Bulletin
    path: str  # of its page
    data: Struct  # for programs


def body(kind: str, result: Result, site: str, link: str | None) -> bytes:
    """Discord shows `content` and Slack `text`. Each passes over the other's fields."""
    shown = [result.bulletin._replace(heading=[site, *result.bulletin.heading])]
    at = datetime.fromtimestamp(result.ended_at // 1000, UTC)
    facts = {"type": kind, "timestamp": at, "data": result.data, "url": link}
    return json.encode(facts | chat_body("discord", shown, link) | chat_body("slack", shown, link))


def signing_key(secret: str) -> bytes:
    """Standard Webhooks writes a key as `whsec_` and base64. Raises `ValueError` if that is broken."""
    if not secret.startswith("whsec_"):
        return secret.encode()
    return base64.b64decode(secret.removeprefix("whsec_"), validate=True)


def headers(key: bytes, message_id: str, now: int, content: bytes) -> dict[str, str]:
    """As Standard Webhooks has them."""
    seconds = str(now // 1000)
    digest = hmac.digest(key, f"{message_id}.{seconds}.".encode() + content, "sha256")
    return {
        "content-type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": seconds,
        "webhook-signature": f"v1,{base64.b64encode(digest).decode()}",
    }
