"""Players' names and room codes."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ..game.refusal import Refusal

LONGEST_NAME = 32
DELETED_NAME, BANNED_NAME = "Deleted player", "Banned player"
CODE_LETTERS = "ACDEFGHJKMNPQRTVWXYZ3479"  # none looks like another letter or digit
CODE_LENGTH = 8
PUNCTUATION = ".,;:!?…()[]{}<>*`'\"‘’“”«»"  # what clings to a code or a link that is copied out of a sentence

_DIRECTION_MARKS = frozenset("\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_BLANK_LETTERS = frozenset("\u115f\u1160\u17b4\u17b5\u180b\u180c\u180d\u180f\u2800\u3164\uffa0")


def clean_name(text: str) -> str:
    return clean_line(text, "name", LONGEST_NAME)


def clean_line(text: str, what: str, longest: int) -> str:
    """One line of a player's own text, which others will see."""
    name = unicodedata.normalize("NFC", text.replace("\ufeff", "")).strip()
    for letter in name:
        if letter in _DIRECTION_MARKS or unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp"):
            raise Refusal(
                "bad_message", f"A {what} cannot hold the control or direction character U+{ord(letter):04X}."
            )
    name = " ".join(name.split())
    if not _shape(name):
        raise Refusal("bad_message", f"A {what} needs at least one visible character.")
    if len(name) > longest:
        raise Refusal("bad_message", f"A {what} has at most {longest} characters; this one has {len(name)}.")
    return name


def told_apart(names: Iterable[str]) -> list[str]:
    """Numbers each name that would look like an earlier one."""
    taken: set[str] = set()
    numbers: dict[str, int] = {}  # the last that each shape was given, so that a crowd of namesakes costs little
    shown = []
    for name in names:
        choice, shape = name, _shape(name)
        while _shape(choice) in taken:
            numbers[shape] = numbers.get(shape, 1) + 1
            choice = f"{name} ({numbers[shape]})"
        taken.add(_shape(choice))
        shown.append(choice)
    return shown


def fold(text: str) -> str:
    """Without letter case, styles of letter, accents and what cannot be seen."""
    return unicodedata.normalize("NFC", _visible(unicodedata.normalize("NFKD", text).casefold()))


def spelling(text: str) -> str:
    """As `fold`, but it keeps the accents that are part of a letter: Åse is not Ase."""
    return _visible(unicodedata.normalize("NFKC", text).casefold())


@lru_cache(8192)  # a club compares its 500 names for every answer
def _shape(name: str) -> str:
    return "".join(spelling(name).split())


def _visible(text: str) -> str:
    kept = " "
    for sign in text:
        kind = unicodedata.category(sign)
        if kind != "Cf" and sign not in _BLANK_LETTERS and (kind != "Mn" or _changes_letter(sign, kept[-1])):
            kept += sign
    return kept[1:]


def _changes_letter(mark: str, letter: str) -> bool:
    """Whether a mark makes another letter or syllable, and is no mere accent: ゴ is not コ, nor หมู หมี, nor й и.

    That holds for the scripts from Thaana on, where a mark stands in the same block of Unicode as its letters.
    """
    own_mark = letter >= "\u0780" and ord(mark) >> 8 == ord(letter) >> 8
    return (own_mark and mark != letter) or letter + mark == "и\u0306"


def clean_code(text: str) -> str:
    code = "".join(text.split()).replace("-", "").strip(PUNCTUATION).upper()
    if len(code) != CODE_LENGTH or not set(code) <= set(CODE_LETTERS):
        raise Refusal("no_such_room", f"That is not a room code: a code has {CODE_LENGTH} letters and digits.")
    return code
