"""Asks the features whether a name or a title may be shown to others."""

from ..game.refusal import Refusal
from ..race.names import clean_line
from .hub import Hub


async def allowed(hub: Hub, text: str | None) -> str | None:
    """The text, or None if it is refused. For a name that is no reason to shut its owner out."""
    for refuses in filter(None, (feature.refuses for feature in hub.features)):
        if text and await refuses(text):
            return None
    return text


async def require_allowed(hub: Hub, text: str, what: str) -> str:
    """The refusal does not say which word it was, or the list could be read out of it."""
    if await allowed(hub, text) is None:
        raise Refusal("refused_word", f"That {what} holds a word that this site does not allow.", field=what)
    return text


async def clean_words(hub: Hub, text: str, field: str, longest: int) -> str:
    """A line that a host has written for others to see. A refusal names the field."""
    try:
        return await require_allowed(hub, clean_line(text, field, longest), field)
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.message, field=field) from None


async def clean_note(hub: Hub, text: str, longest: int) -> str:
    """It may be empty, and its lines are joined."""
    line = " ".join(text.split())
    return line and await clean_words(hub, line, "note", longest)
