"""News for a chat, in each service's own form, where no name or title can mention, link or mark up. Pure."""

import html
import re
import unicodedata
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

TOP = 5

Form = Literal["discord", "slack", "teams", "google", "other"]

_LONGEST_PART = 80  # with every sign escaped, a message is still under Discord's 2,000 characters
_NO_PREVIEWS = 4  # Discord's SUPPRESS_EMBEDS
# A service makes a mention, a link, an emoji or a date of such a sign and what follows it, whatever is escaped.
_TRIGGER = re.compile(r"[@#<{](?=\S)|[.:](?=[^\s\d])|(?<!\d):(?=\d)|(?<=\d\.\d)(?=\d{0,2}\.\d)")
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]()#@]|^[-+]|(?<=\d)\.(?= )", re.MULTILINE)
# Google Chat has no escapes, so signs that look the same stand in.
_LOOK_ALIKES = str.maketrans("*_~`<>[]|#\\&", "∗ˍ∼ˋ‹›［］∣＃⧵＆")
_BULLET = re.compile(r"^[-+](?= )", re.MULTILINE)


class Bulletin(NamedTuple):
    """A heading and a table. The text of either may be anybody's."""

    heading: Sequence[str]
    rows: Sequence[tuple[int, str, str]] = ()  # place, name, result


def chat_body(form: Form, bulletins: Sequence[Bulletin], link: str | None) -> dict[str, Any]:
    lines = [line for each in bulletins for line in _lines(each)]
    text, end = "\n".join(lines), f"\n{link}" if link else ""
    match form:
        case "discord":
            content = _MARKDOWN.sub(r"\\\g<0>", text) + end
            return {"content": content, "allowed_mentions": {"parse": []}, "flags": _NO_PREVIEWS}
        case "slack":
            return {"text": html.escape(text + end, quote=False), "mrkdwn": False, "unfurl_links": False}
        case "teams":
            card = _adaptive_card(lines, link)
            attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "content": card}
            return {"type": "message", "attachments": [attachment]}
        case "google" | "other":
            return {"text": _BULLET.sub("–", text.translate(_LOOK_ALIKES)) + end}


def _adaptive_card(lines: Sequence[str], link: str | None) -> dict[str, Any]:
    """Unlike a TextBlock, a TextRun is not read as Markdown."""
    return {
        "type": "AdaptiveCard",
        "version": "1.2",
        "body": [
            {"type": "RichTextBlock", "spacing": "None", "inlines": [{"type": "TextRun", "text": line}]}
            for line in lines
        ],
        "actions": [{"type": "Action.OpenUrl", "title": link.partition("://")[2], "url": link}] if link else [],
    }


def _lines(bulletin: Bulletin) -> list[str]:
    rows = (f"{place}. {_inert(name)} · {_inert(result)}" for place, name, result in bulletin.rows)
    return [" · ".join(map(_inert, bulletin.heading)), *rows]


def _inert(text: str) -> str:
    """A space of no width parts each trigger from what follows, and right-to-left text is kept in its own place."""
    text = _TRIGGER.sub("\\g<0>\u200b", " ".join(text.split())[:_LONGEST_PART])
    return f"\u2068{text}\u2069" if any(unicodedata.bidirectional(sign) in ("R", "AL") for sign in text) else text
