"""The operator's refused words. One is matched as a whole word, so that it does not refuse those that contain it.

`word*`, `*word` and `*word*` also match within a longer one, and `+word` lets that longer one through.
An emoji is matched wherever it stands.
"""

import re
import string
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby

from ....game.refusal import Refusal
from ....race.names import PUNCTUATION, fold, spelling

MOST_WORDS = 2000
LONGEST_WORD = 40

# Cyrillic and Greek letters that pass for Latin ones, in one of their two cases.
_LOOKALIKES = str.maketrans("авекмнорстухіјѕαβεικνορτυχı", "abekmhopctyxijsabeikvoptuxi")
_STAND_INS = [str.maketrans("013457@$!", f"o{one}eastasi") for one in "il"]
_SIGNS_FOR_LETTERS = str.maketrans("@$", "as")
_WORD = re.compile(rf"[^\s{re.escape(string.punctuation + PUNCTUATION)}]+")
_DRAWN_OUT = re.compile(r"(\D)\1{2,}")
_VIETNAMESE = re.compile("[ơư\u1ea0-\u1ef9]")  # Its accents tell most words apart, so there they count.


def could_match(word: str) -> bool:
    return _has_emoji(word) or bool(_parts(fold(word)))


def clean_word(word: str) -> str:
    shown = f"{word[:LONGEST_WORD]!r}"
    if len(word) > LONGEST_WORD:
        raise Refusal("bad_message", f"A refused word has at most {LONGEST_WORD} characters; {shown} has {len(word)}.")
    if "*" in (word if word.startswith("+") else word.strip("*")):
        raise Refusal("bad_message", f"In {shown}: a * stands first or last, and not in a word that begins with +.")
    return word


class WordList:
    def __init__(self, words: Iterable[str]) -> None:
        self._allowed: set[str] = set()
        self._needles: dict[str, str] = {}
        for word in words:
            if word.startswith("+"):
                self._allowed.update(_WORD.findall(word[1:].casefold()))
            else:
                self._needles |= dict.fromkeys(_needles(word), word)

    def match(self, text: str) -> str | None:
        """The word that refuses this text, if any."""
        if not self._needles:
            return None
        text = _WORD.sub(lambda found: "|" if found[0].casefold() in self._allowed else found[0], text)
        readings = {f" {' '.join(reading)} " for reading in _readings(text)}
        haystack = "|".join([*readings, "".join(fold(text).split())] if _has_emoji(text) else readings)
        found = (word for needle, word in self._needles.items() if needle in haystack and _whole(needle, haystack))
        return next(found, None)


def _needles(word: str) -> list[str]:
    if _has_emoji(word):
        return ["".join(fold(word).strip("*").split())]
    start, end = " " * (not word.startswith("*")), " " * (not word.endswith("*"))
    parts = _parts(spelling(word) if _VIETNAMESE.search(spelling(word)) else fold(word).translate(_SIGNS_FOR_LETTERS))
    return [start + gap.join(parts) + end for gap in (" ", "")]


def _has_emoji(text: str) -> bool:
    return not text.isascii() and any(unicodedata.category(sign) == "So" for sign in fold(text))


def _whole(needle: str, haystack: str) -> bool:
    """A mark belongs to the letter before it, so หม is not in หมี."""
    return any(not unicodedata.category(f"{rest} "[0]).startswith("M") for rest in haystack.split(needle)[1:])


def _parts(folded: str) -> list[str]:
    """The runs of letters, and those of digits."""
    return ["".join(run) for kind, run in groupby(folded.translate(_LOOKALIKES), _kind) if kind in "LN"]


def _kind(sign: str) -> str:
    return unicodedata.category(sign)[0].replace("M", "L")


def _readings(text: str) -> Iterator[list[str]]:
    """The words that someone might see in a text: through odd capitals, stand-ins, drawn-out and spaced-out letters."""
    yield _parts(spelling(text))
    for folded in {fold(text), fold(_parted_at_capitals(text))}:
        for plain in {folded, *(_without_stand_ins(folded, table) for table in _STAND_INS)}:
            for short in {plain, _DRAWN_OUT.sub(r"\1", plain), _DRAWN_OUT.sub(r"\1\1", plain)}:
                yield (parts := _parts(short))
                runs = groupby(parts, key=lambda part: len(part) == 1)
                yield [("" if single else " ").join(run) for single, run in runs]


def _parted_at_capitals(text: str) -> str:
    pairs = zip(" " + text, text, strict=False)
    return "".join(" " * (before.islower() and letter.isupper()) + letter for before, letter in pairs)


def _without_stand_ins(folded: str, table: dict[int, int]) -> str:
    """A number stays a number."""
    return " ".join(part.translate(table) if any(map(str.isalpha, part)) else part for part in folded.split())
