"""A user's files: read however they were saved, and written whole or not at all."""

import contextlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from .game.refusal import Refusal

MOST_BYTES = 64 * 2**20


def read_text(name: str | Path, most: int = MOST_BYTES) -> str:
    return decode_text(read_bytes(name, most), _label(name))


def _label(name: str | Path) -> str:
    return "Standard input" if str(name) == "-" else str(name)


def read_bytes(name: str | Path, most: int) -> bytes:
    """A file, or standard input for `-`. Raises a `Refusal` that names the file and the cause."""
    label = _label(name)
    try:
        if str(name) == "-":
            data = sys.stdin.buffer.read(most + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(most + 1)
    except OSError as error:
        raise Refusal("bad_file", f"{label} cannot be read: {error.strerror or error}.") from None
    if len(data) > most:
        raise Refusal("bad_file", f"{label} is larger than the limit of {most / 2**20:g} MiB.")
    return data


def decode_text(data: bytes, label: str = "The file") -> str:
    """Ends every line with a line feed."""
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Refusal(
            "bad_file", f"{label}, line {line}: a letter here is not in UTF-8. Save the file as UTF-8."
        ) from None
    if "\0" in text:
        raise Refusal("bad_file", f"{label} is not text. Unpack it, or save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextlib.contextmanager
def written(path: Path | None, *, make_folder: bool = False) -> Iterator[BinaryIO]:
    """Standard output, or a file that takes its name only once it is whole."""
    if path is None:
        yield sys.stdout.buffer
        return
    draft = path if path.exists() and not path.is_file() else path.with_name(f"{path.name}.part")
    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            yield file
        if draft != path:
            draft.replace(path)
    except OSError as error:
        raise Refusal("bad_file", f"{path} cannot be written: {error.strerror or error}.") from None
    finally:
        if draft != path:
            with contextlib.suppress(OSError):
                draft.unlink()
