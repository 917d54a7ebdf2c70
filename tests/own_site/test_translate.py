import json

import pytest
from typer.testing import CliRunner

from spider_race.bundled import WEB
from spider_race.cli import app
from spider_race.own_site import catalogues
from spider_race.own_site.languages import Language


def translate(*words):
    result = CliRunner().invoke(app, ["translate", *map(str, words)])
    return result.exit_code, result.output or result.exception.message


def changed(path, section, **texts):
    whole = json.loads(path.read_bytes())
    whole[section] = {key: words for key, words in (whole[section] | texts).items() if words is not None}
    path.write_text(json.dumps(whole, indent=2))
    return whole


@pytest.mark.parametrize("code", catalogues.our_codes())
def test_our_own_catalogues_pass(code):
    status, said = translate(WEB / f"languages/{code}.json")
    assert status == 0 and "faulty: 0, missing: 0" in said, said


@pytest.mark.parametrize(
    ("code", "name", "direction", "forms"),
    [
        ("ar", "العربية", "rtl", "zero one two few many other"),
        ("ja", "日本語", "ltr", "other"),
        ("ru", "Русский", "ltr", "one few many other"),
    ],
)
def test_a_new_catalogue_has_its_languages_name_direction_and_forms(tmp_path, code, name, direction, forms):
    path = tmp_path / f"languages/{code}.json"
    assert translate(path) == (1, f"There is no {path}. Add --write to make it.")
    assert translate(path, "--write")[0] == 0
    written = json.loads(path.read_bytes())
    assert written["language"] == {"name": name, "direction": direction}
    assert [key.removeprefix("suits_") for key in written["format"] if key.startswith("suits_")] == forms.split()
    status, said = translate(path)
    assert status == 1 and "still in English" in said and "faulty: 0, missing: 0" in said
    texts = {key: f"¡{text.words}" for key, text in catalogues.read(path).items() if not key.startswith("language.")}
    path.write_text(json.dumps(catalogues.nested(texts)))
    assert translate(path)[0] == 0


def test_a_form_for_0_or_21_as_well_as_1_keeps_its_count():
    english = {code: catalogues.to_translate(Language.of(code))["table.cards_one"] for code in ("de", "fr", "ru")}
    assert english == {"de": "1 card", "fr": "{{n}} cards", "ru": "{{n}} cards"}


def test_the_check_names_each_fault_and_writing_again_keeps_the_work(tmp_path):
    path = tmp_path / "PL.json"
    translate(path, "--write")
    changed(path, "daily", title="Wyzwanie", players_few=None, players_one="Jeden gracz", link="")
    changed(path, "daily", terms="Do {limit}", oneAttempt="{{day}}", streak_two="{{n}} dni")
    status, said = translate(path)
    line = {key: f"{path}, line {text.line}: {key!r}" for key, text in catalogues.read(path).items()}
    assert status == 1 and said.splitlines()[:-2] == [
        f"{line['daily.terms']} has a placeholder that nothing fills. It can use {{{{limit}}}}.",
        f"{line['daily.oneAttempt']} lacks {{{{suits}}}}.",
        f"{line['daily.streak_two']} is not a plural form of pl, which has _one, _few, _many, _other.",
        f"{path}: 'daily.link' is missing.",
        f"{path}: 'daily.players_few' is missing.",
    ]
    before = path.read_bytes()
    assert "Mend or remove it first" in translate(path, "--write")[1] and path.read_bytes() == before
    changed(path, "daily", streak_two=None)
    assert "of which 2 were added" in translate(path, "--write")[1]
    daily = json.loads(path.read_bytes())["daily"]
    assert (daily["title"], daily["players_few"]) == ("Wyzwanie", "{{n}} players")


def test_a_change_to_one_of_ours_lacks_nothing(tmp_path):
    (tmp_path / "en.json").write_text('{"daily": {"link": "Club deal"}}')
    assert translate(tmp_path / "en.json") == (0, "English (en), texts: 1, faulty: 0, missing: 0\n")


def test_a_russian_catalogue_needs_only_the_three_forms_of_whole_numbers(tmp_path):
    english = catalogues.to_translate(Language.of("ru"))
    texts = {key: f"Я {words}" for key, words in english.items() if not key.endswith("_other")}
    (file := tmp_path / "ru.json").write_text(json.dumps(catalogues.nested(texts | {catalogues.DIRECTION: "ltr"})))
    assert CliRunner().invoke(app, ["translate", str(file)]).exit_code == 0
