"""A program written for version 1 still gets its answers."""

import pytest

from tests.v1 import stage
from tests.v1.surface import surface

NAMES = sorted(path.stem for path in stage.HERE.glob("conversations/*.txt"))
PACKED = [
    pytest.param(name, "msgpack", marks=() if name in ("hello", "lobby", "racing") else pytest.mark.slow)
    for name in NAMES
]


@pytest.mark.parametrize(("name", "codec"), [*((name, "json") for name in NAMES), *PACKED])
async def test_a_version_1_conversation(play, name, codec):
    await play(f"conversations/{name}.txt", codec)


async def test_no_command_flag_route_message_or_export_is_gone(server):
    promised = set((stage.HERE / "surface.txt").read_text("utf-8").splitlines())
    assert {line.split()[0] for line in promised} == {"command", "flag", "variable", "route", "send", "get", "python"}
    assert sorted(promised - set(await surface(server))) == []
