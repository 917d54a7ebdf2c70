"""What a page says before any script runs: to a chat that previews its link, a search engine, or a plain browser."""

from collections.abc import Mapping
from html import escape
from typing import NamedTuple

from ..own_site import OwnSite
from ..own_site.catalogues import DIRECTION
from ..own_site.languages import clean_code

_LESSONS = ("goal", "build", "carry", "turn", "gaps", "deal")


class Head(NamedTuple):
    """The texts are keys of the catalogues."""

    title: str | None = None
    description: str = "heads.site"
    listed: bool = False  # whether search engines may have the page; never those below its path


class Heads:
    """Words a page in the language that its address asks for, or else in the site's."""

    def __init__(self, own: OwnSite, name: str, asked: str | None) -> None:
        code = clean_code(asked or "")
        self._own, self._name = own, name
        self.language = code if code and code in own.languages else own.language
        self.direction = own.texts[self.language].get(DIRECTION, "ltr")

    def text(self, key: str) -> str:
        return self._own.texts[self.language].get(key) or self._own.texts["en"][key]

    def tags(self, head: Head, title: str | None, address: str, picture: str) -> str:
        """`title` is this very page's, if it has its own, as an event does."""
        title = " · ".join(filter(None, [title or (head.title and self.text(head.title)), self._name]))
        description, canonical = self.text(head.description), self._in_language(address, self.language)
        named = {"description": description, "theme-color": self._own.colour, "twitter:card": "summary_large_image"}
        if not head.listed:
            named["robots"] = "noindex"
        graph = {"title": title, "description": description, "url": canonical, "image": picture}
        graph |= {"type": "website", "site_name": self._name}
        return "".join(
            [
                f'<title>{escape(title)}</title><link rel="canonical" href="{escape(canonical)}">',
                *(f'<meta name="{name}" content="{escape(value)}">' for name, value in named.items()),
                *(f'<meta property="og:{name}" content="{escape(value)}">' for name, value in graph.items()),
                *(
                    f'<link rel="alternate" hreflang="{code}" href="{escape(self._in_language(address, code))}">'
                    for code in self._own.languages
                    if head.listed
                ),
            ]
        )

    def body(self, is_learn: bool) -> str:
        """For a browser that runs no script. How to play is all that it can have."""
        parts = [("h1", "learn.title"), ("p", "learn.lead")]
        for name in (*_LESSONS, "race"):
            parts += [("h2", f"learn.{name}"), ("p", f"learn.{name}Text")]
        parts += [("p", "learn.headwayText"), ("h2", "learn.tips")]
        parts += [("p", f"learn.tip{n}") for n in (1, 2, 3)]
        lessons = "".join(f"<{tag}>{escape(self.text(key))}</{tag}>" for tag, key in parts if is_learn)
        links = "".join(
            f'<a lang="{code}" href="{self._in_language("learn", code)}">{escape(texts["learn.title"])}</a>'
            for code, texts in self._own.texts.items()
            if "learn.title" in texts
        )
        need = escape(self.text("heads.needsScripts"))
        return f'<main class="page narrow panel">{lessons}<p>{need}</p><p class="row">{links}</p></main>'

    def _in_language(self, address: str, code: str) -> str:
        return address if code == self._own.language else f"{address}?lang={code}"

    def sitemap(self, base: str, heads: Mapping[str, Head]) -> str:
        listed = (base + path for path, head in sorted(heads.items()) if head.listed)
        addresses = (self._in_language(address, code) for address in listed for code in self._own.languages)
        entries = "".join(f"<url><loc>{escape(address)}</loc></url>" for address in addresses)
        return f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</urlset>'
