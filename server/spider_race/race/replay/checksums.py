"""Four hex digits for each value of a replay, so that an edit which breaks no rule is still found, and named.

Anyone can work them out again: they show damage and careless edits, not forgery.
"""

import unicodedata
from binascii import crc_hqx
from collections.abc import Iterator

from msgspec import UNSET

from ...game.actions import number
from .document import Game, Replay

_DIGITS = 4
# The order of all values is part of the format.
_OF_RULES = ("suits", "undo", "relaxed", "face_up", "countdown", "time_limit", "grace")
_OF_RACE = ("code", "kind", "named", "seed", "kpatience", "starts_at", "ends_at", "ended")
_OF_GAME = ("player", "name", "kind", "status", "place", "ms", "seq", "runs", "headway", "done_ms")


def checksums(replay: Replay) -> str:
    return "".join(_checksum(text) for _, text in _values(replay))


def first_change(replay: Replay) -> str | None:
    """The first value that does not fit its checksum, in words."""
    if replay.checksums is None:
        return None
    written, at = replay.checksums.lower(), 0
    for what, text in _values(replay):
        # A letter that an editor's encoding has spoilt is no change to the race.
        if _checksum(text) != written[at : at + _DIGITS] and not (what.startswith("the name") and "\ufffd" in text):
            return what
        at += _DIGITS
    return None if at == len(written) else "the length of the checksums"


def who(replay: Replay, index: int) -> str:
    return f"{replay.players[index].name} (players[{index}])"


def _checksum(text: str) -> str:
    return f"{crc_hqx(text.encode(), 0xFFFF):04x}"


def _values(replay: Replay) -> Iterator[tuple[str, str]]:
    for name in _OF_RULES:
        yield f"the rule {name}", _text(getattr(replay.rules, name))
    for name in _OF_RACE:
        yield f"the {name} of the race", _text(getattr(replay, name))
    for part, lists in (("columns", replay.layout.columns), ("stock", replay.layout.stock)):
        for outer, cards in enumerate(lists):
            for inner, card in enumerate(cards):
                yield f"the card at layout.{part}[{outer}][{inner}]", f"{outer} {card.strip().upper()}"
    for seq, action in enumerate(replay.solution or (), 1):
        yield f"action {seq} of the solution", str(number(action))
    yield "the length of the solution", f"{len(replay.solution or ())} actions"
    yield "the number of players", str(len(replay.players))
    for index, game in enumerate(replay.players):
        yield from _game_values(game, who(replay, index))


def _game_values(game: Game, whose: str) -> Iterator[tuple[str, str]]:
    for seq, action in enumerate(game.actions, 1):
        yield f"action {seq} of {whose}", f"{number(action)} {action.ms}"
    yield f"the number of actions of {whose}", f"{len(game.actions)} actions"
    for name in _OF_GAME:
        yield f"the {name} of {whose}", _text(getattr(game, name))
    if game.credit:
        yield f"the credit of {whose}", str(game.credit)


def _text(value: object) -> str:
    if value is None or value is UNSET:
        return ""
    return unicodedata.normalize("NFC", value) if isinstance(value, str) else str(value).lower()
