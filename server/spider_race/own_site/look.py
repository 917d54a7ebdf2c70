"""Checks a logo. A browser passes over a broken one in silence, so the server says what is wrong."""

import re
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers import expat

from .files import broken, read_source

_SVG = "http://www.w3.org/2000/svg"
# It may name an encoding, and the file is served in UTF-8 however it was saved.
_XML_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*>")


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
