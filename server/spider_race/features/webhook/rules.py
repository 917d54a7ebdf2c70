"""A message that Discord and Slack can both show, its signature, and when it is tried again. Pure."""

import base64
import hmac
import html
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from msgspec import Struct, json

TOP = 5
WAITS_SECONDS = (5, 30, 120, 600, 1800, 3600, 7200, 14400)  # after each try but the last
STALE_MS = 86_400_000  # from the end of what the message tells of

_LONGEST_PART = 80  # with every sign escaped, a message is still under Discord's 2,000 characters
_NO_PREVIEWS = 4  # Discord's SUPPRESS_EMBEDS
# Either service makes a mention, a link or an emoji of such a sign and what follows it, whatever is escaped.
_TRIGGER = re.compile(r"[@#<](?=\S)|[.:](?=[^\s\d])|(?<!\d):(?=\d)|(?<=\d\.\d)(?=\d{0,2}\.\d)")
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]()#@]|^[-+]|(?<=\d)\.(?= )", re.MULTILINE)


@dataclass(frozen=True)
class Notice:
    ended_at: int
    heading: Sequence[str]
    rows: Sequence[tuple[int, str, str]]  # place, name, result
    players: int
    path: str  # of its page
    data: Struct  # for programs


def body(kind: str, notice: Notice, site: str, players: str, link: str | None) -> bytes:
    """Discord shows `content` and Slack `text`. Each passes over the other's fields."""
    lines = [
        " · ".join(_inert(part) for part in (site, *notice.heading, players)),
        *(f"{place}. {_inert(name)} · {_inert(result)}" for place, name, result in notice.rows),
    ]
    text, end = "\n".join(lines), f"\n{link}" if link else ""
    return json.encode(
        {
            "type": kind,
            "timestamp": datetime.fromtimestamp(notice.ended_at // 1000, UTC),
            "data": notice.data,
            "url": link,
            "content": _MARKDOWN.sub(r"\\\g<0>", text) + end,
            "allowed_mentions": {"parse": []},
            "flags": _NO_PREVIEWS,
            "text": html.escape(text + end, quote=False),
            "mrkdwn": False,
            "unfurl_links": False,
        }
    )


def _inert(text: str) -> str:
    """A space of no width parts each trigger from what follows, and right-to-left text is kept in its own place."""
    text = _TRIGGER.sub("\\g<0>\u200b", " ".join(text.split())[:_LONGEST_PART])
    return f"\u2068{text}\u2069" if any(unicodedata.bidirectional(sign) in ("R", "AL") for sign in text) else text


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


def next_try(tries: int, retry_after: str, now: int) -> int | None:
    """After so many have failed. The receiver may ask for a longer wait, up to our longest."""
    if tries > len(WAITS_SECONDS):
        return None
    asked = float(retry_after) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", retry_after) else 0
    return now + round(1000 * max(WAITS_SECONDS[tries - 1], min(asked, WAITS_SECONDS[-1])))
