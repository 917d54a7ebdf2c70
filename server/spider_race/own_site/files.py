"""Reading an operator's file, and saying where it is broken."""

from pathlib import Path

from ..game.refusal import Refusal
from ..user_files import read_bytes, read_text

_MOST_BYTES = 2**20  # every visitor downloads it


def read_source(path: Path) -> str:
    return read_text(path, _MOST_BYTES)


def read_binary(path: Path) -> bytes:
    return read_bytes(path, _MOST_BYTES)


def broken(path: Path, line: int, why: str) -> Refusal:
    return Refusal("bad_file", f"{path}, line {line}: {why}")
