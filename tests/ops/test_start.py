"""A command loads what it needs, and no more."""

import subprocess
import sys

import pytest

LOADED = "import atexit, sys; from spider_race.cli import main; atexit.register(lambda: print(*sys.modules)); main()"


@pytest.mark.parametrize(
    ("arguments", "needless"),
    [
        (["verify", "missing.json"], {"redis", "starlette", "spider_race.app"}),
        (["solve", "missing.txt"], {"redis", "starlette", "spider_race.app"}),
        (["serve", "--language", "nowhere"], {"jwt", "httpx2", "icalendar", "obstore", "openskill", "rich"}),
    ],
)
def test_a_command_leaves_slow_imports_alone(arguments, needless, tmp_path):
    done = subprocess.run([sys.executable, "-c", LOADED, *arguments], capture_output=True, text=True, cwd=tmp_path)
    loaded = set(done.stdout.split())
    assert f"spider_race.cli.{arguments[0]}" in loaded and done.returncode
    assert loaded & needless == set()
