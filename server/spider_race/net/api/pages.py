"""The browser client."""

import html
import re
from typing import Annotated, Any
from urllib.parse import quote

import msgspec
from msgspec import Struct
from starlette.responses import HTMLResponse
from starlette.routing import Mount

from ...game.refusal import Refusal
from ...own_site import LOGO, PREVIEW, OwnSite, own_site
from ..call import Call
from ..endpoint import Answer, Html
from ..feature import Feature
from ..heads import Head, Heads
from ..site import Site
from ..static_files import PACKAGE, SiteFiles, needs
from . import worker


class _SiteQuery(Struct):
    origin: str | None = None


class SiteView(Struct):
    """For programs:

    - Invites begin with `invite_base`. If that is null, use the page's own address.
    - `reachable` is false if only the server's own machine can reach the site.
    - `push_key` is the site's VAPID public key.
    """

    name: str
    language: str
    languages: list[str]
    language_names: dict[str, str]
    logo: bool
    rules_url: str | None
    privacy_url: str | None
    invite_base: str | None
    reachable: bool
    embed_origins: list[str]
    replay_days: int
    share_url: str | None
    oidc: bool
    jwt: bool
    ranked_needs_jwt: bool
    push_key: str | None = None


def install(site: Site) -> None:
    """Comes last, as it takes every path that is left."""
    own = own_site(site.settings)
    files = SiteFiles(own)
    template = own.page("index.html", site.addresses.base)
    described = html.escape(msgspec.json.encode(_describe(site)).decode())

    def page(call: Call, title: str | None) -> str:
        path = call.path["path"]
        first, _, rest = path.partition("/")
        words = Heads(own, site.settings.site_name, call.request.query_params.get("lang"))
        head = site.heads.get(first, Head())
        if rest:
            head = head._replace(listed=False)
        picture = f"{call.link_base}{files.folder}{PREVIEW}"
        gaps = {
            '<html lang="en">': f'<html lang="{words.language}" dir="{words.direction}">',
            "__SITE__": described,
            "<!-- head -->": words.tags(head, title, call.link_base + quote(path), picture),
            "<!-- body -->": words.body(is_learn=path == "learn"),
        }
        text = template.replace("<!-- modules -->", _preloads(site.preloads.get(first, "main.js")))
        text = text.replace('="static/', f'="{files.folder}')
        # In one pass, since a title may itself hold the mark of a gap.
        return re.sub("|".join(gaps), lambda gap: gaps[gap[0]], text)

    async def get_page(call: Call) -> Html | Annotated[HTMLResponse, Answer(404, "text/html")]:
        """The browser client, at every path of one of its pages. A browser gets it with the 404 of any other."""
        first, _, rest = call.path["path"].partition("/")
        if first in site.pages:
            return page(call, await site.titles[first](call, rest) if first in site.titles else None)
        if first != "api" and "text/html" in call.request.headers.get("accept", ""):
            return HTMLResponse(page(call, None), 404)
        raise Refusal("not_found", "There is nothing at this address.")

    async def get_robots(call: Call) -> Annotated[str, Answer(media="text/plain")]:
        """It bars no page, since a search engine must fetch one to see its `noindex`."""
        return f"User-agent: *\nAllow: /\nSitemap: {call.link_base}sitemap.xml\n"

    async def get_sitemap(call: Call) -> Annotated[str, Answer(media="application/xml")]:
        """The pages that search engines may list, in each language."""
        return Heads(own, site.settings.site_name, None).sitemap(call.link_base, site.heads)

    async def get_site(call: Call, query: _SiteQuery) -> SiteView:
        """The site's name and settings.

        With `origin`, it gives the refusal that a socket from there would get, which a browser does not show a page.
        """
        site.addresses.check_origin(query.origin, call.request.headers.get("host", ""))
        view = _describe(site)
        for about in site.about:
            view = msgspec.structs.replace(view, **await about())
        return view

    async def get_manifest() -> Annotated[dict[str, Any], Answer(media="application/manifest+json")]:
        """What a browser installs, under the site's name."""
        return _manifest(site.settings.site_name, own)

    site.install(Feature(routes={"GET /manifest.webmanifest": get_manifest}))
    site.install(worker.feature(site, files))
    site.install(Feature(routes={"GET /robots.txt": get_robots, "GET /sitemap.xml": get_sitemap}))
    package = SiteFiles(own, PACKAGE)
    site.routes.append(Mount("/static/v/{fingerprint}/web", files))
    site.routes.append(Mount("/static/v/{fingerprint}/js", package))
    site.routes.append(Mount("/static", files))
    site.routes.append(Mount("/js", package))
    site.install(Feature(routes={"GET /api/site": get_site, "GET /{path:path}": get_page}, pages=["", "learn"]))


def _preloads(module: str) -> str:
    """Otherwise a browser would find the modules one level of imports at a time, with a round trip for each."""
    paths = [*sorted(needs("main.js")), *sorted(needs(module) - needs("main.js"))]
    return "".join(f'<link rel="modulepreload" href="static/{path}">' for path in paths)


def _manifest(name: str, own: OwnSite) -> dict[str, Any]:
    """What a browser installs. Its addresses are relative to its own, so they hold under any path prefix."""
    icons = [
        {"src": f"static/icons/{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    if LOGO in own.files:
        icons = [{"src": f"static/{LOGO}", "sizes": "any", "type": "image/svg+xml", "purpose": "any"}]
    look = {"display": "standalone", "background_color": own.colour, "theme_color": own.colour}
    return {"name": name, "short_name": name, "start_url": "./", "scope": "./", "icons": icons, **look}


def _describe(site: Site) -> SiteView:
    own = own_site(site.settings)
    return SiteView(
        name=site.settings.site_name,
        language=own.language,
        languages=own.languages,
        language_names=own.names,
        logo=LOGO in own.files,
        rules_url=own.rules_url,
        privacy_url=own.privacy_url,
        invite_base=site.addresses.invite_base,
        reachable=site.addresses.reachable,
        embed_origins=site.addresses.origins,
        replay_days=site.settings.replay_days,
        share_url=site.addresses.share_url,
        oidc=bool(site.settings.oidc_issuer),
        jwt=site.settings.jwt_key is not None,
        ranked_needs_jwt=site.settings.ranked_needs_jwt,
    )
