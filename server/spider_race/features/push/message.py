"""What a push says, as Declarative Web Push, which Safari shows by itself and the service worker elsewhere."""

import hashlib
import os
from collections.abc import Sequence
from urllib.parse import urlsplit

from msgspec import json

from ..notices import NoticeView
from ..sender import Post, Target, Wording
from . import rules, sealing
from .rules import Device

_MOST_OTHERS = 3
_LONGEST_LINE = 100  # so that eight texts of the widest characters still fit in a push


def _notification(device: Device, notices: Sequence[NoticeView], words: Wording) -> dict[str, str]:
    def said(notice: NoticeView, part: str) -> str:
        return words.filled(f"{notice.text}.{part}", notice.facts)[:_LONGEST_LINE]

    first, *others = notices
    lines = [said(first, "body"), *(f"{said(each, 'title')}: {said(each, 'body')}" for each in others[:_MOST_OTHERS])]
    return {
        "title": said(first, "title"),
        "body": "\n".join(lines),
        "navigate": device.base + first.path,
        "tag": first.topic,
        "lang": words.language,
    }


def post(device: Device, target: Target, notices: Sequence[NoticeView], words: Wording, key: int, now: int) -> Post:
    """One push for all the notices, the most urgent first."""
    first, text = notices[0], json.encode({"web_push": 8030, "notification": _notification(device, notices, words)})
    headers = {
        "authorization": sealing.authorization(key, target.origin, f"https://{urlsplit(device.base).netloc}", now),
        "content-encoding": "aes128gcm",
        "content-type": "application/octet-stream",
        "ttl": str(rules.seconds_to_live(device, first.kind, first.until, now)),
        "urgency": "high" if first.kind in ("starting", "invitation") else "normal",
    }
    if not target.service.endswith(".apple.com"):  # which is known to refuse topics
        # The service drops an undelivered push on the same topic. The secret keeps it from reading the topic.
        headers["topic"] = hashlib.sha256(f"{device.auth}{first.topic}".encode()).hexdigest()[:32]
    return Post(target, sealing.seal(text, device.p256dh, device.auth, sealing.new_key(), os.urandom(16)), headers)
