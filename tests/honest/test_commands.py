"""`play`, `compare` and the offline game, as their pages describe them."""

import json
import re
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from typer.testing import CliRunner

import spider_race_client
from spider_race import offline
from spider_race.cli import app
from spider_race.cli.compare import win_rate
from spider_race.game.actions import Action
from spider_race.game.board import Board
from spider_race.game.honest import play_out
from spider_race.game.shuffle import shuffled
from spider_race.game.solver import wins
from spider_race.offline import BotError, Game
from spider_race_client import Move, Refused
from tests.client.bots import program, read_until

BOT, COMMAND, OUTPUT, SCRIPT, RACING = re.findall(
    r"```\w+\n(.*?)```", (Path(__file__).parents[2] / "docs/programmers/bots.md").read_text(), re.DOTALL
)


def run(*words, data=None):
    return CliRunner().invoke(app, words, input=data, catch_exceptions=False)


@pytest.fixture
def bot_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    return tmp_path / "my_bot.py"


def test_play_answers_each_deal_in_its_place():
    layouts = [shuffled("play", 1), shuffled("play", 4)]
    first, second = (json.dumps(layout.written()) for layout in layouts)
    result = run("play", "-", "--strength", "2", data=f'{first}\n{{"columns": []}}\n{second}\n')
    won, unread, lost = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, won["won"], unread["actions"], lost["won"]) == (1, True, None, False)
    assert wins(layouts[0], msgspec.convert(won["actions"], list[Action]))
    assert msgspec.convert(lost["actions"], list[Action]) == play_out(Board(layouts[1]), 2)


def test_play_is_at_strength_5_unless_told_and_knows_no_other_strengths():
    actions = json.loads(run("play", "--seed", "play").stdout)["actions"]
    assert msgspec.convert(actions, list[Action]) == play_out(Board(shuffled("play", 1)), 5)
    assert [run("play", "--seed", "play", "--strength", strength).exit_code for strength in "06"] == [2, 2]


def test_the_manuals_bot_gets_the_result_that_the_page_shows(bot_file):
    bot_file.write_text(BOT)
    result = run(*COMMAND.split()[1:])
    assert (result.exit_code, result.stdout) == (0, OUTPUT)


def test_the_manuals_offline_game_runs(bot_file):
    bot_file.write_text(BOT)
    printed = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True, check=True).stdout
    assert re.fullmatch(r"\[('.S',? ?){10}\]\n\d runs in \d\d+ actions\n", printed)


async def test_the_manuals_bot_plays_the_same_game_on_a_server_as_offline(server):
    page = {}
    exec(BOT, page)
    async with spider_race_client.Client(f"127.0.0.1:{server.port}", "Ada", bot=True) as client:
        await client.create(seats=1, rules={"suits": 4, "countdown": 0, "undo": "off"}, deal={"seed": "raced"})
        await client.ready()
        await client.play_out(page["choose"])
        alone = Game("raced", 4).play(page["choose"])
        assert client.board == msgspec.structs.replace(alone, player=client.board.player)


async def test_the_manuals_bot_races_whoever_follows_its_link(server, bot_file):
    bot_file.write_text(BOT)
    await server.stock("spider")
    async with program(sys.executable, "-c", RACING.replace("http://127.0.0.1:8080", server.url)) as bot:
        code = (await read_until(bot, r"/r/(\w+)"))[1]
        bo = await server.client("Bo")
        await bo.ask("join", code=code)
        await bo.send("ready")
        await bo.expect("room", lambda room: room["phase"] != "lobby")
        await server.advance(5)
        await bo.expect("board")
        await bo.send("stop")
        await read_until(bot, r"1 My bot\n2 Bo\n")
        assert await bot.wait() == 0


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return 1 / 0", "after 0 actions, the bot raised ZeroDivisionError('division by zero')."),
        ("raise SystemExit", "raised SystemExit()."),
        ("return 'deal'", "after 5 actions, the bot returned 'deal', which is not allowed. The stock is empty."),
        ("return Move(0, 0, 1)", "Move(source=0, target=0, count=1), which is not allowed. The cards are already"),
        ("return Move(-1, 0, 1)", "Columns are 0 to 9"),
        ("return Move(0, 1, '1')", "Columns are 0 to 9"),
        ("return (0, 1, 1)", 'returned (0, 1, 1), which is not a Move, "deal" or None.'),
        ("return board.moves()[0] if board.moves() else 'deal'", "is going round in circles"),
        ("while True: pass", "took over 1 s"),
    ],
)
def test_a_faulty_bot_is_told_what_it_did_and_in_which_deal(bot_file, body, said):
    bot_file.write_text(f"from spider_race_client import Move\ndef choose(board):\n    {body}\n")
    result = run("compare", "my_bot.py:choose", "--strength", "1", "--seconds", "1" if "while" in body else "60")
    assert (result.exit_code, result.stdout) == (1, "")
    assert re.match(r"In Game\('compare-\d+', suits=1\), ", result.stderr.splitlines()[-1])
    assert said in result.stderr
    assert ('my_bot.py", line 3' in result.stderr) == ("raised" in said or "took" in said)


@pytest.mark.parametrize(
    ("words", "source", "said"),
    [
        ("my_bot.py", BOT, "Name a file and a function in it"),
        ("other.py:choose", BOT, "There is no file other.py."),
        ("my_bot.py:pick", BOT, "my_bot.py has no function pick."),
        ("my_bot.py:choose", "def choose(:", "SyntaxError"),
        ("my_bot.py:choose --suits 3", BOT, "'3' is not one of"),
        ("my_bot.py:choose --batch \udcff", BOT, "--batch is not plain text."),
    ],
)
def test_a_bot_that_cannot_be_started_is_refused(bot_file, words, source, said):
    bot_file.write_text(source)
    result = run("compare", *words.split())
    assert result.exit_code == 2
    assert said in result.stderr


def test_an_interrupted_comparison_reports_the_deals_so_far(bot_file):
    bot_file.write_text("left = [1, 2]\ndef choose(board):\n    if not left: raise KeyboardInterrupt\n    left.pop()\n")
    result = run("compare", "my_bot.py:choose", "--strength", "1")
    assert result.exit_code == 130
    assert "won 0 of 2" in result.stdout


def test_the_interval_is_wilsons():
    assert win_rate(81, 263) == "won  81 of 263:  30.8% (95% interval 25.5% to 36.6%)"
    assert win_rate(0, 20) == "won  0 of 20:   0.0% (95% interval 0.0% to 16.1%)"


def test_the_offline_game_hands_out_the_clients_board_and_refusals():
    game = Game("offline", 2, undo="free")
    start = game.board
    assert type(start) is spider_race_client.Board
    assert [(column.down, len(column.up)) for column in start.columns] == [(5, 1)] * 4 + [(4, 1)] * 6
    with pytest.raises(Refused) as refused:
        game.move(Move(0, 1, 2))
    assert (refused.value.code, game.board) == ("illegal_move", start)
    assert game.deal().stock == 4
    assert game.undo().columns == start.columns
    game.deal()
    assert game.restart().columns == start.columns


def test_a_bot_that_never_finishes_is_stopped(monkeypatch):
    monkeypatch.setattr(offline, "MOST_ACTIONS", 3)
    with pytest.raises(BotError, match="has not finished in 3 actions"):
        Game("offline").play(lambda board: "deal")
