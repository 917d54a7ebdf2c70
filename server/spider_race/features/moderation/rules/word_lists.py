"""Reads a list of words as people keep one: in a text file with comments, or in a spreadsheet with a title."""

import csv
import re
from collections.abc import Iterable

from ....game.refusal import Refusal
from .words import clean_word, could_match

_COMMENT = re.compile(r"^\s*[\"']?(#|//|sep=).*|\s#\s.*")
_BULLET = re.compile(r"^[ \t]*[-–*•][ \t]+", re.MULTILINE)
_NUMBER = re.compile(r"^ *(\d+)(?:[.)](?=\s)|(?=[,;\t]))", re.MULTILINE)
_CURLY_QUOTES = re.compile("[“”„«»]")
_HEADING = re.compile(r"words?|terms?|phrases?|ord")
_TITLE = re.compile(r"(?=.* ).*(\bwords\b|\bord\b|liste?\b)")
_TITLE_ROWS = 5


def _rows(lines: Iterable[str]) -> list[list[str]]:
    plain = (re.sub(r"[;\t]", ",", line).strip("\ufeff ") + "\n" for line in lines)
    try:
        rows = list(csv.reader(plain, skipinitialspace=True, strict=True))
    except csv.Error:
        raise Refusal("bad_message", 'A " is not closed, or has more behind it than a comma.') from None
    return [[" ".join(cell.strip(" \"'").split()).lower() for cell in row] for row in rows]


def listed_words(text: str) -> list[str]:
    """All that is typed, as whatever is on the list must be possible to take off."""
    return [cell for row in _rows(text.splitlines()) for cell in row if cell]


def split_words(text: str) -> list[str]:
    """One to a line, or parted by commas, semicolons or tabs. Dividers, comments and headings are passed over."""
    lines = _without_markers(text).splitlines()
    rows = _rows(_COMMENT.sub("", line) for line in lines if not _COMMENT.fullmatch(line))
    words = [clean_word(cell) for row in _body(rows) for cell in row if could_match(cell)]
    if text.strip() and not words:
        raise Refusal("bad_message", "That holds no word: only comments, or signs that are no letter, digit or emoji.")
    return list(dict.fromkeys(words))


def _without_markers(text: str) -> str:
    """Numbers go only from a list that counts 1, 2. Elsewhere one may be meant, as in 22. juli."""
    text = _BULLET.sub("", _CURLY_QUOTES.sub("", text.lstrip("\ufeff")))
    return _NUMBER.sub("", text) if {"1", "2"} <= set(_NUMBER.findall(text)) else text


def _body(rows: list[list[str]]) -> list[list[str]]:
    """The rows below the title, and under a heading such as `word` that column alone."""
    filled = [number for number, row in enumerate(rows) if any(row)]
    for number in filled[:-1][:_TITLE_ROWS]:
        for column, cell in enumerate(rows[number]):
            if _HEADING.fullmatch(cell):
                return [row[column : column + 1] for row in rows[number + 1 :]]
    if len(filled) < 2:
        return rows
    first = [cell for cell in rows[filled[0]] if cell]
    if len(first) == 1 and _TITLE.match(first[0]):
        return rows[filled[0] + 1 :]
    stands_apart = filled[1] > filled[0] + 1 and filled[-1] - filled[1] == len(filled) - 2 > 0
    if len(first) == 1 and " " in first[0] and stands_apart:
        what = "If it is, begin it with #. If it is to be refused, take out the empty line below it."
        raise Refusal("bad_message", f"{first[0][:60]!r} looks like a title. {what}")
    return rows
