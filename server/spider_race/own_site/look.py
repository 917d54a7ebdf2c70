"""Reads a logo, a preview and a theme's files. A browser passes over a broken one in silence, so the server tells."""

import posixpath
import re
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.parsers import expat

from ..game.refusal import Refusal
from .files import broken, read_binary, read_source

_SVG = "http://www.w3.org/2000/svg"
# It may name an encoding, and the file is served in UTF-8 however it was saved.
_XML_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*>")
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_ADDRESS = re.compile(r"""url\(\s*(?:"([^"]*)"|'([^']*)'|([^\s)]*))""", re.IGNORECASE)
_FELT = re.compile(r"--felt-deep\s*:\s*(#?\w+|\w+\([^()]*\))\s*(?:[;!]|$)")
_NOT_DEFAULT = re.compile(r"dark|data-felt=\W?(?!green)\w")
_FONTS_AND_PICTURES = (".woff2", ".woff", ".ttf", ".otf", ".png", ".jpg", ".jpeg", ".webp", ".avif", ".gif", ".svg")


def read_logo(path: Path) -> bytes:
    source = _XML_DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), read_source(path))
    try:
        root = ElementTree.fromstring(source)
    except ElementTree.ParseError as error:
        raise broken(path, error.position[0], f"this is not SVG: {expat.ErrorString(error.code)}.") from None
    if root.tag != f"{{{_SVG}}}svg":
        line = source.count("\n", 0, max(0, source.find("<svg"))) + 1
        raise broken(path, line, f'a browser shows only a picture that begins <svg xmlns="{_SVG}".')
    return source.encode()


def read_preview(path: Path) -> bytes:
    data = read_binary(path)
    if not data.startswith(b"\x89PNG"):
        raise Refusal("bad_file", f"{path} is not a PNG picture. Export it as one: a new name is not enough.")
    return data


def felt_colour(theme: str) -> str | None:
    """The `--felt-deep` of the default felt in the light, if it is written as a plain colour."""
    rules = (rule.rpartition("{") for rule in _COMMENT.sub("", theme).split("}"))
    colours = [colour for at, _, body in rules if not _NOT_DEFAULT.search(at) for colour in _FELT.findall(body)]
    return next((colour for colour in reversed(colours) if not colour.startswith("var(")), None)


def named_files(theme: str) -> set[str]:
    """The relative addresses in its `url(…)`s."""
    addresses = (unquote(re.split("[?#]", "".join(found))[0]) for found in _ADDRESS.findall(_COMMENT.sub("", theme)))
    return {posixpath.normpath(it) for it in addresses if it and ":" not in it and not it.startswith("/")}


def read_named(folder: Path, name: str) -> bytes:
    if ".." in name or not name.lower().endswith(_FONTS_AND_PICTURES):
        raise Refusal("bad_file", f"{name} is not a font or a picture inside {folder}.")
    return read_binary(folder / name)
