import json

import msgspec
import pytest
import typer
from typer.testing import CliRunner

from spider_race.cli.solve import solve
from spider_race.game.actions import Action
from spider_race.game.cards import pack
from spider_race.game.layout import lay_out
from spider_race.game.refusal import Refusal
from spider_race.game.shuffle import kpatience, shuffled
from spider_race.game.solver import wins
from spider_race.user_files import read_text

app = typer.Typer()
app.command()(solve)

LAYOUTS = [shuffled("test-0", 1), shuffled("test-1", 1)]
FIRST, SECOND = (json.dumps(layout.written()) for layout in LAYOUTS)
TEXT = f"{FIRST}\n{SECOND}\n"


def run(*words, data=None):
    return CliRunner().invoke(app, words, input=data, catch_exceptions=False)


def lines(result):
    return [msgspec.convert(json.loads(row)["actions"], list[Action] | None) for row in result.stdout.splitlines()]


SAVED = {
    "plain": TEXT.encode(),
    "bom and crlf": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
    "cr": TEXT.replace("\n", "\r").encode(),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16 with no mark": TEXT.encode("utf-16-le"),
    "utf-16 big-endian": TEXT.encode("utf-16-be"),
    "utf-32": TEXT.encode("utf-32"),
    "blank lines": f"\n  \n{FIRST}  \n\n\t{SECOND}".encode(),
    "lower case and tens": TEXT.lower().replace('"ts"', '"10s"').encode(),
    "joined files": f"{FIRST}\n".encode("utf-8-sig") + SECOND.encode("utf-8-sig"),
    "indented list": json.dumps([layout.written() for layout in LAYOUTS], indent=2).encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_is_read_however_it_was_saved(form, tmp_path):
    (tmp_path / "deals").write_bytes(SAVED[form])
    result = run(str(tmp_path / "deals"))
    assert (result.exit_code, result.stderr) == (0, "")
    assert all(wins(layout, line) for layout, line in zip(LAYOUTS, lines(result), strict=True))


def test_one_indented_layout_on_standard_input():
    [line] = lines(run("-", data=json.dumps(LAYOUTS[0].written(), indent=2)))
    assert wins(LAYOUTS[0], line)


def test_an_empty_file_has_no_answers_and_says_why():
    result = run("-", data="\n")
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", "There are no layouts to solve.\n")


def test_no_win_is_null_and_no_error():
    odd, even = (bytes(sorted(card for card in pack(1) if card % 2 == kind)) for kind in (1, 0))
    result = run("-", data=json.dumps(lay_out(odd[50:] + even + odd[:50]).written()))
    assert (result.exit_code, result.stdout) == (0, '{"actions": null}\n')


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (FIRST[:100], "truncated"),
        ("hello", "malformed"),
        ('{"columns": []}', "stock"),
        ('{"columns": [], "stock": []}', "four columns of six"),
        (FIRST.replace('"KS"', '"ZZ"', 1), "'ZZ' is not a card"),
        (FIRST.replace('"KS"', '"QS"', 1), "too many QS; too few KS"),
        ('{"x": ' + "[" * 100_000, "Line 3"),
    ],
    ids=range(7),
)
def test_a_bad_line_is_named_and_the_others_keep_their_places(bad, cause):
    result = run("-", data=f"{FIRST}\n\n{bad}\n{SECOND}\n")
    first, none, second = lines(result)
    assert result.exit_code == 1
    assert result.stderr.startswith("Line 3: ")
    assert cause in result.stderr
    assert (wins(LAYOUTS[0], first), none, wins(LAYOUTS[1], second)) == (True, None, True)


def test_a_seed_or_a_kpatience_number():
    assert wins(shuffled("test-0", 2), *lines(run("--seed", "test-0", "--suits", "2")))
    [long] = lines(run("--kpatience", "617", "--face-up"))
    [short] = lines(run("--kpatience", "617", "--face-up", "--shorten"))
    assert wins(kpatience(617, 1), short, face_up=True)
    assert len(short) < len(long)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ((), "exactly one"),
        (("-", "--seed", "a"), "exactly one"),
        (("--seed", "a", "--suits", "3"), "'3' is not one of"),
        (("-", "--suits", "2"), "own cards"),
        (("--seed", " "), "empty"),
        (("--seed", "\udcff"), "UTF-8"),
        (("--kpatience", "0"), "--kpatience"),
        (("no-such-file",), "no-such-file cannot be read"),
    ],
)
def test_a_wrong_command_names_its_cause(words, cause):
    result = run(*words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_what_is_too_large_or_not_text_is_refused(tmp_path):
    path = tmp_path / "deals"
    path.write_bytes(b"PK\x03\x04\x00\x00")
    with pytest.raises(Refusal, match="not text"):
        read_text(path)
    with pytest.raises(Refusal, match="larger than"):
        read_text(path, most=5)
