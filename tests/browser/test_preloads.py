"""index.html names the modules of the front page and the room page, so that they load side by side."""

import posixpath
import re
from pathlib import Path

WEB = Path(__file__).parents[2] / "client_demo/web"


def imported(*paths):
    """These modules, and all that they import before they can run."""
    found = list(paths)
    for path in found:
        for name in re.findall(r'^(?:import|export) (?:[^;"]* from )?"(\.[^"]+)";', (WEB / path).read_text(), re.M):
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
            if target not in found:
                found.append(target)
    return set(found)


def preloaded(html):
    return re.findall(r'<link rel="modulepreload" href="static/([^"]+)">', html)


def test_the_preloads_are_exactly_what_the_two_pages_import():
    at_once, _, for_the_room = (WEB / "index.html").read_text().partition('<template id="room-modules">')
    front = imported("main.js", "pages/home.js")
    assert preloaded(at_once) == sorted(front - {"main.js"})
    assert preloaded(for_the_room) == sorted(imported("room/page.js") - front)
