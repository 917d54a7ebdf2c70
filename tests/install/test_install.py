"""The ways in which people get the server, each tried away from the checkout."""

import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.client.bots import BOT, ROOT, program, race_two_bots, read_until
from tests.support.server import free_port

pytestmark = [pytest.mark.slow, pytest.mark.timeout(400)]

ENV = {name: value for name, value in os.environ.items() if name not in ("VIRTUAL_ENV", "PYTHONPATH")}
TEST_TOOLS = ("pytest", "pytest-asyncio", "pytest-timeout", "httpx", "hypothesis", "psutil")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=ENV, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A new repository of the files as they are now, committed or not."""
    source = tmp_path / "source"
    ignored = [line.strip("/") for line in (ROOT / ".gitignore").read_text().split()]
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".git", *ignored))
    run("git", "init", "-q", cwd=source)
    run("git", "add", ".", cwd=source)
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    run("git", *identity, "commit", "-q", "--no-verify", "-m", "Test", cwd=source)
    return source


def install(requirement, source, home):
    """Into a new environment, at the locked versions, and then with the source out of the way."""
    locked = home / "locked.txt"
    locked.write_text(run("uv", "export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes", cwd=source))
    run("uv", "venv", "--python", sys.executable, "env", cwd=home)
    run("uv", "pip", "install", "--python", "env", "--constraint", locked, requirement, cwd=home)
    shutil.copy(BOT[1], home)
    shutil.rmtree(source)
    return [home / "env/bin/spider-race", "serve"], [home / "env/bin/python", "example_bot.py"]


def from_a_wheel(source, home):
    run("uv", "build", "--out-dir", home / "dist", cwd=source)  # by way of the sdist, so that is tried too
    return install(next((home / "dist").glob("*.whl")), source, home)


def from_a_git_url(source, home):
    return install(f"git+{source.as_uri()}", source, home)


def on_the_lowest_versions_allowed(source, home):
    run("uv", "venv", "--python", sys.executable, "env", cwd=home)
    install = ("uv", "pip", "install", "--python", home / "env")
    run(*install, "--resolution", "lowest-direct", "--only-binary", ":all:", "-r", "pyproject.toml", cwd=source)
    run(*install, "--no-deps", ".", cwd=source)
    # A race has no draw and no signed token, and older releases of openskill and PyJWT get those wrong.
    run(*install, *TEST_TOOLS, cwd=source)
    run(home / "env/bin/pytest", "tests/match/test_pairing.py", "tests/signin", cwd=source)
    return [home / "env/bin/spider-race", "serve"], [home / "env/bin/python", BOT[1]]


def by_pip_on_the_newest_of_everything(source, home):
    python = shutil.which("python3.14") or pytest.skip("No python3.14: `./run test --all` fetches one.")
    run(python, "-m", "venv", "env", cwd=home)
    tools = (*TEST_TOOLS, "jsonschema", "requests", "schemathesis")
    run(home / "env/bin/pip", "install", "--no-compile", ".[archive]", *tools, cwd=source)
    every_route = "tests/openapi/test_answers.py::test_every_route_gives_an_answer_that_fits_its_schema"
    run(home / "env/bin/pytest", every_route, "tests/install/test_private_names.py", cwd=source)
    return [home / "env/bin/spider-race", "serve"], [home / "env/bin/python", BOT[1]]


def from_a_clone(source, home):
    run("git", "clone", "-q", source, "a clone", cwd=home)
    return [home / "a clone/run"], [home / "a clone/run", "bot"]


@pytest.mark.parametrize(
    "get",
    [
        from_a_wheel,
        from_a_git_url,
        from_a_clone,
        on_the_lowest_versions_allowed,
        by_pip_on_the_newest_of_everything,
    ],
)
async def test_it_hosts_a_race_and_serves_the_browser_client(get, source, tmp_path):
    serve, bot = get(source, tmp_path)
    flags = ("--port", str(free_port()), "--data-dir", "data", "--pool-size", "0")
    async with program(*serve, *flags, cwd=tmp_path, env=ENV) as server:
        url = (await read_until(server, r"Spider Race is at (http://[\w.:]+)"))[1]
        code, standings = await race_two_bots(url, bot, cwd=tmp_path, env=ENV)
        async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=30) as http:
            room = (await http.get(f"/api/rooms/{code}")).json()
            assert (await http.get("/api/schema")).text == (ROOT / "docs/protocol.schema.json").read_text()
            assert "/api/admin/summary" in (await http.get("/api/openapi.json")).json()["paths"]
            page = await http.get("/")
            files = re.findall(r'(?:src|href)="([^"]+\.(?:js|css))"', page.text)
            files.append("js/client.js")
            assert len(files) > 1 and {(await http.get(file)).status_code for file in files} == {200}
        assert {(str(racer["place"]), racer["name"], str(racer["headway"])) for racer in room["players"]} == {
            *standings
        }
    assert server.returncode == 0
    assert (tmp_path / "data/redis").is_dir()


def test_an_intel_mac_needs_no_compiler(tmp_path):
    """Both for the locked versions, which `./run` takes, and for the newest allowed, which pip takes."""
    locked = tmp_path / "locked.txt"
    locked.write_text(run("uv", "export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes", cwd=ROOT))
    plan = (
        "uv",
        "pip",
        "compile",
        "--python-platform",
        "x86_64-apple-darwin",
        "--python-version",
        "3.11",
        "--no-header",
    )
    for wanted in (locked, "pyproject.toml"):
        assert run(*plan, wanted, "--only-binary", ":all:", cwd=ROOT) == run(*plan, wanted, cwd=ROOT)
