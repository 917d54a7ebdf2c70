"""Compares an answer with a recorded one: it may have more in it, and nothing less or otherwise."""

import math
import re
from datetime import UTC, datetime

# Every conversation begins at this instant on the server's clock, whatever the year is.
START = int(datetime(2026, 3, 2, 12, tzinfo=UTC).timestamp()) * 1000

WILDCARDS = {"<text>": str, "<number>": int, "<any>": object}
MORE = "<more>"
_NAME = re.compile(r"<([a-z][\w.]*)(:lower)?>")
_TIME = re.compile(r"<(?:([\w.]+) )?([@~])(-?\d+)s>")


class Mismatch(AssertionError):
    pass


def check(pattern, value, names, slack_ms, where=""):
    """Raises `Mismatch`, or adds to `names` what the placeholders turned out to be."""
    if isinstance(pattern, dict) and isinstance(value, dict):
        for field, part in pattern.items():
            if field not in value:
                raise Mismatch(f"{where}.{field} is missing")
            found = _listed_columns(part, value[field]) if field == "columns" else value[field]
            check(part, found, names, slack_ms, f"{where}.{field}")
    elif isinstance(pattern, list) and isinstance(value, list):
        if pattern[-1:] == [MORE]:
            pattern, value = pattern[:-1], value[: len(pattern) - 1]
        if len(pattern) != len(value):
            raise Mismatch(f"{where} has {len(value)} items, not {len(pattern)}")
        for index, (part, found) in enumerate(zip(pattern, value, strict=True)):
            check(part, found, names, slack_ms, f"{where}[{index}]")
    elif not _fits(pattern, value, names, slack_ms):
        raise Mismatch(f"{where} is {value!r:.200}, not {pattern!r:.200}")


def _listed_columns(pattern, columns):
    """A board may list more columns than changed, in any order. A layout's columns have no index."""
    try:
        by_index = {column["index"]: column for column in columns}
        return [by_index[column["index"]] for column in pattern if column["index"] in by_index]
    except (TypeError, KeyError):
        return columns


def _fits(pattern, value, names, slack_ms):
    if isinstance(pattern, float):
        return type(value) in (int, float) and math.isclose(pattern, value)
    if not isinstance(pattern, str):
        return type(pattern) is type(value) and pattern == value
    if kind := WILDCARDS.get(pattern):
        return kind is object or (type(value) is kind and value != "")
    if time := _TIME.fullmatch(pattern):
        name, sign, seconds = time.groups()
        near = type(value) is int and abs(value - START * (sign == "@") - 1000 * int(seconds)) <= slack_ms
        return near and (name is None or names.setdefault(name, value) == value)
    if (name := _NAME.fullmatch(pattern)) and name[1] not in names:
        if not isinstance(value, str) or not value or value in names.values():
            return False
        names[name[1]] = value
    return fill(pattern, names) == value


def fill(text, names):
    """The text with its placeholders' values."""
    return _NAME.sub(lambda found: names[found[1]].lower() if found[2] else names[found[1]], text)


def patched(before, changes):
    """A recorded room lists only what differs from the one recorded before it."""
    if isinstance(before, dict) and isinstance(changes, dict):
        return before | {field: patched(before.get(field), part) for field, part in changes.items()}
    if isinstance(before, list) and isinstance(changes, list) and len(before) == len(changes):
        return list(map(patched, before, changes))
    return changes
