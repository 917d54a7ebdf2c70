"""Adding and removing a feature, as CONTRIBUTING.md tells it, on a copy of the source."""

import os
import re
import shutil
from pathlib import Path

import pytest

from tests.support.layouts import EASY_LINE
from tests.support.peer import race
from tests.support.server import ServerProcess
from tests.support.waiting import until

ROOT = Path(__file__).parents[2]


@pytest.fixture
def source(tmp_path):
    shutil.copytree(ROOT / "server", tmp_path / "server")
    for beside in ("client_demo", "seeds"):
        (tmp_path / beside).symlink_to(ROOT / beside)
    return tmp_path / "server/spider_race"


def list_instead_of_matches(source, names):
    app = source / "app.py"
    app.write_text(re.sub(r"\bmatch,", names, app.read_text()))


@pytest.fixture
def server(source, redis_url, key_prefix):
    env = {**os.environ, "PYTHONPATH": str(source.parent)}
    return ServerProcess("--redis-url", redis_url, "--key-prefix", key_prefix, env=env)


async def won_race(server):
    ada, bo = await server.client("Ada"), await server.client("Bo")
    await race(ada, bo)
    await ada.play(*EASY_LINE)
    await bo.send("stop")
    await ada.expect("room", phase="finished")
    return ada


async def test_without_rated_matches_the_server_starts_and_races(source, server):
    shutil.rmtree(source / "features/match")
    list_instead_of_matches(source, "")
    async with server:
        ada = await won_race(server)
        assert ada.seat()["status"] == "won"
        assert await ada.refused("match") == "bad_message"
        assert (await server.get("/api/ratings")).status_code == 404
        assert (await server.get(f"/api/players/{ada.player}")).status_code == 200
    assert "Traceback" not in server.log


async def test_the_example_feature_works(source, server):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "CONTRIBUTING.md").read_text(), re.DOTALL)
    (source / "features/counter").mkdir()
    (source / "features/counter/__init__.py").write_text(example)
    list_instead_of_matches(source, "counter, match,")
    async with server:
        ada = await won_race(server)

        async def counted():
            return (await ada.ask("get_count", "count"))["races"]

        assert await until(counted) == 1
        answer = await server.get("/api/me/count", headers={"authorization": f"Bearer {ada.token}"})
        assert answer.json() == {"type": "count", "races": 1}


async def test_a_new_catalogue_is_a_choice_of_language(source, redis_url, key_prefix):
    demo = source.parents[1] / "client_demo"
    demo.unlink()
    shutil.copytree(ROOT / "client_demo", demo)
    (demo / "web/languages/sv.json").write_text("{}")
    flags = ("--redis-url", redis_url, "--key-prefix", key_prefix, "--language", "SV")
    async with ServerProcess(*flags, env={**os.environ, "PYTHONPATH": str(source.parent)}) as server:
        assert (await server.get("/api/site")).json()["language"] == "sv"
