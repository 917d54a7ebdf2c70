"""A program that follows the manual gets its answers."""

import pytest

from tests.protocol import stage

NAMES = sorted(path.stem for path in stage.HERE.glob("conversations/*.txt"))
PACKED = [
    pytest.param(name, "msgpack", marks=() if name in ("hello", "lobby", "racing") else pytest.mark.slow)
    for name in NAMES
]


@pytest.mark.parametrize(("name", "codec"), [*((name, "json") for name in NAMES), *PACKED])
async def test_a_conversation(play, name, codec):
    await play(f"conversations/{name}.txt", codec)
