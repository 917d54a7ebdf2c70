"""The player lets through what a later release may do, and nothing else. Real answers are altered on their way in."""

import pytest

from tests.protocol.patterns import START, Mismatch, check
from tests.protocol.player import Player


def altering(kind, alter):
    class Altered(Player):
        second_look = 0

        def received(self, message):
            return alter(message) if message.get("type") == kind else [message]

    return Altered


def renamed(old, new):
    return lambda message: [{new if field == old else field: value for field, value in message.items()}]


def changed(**fields):
    return lambda message: [message | fields]


@pytest.mark.parametrize(
    ("name", "kind", "alter", "told"),
    [
        ("racing", "board", renamed("can_undo", "undoable"), "board.can_undo is missing"),
        ("racing", "room", changed(spectate="all"), "room.spectate is 'all', not 'blind'"),
        ("racing", "room", changed(host="0123456789abcdef"), "room.host is '0123456789abcdef', not '<ada>'"),
        ("racing", "board", lambda board: [board | {"columns": board["columns"][1:]}], "has 9 items, not 10"),
        ("hello", "error", changed(code="refused"), "there came .*refused"),
        ("http", "room", renamed("series", "first"), "body.series is missing"),
        ("delayed", "progress", lambda news: [news | {"type": "board"}, news], "got no board"),
    ],
)
async def test_a_breaking_change_is_caught(play, name, kind, alter, told):
    with pytest.raises(Mismatch, match=told):
        await play(f"conversations/{name}.txt", role=altering(kind, alter))


def grown(value):
    if isinstance(value, dict):
        return {"novelty": 1} | {field: grown(part) for field, part in reversed(value.items())}
    return list(map(grown, value)) if isinstance(value, list) else value


class Later(Player):
    """Does all that a later release may do."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.columns = {}

    def received(self, message):
        kind, message = message.get("type"), grown(message)
        if kind == "error":
            message["message"] = "In other words."
        elif kind == "board":
            held = self.columns.setdefault(message["player"], {})
            held |= {column["index"]: column for column in message["columns"]}
            message["columns"] = list(reversed(held.values()))
        elif kind == "room" and [seat["ready"] for seat in message["players"]] == [False, False]:
            return []  # the next version follows at once
        elif kind == "room":
            message["version"] *= 10
            return [message | {"delay": 1}, message]
        return [{"type": "novelty"}, message]


async def test_what_a_later_release_may_do_is_let_through(play):
    await play("conversations/racing.txt", role=Later)


@pytest.mark.parametrize(
    ("pattern", "good", "bad"),
    [
        (1, 1, True),
        (None, None, 0),
        ([1, 2], [1, 2], [1, 2, 3]),
        ([1, 2, "<more>"], [1, 2, 3], [1]),
        ("<text>", "words", None),
        ("<~60s>", 61_500, 60),
        ("<@60s>", START + 61_500, START // 1000 + 60),
        (["<end @60s>", "<end @60s>"], [START + 60_001] * 2, [START + 60_001, START + 60_002]),
        (["<ada>", "<ada>"], ["a", "a"], ["a", "b"]),
        (["<ada>", "<bo>"], ["a", "b"], ["a", "a"]),
        (["<code>", "/r/<code:lower>"], ["AC", "/r/ac"], ["AC", "/r/ad"]),
    ],
)
def test_a_pattern_takes_one_value_and_not_another(pattern, good, bad):
    check(pattern, good, {}, 2000)
    with pytest.raises(Mismatch):
        check(pattern, bad, {}, 2000)
