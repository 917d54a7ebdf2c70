import json
import re

import pytest

from spider_race.game.refusal import Refusal
from spider_race.own_site import OwnSite
from spider_race.settings import Settings

LOGO = '<?xml version="1.0" encoding="UTF-8"?>\n<svg xmlns="http://www.w3.org/2000/svg">\n<title>Ø</title>\n</svg>\n'
THEME = ':root {\n  --accent: #f0f;\n}\n@media print {\n  a:hover { content: "æ;}" }\n}\n/* the end */'
GERMAN = '{\n  "daily": {\n    "title": "Tägliche Partie"\n  }\n}\n'


def site(folder, files, **settings):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return OwnSite(Settings(site_dir=folder, **settings))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_files_are_read_however_they_were_saved_and_named(tmp_path, encoding):
    files = {"Logo.SVG": LOGO, "THEME.css": THEME, "Languages/DE_at.JSON": GERMAN, "Languages/._de.json": "\0"}
    saved = {name: text.replace("\n", "\r\n").encode(encoding) for name, text in files.items()}
    own = site(tmp_path, saved, language="de_AT")
    assert (own.languages, own.language, own.warnings) == (["da", "de-AT", "en", "nb"], "de-AT", [])
    assert own.names == {"de-AT": "Deutsch (Österreich)"}
    assert own.read("theme.css").decode() == THEME
    assert own.read("icon.svg").decode() == LOGO[LOGO.index("\n") :]
    assert json.loads(own.read("languages/de-AT.json"))["daily"] == {"title": "Tägliche Partie"}


@pytest.mark.parametrize(
    ("name", "content", "line", "told"),
    [
        ("languages/de.json", GERMAN.replace('Partie"', 'Partie",'), 3, "no comma after the last"),
        ("languages/de.json", GERMAN.replace('"Tä', "„Tä"), 3, "not JSON"),
        ("languages/de.json", GERMAN.encode("cp1252"), 3, "Save the file as UTF-8"),
        ("languages/de.json", '{"a": "\\": ",\n"b": {"c": "",\n"d": 5}}', 3, "'b.d' must be a text"),
        ("languages/de.json", '{\n"daily": [{"title": "x"}]}', 2, "must be a text"),
        ("languages/de.json", '{\n"daily.title": "\\ud800"}', 2, "must be a text"),
        ("languages/de.json", '{"daily": {"title": "a",\n"title": "b"}}', 2, "on line 1 too"),
        ("languages/de.json", "[]", 1, "made of sections"),
        ("languages/de.json", "", 1, "not JSON"),
        ("logo.svg", LOGO.replace("</title>", ""), 4, "mismatched tag"),
        ("logo.svg", "\n<svg></svg>", 2, "xmlns"),
        ("theme.css", 'a {\n  content: "æ";\n}'.encode("cp1252"), 2, "Save the file as UTF-8"),
    ],
)
def test_a_broken_file_is_named_with_its_line(tmp_path, name, content, line, told):
    with pytest.raises(Refusal) as refused:
        site(tmp_path, {name: content})
    assert refused.value.message.startswith(f"{tmp_path / name}, line {line}: ") and told in refused.value.message


@pytest.mark.parametrize(
    ("files", "settings", "told"),
    [
        ({"languages/german.json": "{}"}, {}, "german.json is not named for a language's code"),
        ({"languages/pt-BR.json": "{}", "languages/pt_br.json": "{}"}, {}, "taken for the same file"),
        ({"preview.png": b"\xff\xd8\xff"}, {}, "preview.png is not a PNG picture"),
        ({"languages": ""}, {}, "cannot be read as a folder"),
        ({"theme.css": " " * 2**21}, {}, "larger than the limit of 1 MiB"),
        ({}, {"language": "de"}, "--language takes one of da, en, nb, not 'de'"),
        ({}, {"rules_url": "javascript:alert(1)"}, "--rules-url takes an address"),
        ({}, {"privacy_url": "club.example/privacy"}, "--privacy-url takes an address"),
    ],
)
def test_what_cannot_be_used_is_refused(tmp_path, files, settings, told):
    with pytest.raises(Refusal, match=re.escape(told)):
        site(tmp_path, files, **settings)


def test_texts_build_on_their_kin_and_a_faulty_one_is_left_out(tmp_path):
    own = site(
        tmp_path,
        {
            "languages/nb.json": '{"daily": {"link": "Klubben",\n"titel": "x",\n"bestStreak": "{{m}}", "text": ""}}',
            "languages/de.json": GERMAN,
            "languages/de-CH.json": '{"language": {"name": "Schwiizerdütsch"}}',
            "languages/tlh.json": "{}",
            "languages/fr.json.txt": "{}",
        },
    )
    ours = OwnSite(Settings()).texts["nb"]
    changed = {key: words for key, words in own.texts["nb"].items() if ours.get(key) != words}
    assert changed == {"daily.link": "Klubben", "language.name": "Norsk bokmål", "language.direction": "ltr"}
    assert own.texts["de-CH"]["daily.title"] == "Tägliche Partie"
    assert own.names == {"de": "Deutsch", "de-CH": "Schwiizerdütsch", "nb": "Norsk bokmål", "tlh": "tlh"}
    assert [warning.removeprefix(f"{tmp_path}/languages/") for warning in own.warnings] == [
        "fr.json.txt is not used: a catalogue is named CODE.json.",
        "nb.json, line 2: 'daily.titel' is not a key; 'daily.title' is. It is left out.",
        "nb.json, line 3: 'daily.bestStreak' has a placeholder that nothing fills. It can use {{n}}. It is left out.",
    ]


async def test_the_server_serves_them_under_a_fingerprint_of_their_own(serve, tmp_path):
    guests = {"guests": {"name": "{{animal}} {{mood}}", "moods": "Veloz", "animals": "Onça"}}
    site(tmp_path, {"logo.svg": LOGO, "theme.css": THEME, "languages/pt_BR.json": json.dumps(guests), "notes.txt": ""})
    plain, server = await serve(), await serve(site_dir=tmp_path)
    assert (await plain.get("/api/site")).json()["languages"] == ["da", "en", "nb"]
    assert (await server.get("/api/site")).json()["languages"] == ["da", "en", "nb", "pt-BR"]
    (address,) = re.findall(r'href="(static/v/\w+/web/theme.css)"', (await server.get("/")).text)
    assert address.removesuffix("theme.css") not in (await plain.get("/")).text
    theme, logo = await server.get(f"/{address}"), await server.get("/static/icon.svg")
    assert (theme.text, theme.headers["content-type"]) == (THEME, "text/css; charset=utf-8")
    assert "immutable" in theme.headers["cache-control"]
    assert "<title>Ø" in logo.text and "sandbox" in logo.headers["content-security-policy"]
    assert (await server.get("/manifest.webmanifest")).json()["icons"][0]["src"] == "static/icon.svg"
    assert (await server.get("/static/notes.txt")).status_code == 404
    guest = await server.connect()
    assert (await guest.ask("hello", "welcome", language="pt-br"))["name"] == "Onça Veloz"
