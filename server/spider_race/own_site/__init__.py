"""The logo, theme, pictures and languages of an operator's `--site-dir`, laid over the browser's files."""

import html
import json
from functools import lru_cache
from pathlib import Path
from urllib.parse import urlsplit

from ..bundled import WEB
from ..game.refusal import Refusal
from ..settings import Settings
from . import catalogues, languages, look
from .files import read_source
from .languages import Language

LOGO, THEME, PREVIEW = "icon.svg", "theme.css", "preview.png"  # as the browser asks for them


class OwnSite:
    """A broken file is refused; a text that cannot be used is left out, with a warning."""

    def __init__(self, settings: Settings) -> None:
        self.files: dict[str, bytes] = {}  # by path under static/
        self.names: dict[str, str] = {}  # of the folder's languages, by code
        self.texts = {code: catalogues.ours(code) for code in catalogues.our_codes()}  # by code, then by key
        self.colour = "#0b3828"  # of the browser's bars
        self.warnings: list[str] = []
        if settings.site_dir:
            self._read(settings.site_dir.expanduser())
        self.languages = sorted(self.texts)
        self.language = languages.clean_code(settings.language) or ""
        if self.language not in self.languages:
            raise Refusal(
                "bad_setting",
                f"--language takes one of {', '.join(self.languages)}, not {settings.language!r}. "
                "For another, put its catalogue in --site-dir as languages/CODE.json.",
            )
        self.rules_url = _link("--rules-url", settings.rules_url)
        self.privacy_url = _link("--privacy-url", settings.privacy_url)

    def read(self, path: str) -> bytes:
        """One of the browser's files, as this site serves it."""
        return self.files[path] if path in self.files else (WEB / path).read_bytes()

    def page(self, path: str, base: str) -> str:
        """An entry page, under the site's path and with its theme."""
        page = self.read(path).decode().replace('<base href="/"', f'<base href="{html.escape(base)}"')
        if THEME in self.files:  # in the body it outranks the style sheets that pages add to the head later
            page = page.replace("</body>", f'<link rel="stylesheet" href="static/{THEME}"></body>')
        return page

    def _read(self, folder: Path) -> None:
        found = _by_name(folder)
        if logo := found.pop("logo.svg", None):
            self.files[LOGO] = look.read_logo(logo)
        if theme := found.pop("theme.css", None):
            self._read_theme(theme)
        if preview := found.pop(PREVIEW, None):
            self.files[PREVIEW] = look.read_preview(preview)
        if within := found.pop("languages", None):
            self._read_languages(within)
        served = {name.partition("/")[0] for name in self.files}
        self.warnings += (
            f"{path} is not used: only logo.svg, preview.png, languages/, theme.css and the files that it names are."
            for path in found.values()
            if path.name not in served
        )

    def _read_theme(self, path: Path) -> None:
        """Only what the theme names is served, so no other picture in the folder becomes public by accident."""
        source = read_source(path)
        self.files[THEME] = source.encode()
        self.colour = look.felt_colour(source) or self.colour
        for name in look.named_files(source):
            if (WEB / name).is_file():  # one of ours, which the theme may use too
                continue
            try:
                self.files[name] = look.read_named(path.parent, name)
            except Refusal as refusal:
                self.warnings.append(f"{path} names a file that is not served. {refusal.message}")

    def _read_languages(self, folder: Path) -> None:
        found = _by_name(folder)
        paths = [path for name, path in found.items() if name.endswith(".json")]
        self.warnings += (
            f"{it} is not used: a catalogue is named CODE.json." for it in found.values() if it not in paths
        )
        merged = self.texts
        # By code, so that `pt` is there before `pt-BR` builds on it.
        for code, path in sorted((languages.code_of(path), path) for path in paths):
            language, written = Language.of(code), catalogues.read(path)
            faults = catalogues.faults(written, language)
            self.warnings += (f"{path}, line {written[key].line}: {why} It is left out." for key, why in faults.items())
            usable = {key: text.words for key, text in written.items() if text.words and key not in faults}
            kin = merged.get(code) or merged.get(languages.base(code), {})
            merged[code] = kin | catalogues.about(language) | usable
            self.names[code] = merged[code][catalogues.NAME]
            self.files[f"languages/{code}.json"] = json.dumps(
                catalogues.nested(merged[code]), ensure_ascii=False
            ).encode()


@lru_cache(maxsize=32)
def own_site(settings: Settings) -> OwnSite:
    """A process reads its files once, as it starts."""
    return OwnSite(settings)


def _by_name(folder: Path) -> dict[str, Path]:
    """Letter case does not count, as on the disks of Windows and macOS. Hidden files are passed over."""
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise Refusal("bad_setting", f"--site-dir: {folder} cannot be read as a folder: {error.strerror}.") from None
    found: dict[str, Path] = {}
    for path in paths:
        if (first := found.setdefault(path.name.lower().replace("_", "-"), path)) != path:
            raise Refusal("bad_file", f"{first} and {path} are taken for the same file. Keep one of them.")
    return found


def _link(flag: str, given: str | None) -> str | None:
    if not (address := (given or "").strip()):
        return None
    try:
        parts = urlsplit(address)
        if (parts.scheme in ("http", "https") and parts.hostname) or (address.startswith("/") and not parts.netloc):
            return address
    except ValueError:
        pass
    raise Refusal("bad_setting", f"{flag} takes an address that begins with https://, http:// or /, not {address!r}.")
