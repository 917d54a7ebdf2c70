"""Reads a catalogue, and holds it against the English one. A key is a text's whole path, such as `daily.title`."""

import difflib
import json
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..bundled import WEB
from .files import broken, read_source
from .languages import FORMS, Language

NAME, DIRECTION = "language.name", "language.direction"

_ORDINAL = "format.ordinal."
_CONSTANTS = {"RUNS", "FULL_HEADWAY"}  # the browser fills these into any text
_PLURAL = re.compile(rf"(.*)_({'|'.join(FORMS)})")
_PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}", re.ASCII)
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"(\s*:)?')


class Text(NamedTuple):
    words: str  # empty until it is translated
    line: int


def our_codes() -> list[str]:
    return [path.stem for path in WEB.glob("languages/*.json")]


@cache
def ours(code: str) -> dict[str, str]:
    return {key: text.words for key, text in read(WEB / f"languages/{code}.json").items()}


def read(path: Path) -> dict[str, Text]:
    source = read_source(path)
    try:
        top = json.loads(source, object_pairs_hook=tuple)  # pairs, to notice a key that comes twice
    except json.JSONDecodeError as error:
        before = source[: error.pos].rstrip()
        if before.endswith(",") and source[error.pos :].startswith("}"):
            raise broken(path, before.count("\n") + 1, "JSON has no comma after the last text of a section.") from None
        raise broken(path, error.lineno, f"this is not JSON. {error.msg}: column {error.colno}.") from None
    except (RecursionError, ValueError):
        top = None
    if not isinstance(top, tuple):
        raise broken(path, 1, 'a catalogue is made of sections, such as {"daily": {"title": "…"}}.')
    # JSON's parser tells no lines, but it meets the keys in the order in which they stand.
    lines = (number for number, line in enumerate(source.split("\n"), 1) for it in _STRING.finditer(line) if it[1])
    texts: dict[str, Text] = {}
    for key, words, line in _flat(top, "", lines):
        if not isinstance(words, str | None) or re.search("[\ud800-\udfff]", key + (words or "")):
            raise broken(path, line, f"{key!r} must be a text in double quotes.")
        if key in texts:
            raise broken(path, line, f"{key!r} stands on line {texts[key].line} too. Keep one of them.")
        texts[key] = Text(words if words and words.strip() else "", line)
    return texts


def _flat(pairs: tuple[tuple[str, Any], ...], section: str, lines: Iterator[int]) -> Iterator[tuple[str, Any, int]]:
    for name, value in pairs:
        line = next(lines, 1)
        if isinstance(value, tuple):
            yield from _flat(value, f"{section}{name}.", lines)
        else:
            yield section + name, value, line


def nested(texts: Mapping[str, str]) -> dict[str, Any]:
    top: dict[str, Any] = {}
    for key, words in texts.items():
        *sections, name = key.split(".")
        within = top
        for section in sections:
            within = within.setdefault(section, {})
        within[name] = words
    return top


def about(language: Language) -> dict[str, str]:
    return {NAME: language.name, DIRECTION: language.direction}


def to_translate(language: Language) -> dict[str, str]:
    """Every key that the language needs, in its own plural forms, with the English that it stands for."""
    english, texts = ours("en"), about(language)
    for key, words in english.items():
        if key.startswith(_ORDINAL):
            texts |= {_ORDINAL + form: english[_ORDINAL + "other"] for form in language.ordinals}
        elif plural := _PLURAL.fullmatch(key):
            for form in language.plurals:
                like = "one" if form == "one" and form in language.single else "other"
                texts[f"{plural[1]}_{form}"] = english.get(f"{plural[1]}_{like}", words)
        else:
            texts[key] = words
    return texts


def can_be_left_out(key: str, language: Language) -> bool:
    plural = _PLURAL.fullmatch(key)
    return plural is not None and plural[2] in language.rare


def faults(texts: Mapping[str, Text], language: Language) -> dict[str, str]:
    """The texts that a page could not use, each with the reason."""
    wanted = to_translate(language)
    found = {key: _fault(key, text.words, wanted, language) for key, text in texts.items()}
    return {key: why for key, why in found.items() if why}


def _fault(key: str, words: str, wanted: Mapping[str, str], language: Language) -> str | None:
    plural = _PLURAL.fullmatch(key)
    if key not in wanted and key in (_ORDINAL + form for form in FORMS):  # spare, and never shown
        return None
    if key not in wanted:
        if (plural and f"{plural[1]}_other" in wanted) or f"{key}_other" in wanted:
            return f"{key!r} is not a plural form of {language.code}, which has _{', _'.join(language.plurals)}."
        section = key.lower().partition(".")[0]
        near = difflib.get_close_matches(key, [it for it in wanted if it.startswith(section)], 1, 0.8)
        return f"{key!r} is not a key{f'; {near[0]!r} is' if near else ''}."
    if key == DIRECTION and words not in ("", "ltr", "rtl"):
        return f'{key!r} is "ltr" or "rtl".'
    known = _placeholders(wanted[key])
    if plural:
        known |= {"n", *(name for form in FORMS for name in _placeholders(ours("en").get(f"{plural[1]}_{form}", "")))}
    if _placeholders(words) - known - _CONSTANTS or re.search("[{}]", _PLACEHOLDER.sub("", words)):
        return f"{key!r} has a placeholder that nothing fills. It can use {_braced(known) or 'none'}."
    return None


def lost_placeholders(texts: Mapping[str, Text], language: Language) -> dict[str, str]:
    """The texts that work, but leave out something that the English tells."""
    found = {}
    for key, english in to_translate(language).items():
        plural = _PLURAL.fullmatch(key)
        needed = _placeholders(english) - ({"n"} if plural and plural[2] in language.single else set())
        if key in texts and texts[key].words and (lost := needed - _placeholders(texts[key].words)):
            found[key] = f"{key!r} lacks {_braced(lost)}."
    return found


def _placeholders(words: str) -> set[str]:
    return set(_PLACEHOLDER.findall(words))


def _braced(names: set[str]) -> str:
    return ", ".join(f"{{{{{name}}}}}" for name in sorted(names))
