"""The browser's files as they are written, with the operator's own laid over them."""

import functools
import gzip
import hashlib
import mimetypes
import posixpath
import re
from pathlib import Path

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from ..bundled import WEB
from ..own_site import OwnSite
from ..store.store import FORMAT

PACKAGE = "../js/"  # the JavaScript client, as seen from the page's files, which import it
# Drawing programs put styles and pictures inside a logo. A script in one never runs, even if it is opened as a page.
_OWN_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"
_IMPORT = re.compile(r'^(?:import|export) (?:[^;"]* from )?"(.+)";$', re.MULTILINE)  # as the formatter writes one
_GENERATION = f"{FORMAT}_"  # begins each fingerprint; only servers of one format can run side by side


class SiteFiles(StaticFiles):
    """A reload in mid-race asks for no file. In a rolling upgrade, another version's are served but not kept."""

    def __init__(self, own: OwnSite, within: str = "") -> None:
        super().__init__(directory=WEB / within)
        self._within = within
        # Some systems' tables say otherwise, and modules then do not load.
        mimetypes.add_type("text/javascript", ".js")
        self._own = own.files
        self.names = _ours() | own.files.keys()
        everything = b"".join(path.encode() + data for path, data in sorted(own.files.items()))
        self.fingerprint = _GENERATION + hashlib.sha256(_digest_of_ours() + everything).hexdigest()[:8]
        self.folder = f"static/v/{self.fingerprint}/web/"  # as on disk, so that imports find the package beside it

    async def get_response(self, path: str, scope: Scope) -> Response:
        name, version = self._within + Path(path).as_posix(), scope["path_params"].get("fingerprint")
        if version and not version.startswith(_GENERATION) and name.endswith((".js", ".json")):
            # A page left open over such an upgrade would misread our scripts and texts. Without them, it reloads.
            raise HTTPException(404)
        reads = scope["method"] in ("GET", "HEAD")
        if reads and name in self._own:
            response = Response(self._own[name], 200, {"content-security-policy": _OWN_POLICY}, _media_type(name))
        elif reads and version and name in _ours() and "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            headers = {"content-encoding": "gzip", "vary": "Accept-Encoding"}
            response = Response(_compressed(name), 200, headers, _media_type(name))
        else:
            response = await super().get_response(path, scope)
        if version == self.fingerprint:
            response.headers["cache-control"] = "public, max-age=31536000, immutable"
        return response


@functools.cache
def needs(module: str) -> frozenset[str]:
    """The module and all that it imports, at any depth. What it loads later with `import()` is left out."""
    names = _IMPORT.findall((WEB / module).read_text(encoding="utf-8"))
    paths = (posixpath.normpath(posixpath.join(module, "..", name)) for name in names)
    return frozenset([module]).union(*map(needs, paths))


def _media_type(name: str) -> str | None:
    return mimetypes.guess_type(name)[0]


@functools.cache
def _compressed(name: str) -> bytes:
    """A first visit asks for a hundred files, so each is read and compressed only once."""
    return gzip.compress((WEB / name).read_bytes())


@functools.cache
def _ours() -> frozenset[str]:
    page = frozenset(path.relative_to(WEB).as_posix() for path in WEB.rglob("*") if path.is_file())
    return page | needs(f"{PACKAGE}index.js")


@functools.cache
def _digest_of_ours() -> bytes:
    everything = b"".join(name.encode() + (WEB / name).read_bytes() for name in sorted(_ours()))
    return hashlib.sha256(everything).digest()
