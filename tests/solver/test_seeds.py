from statistics import mean

import pytest
import typer
from typer.testing import CliRunner

from spider_race.bundled import SEEDS
from spider_race.cli.seeds import seeds
from spider_race.game.board import Board
from spider_race.game.shuffle import shuffled
from spider_race.game.solver import practice
from spider_race.game.solver.beam import Beam
from spider_race.game.solver.columns import Prices
from spider_race.game.solver.practice import file_name, grade, parse_deals

app = typer.Typer()
app.command()(seeds)


def bundled(suits):
    return parse_deals((SEEDS / file_name(suits)).read_bytes())


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_every_practice_line_wins(suits):
    deals = bundled(suits)
    assert len({deal.seed for deal in deals}) == len(deals) == 100
    assert {deal.grade for deal in deals} == {"easy", "medium", "hard"}
    for deal in deals:
        board = Board(shuffled(deal.seed, suits), undo="off")
        for action in deal.actions:
            board.play(action)
        assert (board.won, board.seq, deal.grade) == (True, deal.length, grade(suits, deal.trials_won))


@pytest.mark.parametrize(
    ("suits", "count"), [(1, 3), *(pytest.param(suits, 1, marks=pytest.mark.slow) for suits in (2, 4))]
)
def test_the_command_makes_the_same_deals_again(suits, count, tmp_path):
    result = CliRunner().invoke(app, [str(tmp_path / "new"), "--suits", str(suits), "--count", str(count)])
    assert result.exit_code == 0
    [made] = (tmp_path / "new").iterdir()
    assert made.name == file_name(suits)
    assert parse_deals(made.read_bytes()) == bundled(suits)[:count]


@pytest.mark.slow
@pytest.mark.parametrize(("suits", "width"), [(1, 1), (2, 4), (4, 24)])
def test_grades_foretell_a_search_that_had_no_part_in_them(suits, width):
    won = {"easy": [], "medium": [], "hard": []}
    for deal in bundled(suits):
        search = Beam(shuffled(deal.seed, suits), False, width, Prices(off_suit=125, hidden=90, move=8), 10**6)
        won[deal.grade].append(search.search() is not None)
    print({name: f"{sum(results)} of {len(results)}" for name, results in won.items()})
    assert mean(won["easy"]) > mean(won["medium"]) > mean(won["hard"])


def test_an_interrupted_run_leaves_the_old_file(tmp_path, monkeypatch):
    def interrupt(layout):
        raise KeyboardInterrupt

    monkeypatch.setattr(practice, "solve", interrupt)
    (tmp_path / "1-suit.json").write_text("old")
    assert CliRunner().invoke(app, [str(tmp_path)]).exit_code != 0
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("1-suit.json", "old")]


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "taken").touch()
    result = CliRunner().invoke(app, [str(tmp_path / "taken")])
    assert result.exit_code == 2
    assert "taken/1-suit.json cannot be written" in result.stderr
