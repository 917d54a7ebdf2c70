"""The browser's service worker, which must lie beside the pages in order to serve them."""

from typing import Annotated

import msgspec

from ...bundled import WEB
from ...own_site import PREVIEW
from ..endpoint import Answer
from ..feature import Feature
from ..site import Site
from ..static_files import SiteFiles

_NOT_FOR_PLAYERS = ("features/console/", "index.html", PREVIEW, "worker.js")


def feature(site: Site, files: SiteFiles) -> Feature:
    names = sorted(name for name in files.names if not name.startswith(_NOT_FOR_PLAYERS))
    source = (WEB / "worker.js").read_bytes()

    async def get_worker() -> Annotated[bytes, Answer(media="text/javascript")]:
        """The browser's service worker, with the list of what it keeps."""
        release = {
            "folder": files.folder,
            "files": names,
            "answers": ["manifest.webmanifest", *site.kept_offline],
            "pages": sorted(site.pages),
            "scripts": [name for name in names if name.endswith("/worker.js")],
        }
        return b"self.release = %b;\n%b" % (msgspec.json.encode(release), source)

    return Feature(routes={"GET /worker.js": get_worker})
