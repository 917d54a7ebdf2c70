"""What a page says to those who run no script."""

import html
import re
from xml.etree import ElementTree

import pytest

from spider_race.own_site import OwnSite
from spider_race.own_site.look import felt_colour
from spider_race.settings import Settings
from tests.own_site.test_folder import site

HOME = "https://spider.example/kabal/"
TEXTS = OwnSite(Settings()).texts


def metas(page):
    return {name: html.unescape(value) for name, value in re.findall(r'<meta \w+="([\w:-]+)" content="([^"]*)">', page)}


async def test_listed_pages_have_their_own_words_in_each_language_and_the_rest_are_not_indexed(serve):
    server = await serve(language="nb", public_url=HOME, site_name='"Klubben" <!-- body -->')
    assert f"Sitemap: {HOME}sitemap.xml" in (await server.get("/robots.txt")).text
    listed = [url[0].text for url in ElementTree.fromstring((await server.get("/sitemap.xml")).text)]
    assert {HOME, f"{HOME}daily", f"{HOME}learn?lang=da", f"{HOME}learn?lang=en"} < set(listed)
    descriptions = set()
    for address in listed:
        page = (await server.get("/" + address.removeprefix(HOME))).text
        language, found = address.partition("?lang=")[2] or "nb", metas(page)
        assert f'<html lang="{language}"' in page and f'rel="canonical" href="{address}"' in page
        assert found["description"] in TEXTS[language].values() and "robots" not in found
        assert found["og:title"].endswith('"Klubben" <!-- body -->')
        descriptions.add(found["description"])
    assert len(descriptions) == len(listed)
    for first in server.site.pages - {""}:
        page = (await server.get(f"/{first}/ABCD2345?lang=<x>")).text
        assert metas(page)["robots"] == "noindex" and '<html lang="nb"' in page, first

    picture = await server.get("/" + found["og:image"].removeprefix(HOME))
    assert picture.content[16:24] == (1200).to_bytes(4) + (630).to_bytes(4) and len(picture.content) < 300_000


@pytest.mark.parametrize("language", sorted(TEXTS))
async def test_how_to_play_is_in_the_page_itself(server, language):
    page = html.unescape((await server.get(f"/learn?lang={language}")).text)
    rules = {key for key in TEXTS[language] if re.fullmatch(r"learn\.(\w+Text|tip\d)", key)} - {"learn.controlsText"}
    assert len(rules) > 10 and [key for key in rules if TEXTS[language][key] not in page] == []
    assert "{{" not in page


async def test_a_theme_brings_its_colour_and_the_files_that_it_names_and_no_others(serve, tmp_path):
    theme = """/* url(secret.png) */ :root { --felt-deep: #241a40; background: URL( "./Blå duk.JPG?v=2" ) }
      @font-face { src: url(fonts/club.woff2), url('gone.woff'), url(../out.png), url(notes.txt), url(data:,x) }"""
    files = {"Blå duk.JPG": b"\xff\xd8", "fonts/club.woff2": b"wOF2\0", "Preview.PNG": b"\x89PNG ours"}
    (folder := tmp_path / "site").mkdir()
    (tmp_path / "out.png").touch()
    own = site(folder, {"theme.css": theme, "secret.png": "", "notes.txt": "", **files})
    named = sorted(re.search(r"gone.woff|out.png|notes.txt|secret.png|$", it)[0] for it in own.warnings)
    assert named == ["gone.woff", "notes.txt", "notes.txt", "out.png", "secret.png"]
    server = await serve(site_dir=folder)
    found = metas((await server.get("/")).text)
    beside_theme = found["og:image"].removeprefix(server.url).removesuffix("preview.png")
    for name, content in files.items():
        assert (await server.get(beside_theme + name.replace("Preview.PNG", "preview.png"))).content == content
    for name in ("secret.png", "notes.txt"):
        assert (await server.get(beside_theme + name)).status_code == 404
    assert found["theme-color"] == (await server.get("/manifest.webmanifest")).json()["theme_color"] == "#241a40"


@pytest.mark.parametrize(
    ("theme", "colour"),
    [
        (':root[data-felt="green"] {--felt-deep: navy} :root[data-theme="dark"] {--felt-deep: #000;}', "navy"),
        (":root {\n --felt-deep : rgb(1 2 3) !important\n} [data-felt=blue] {--felt-deep: #00f}", "rgb(1 2 3)"),
        ("@media (prefers-color-scheme: dark) { :root { --felt-deep: #000 } }", None),
        (":root { --felt-deep: var(--club) }", None),
    ],
)
def test_the_colour_is_that_of_the_default_felt(theme, colour):
    assert felt_colour(theme) == colour
