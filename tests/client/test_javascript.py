"""The JavaScript client in Node: its calls, and the package as its users get it."""

import json
import os
import re

import pytest

from spider_race_client import Client, Clubs
from tests.client.bots import ROOT, program
from tests.events.support import make
from tests.support.layouts import EASY, EASY_LINE

PACKAGE = ROOT / "client_demo/js"
TSC = ROOT / "node_modules/.bin/tsc"

TYPED = """
import { type Board, Client, type Move, Refusal } from "spider-race-client";
const client = await Client.connect("127.0.0.1:8080", { bot: true });
const board: Board = await client.started();
const move: Move = board.moves()[0];
const card: string = (await client.move(move)).columns[0].up[0];
const name: string = (await client.finished()).standings[0].name;
const code: string = new Refusal("offline").code;
// @ts-expect-error
await client.create({ rules: { suits: 3 } });
"""


async def run(*command, **options):
    async with program(*command, **options) as process:
        said = (await process.communicate())[0].decode()
    assert process.returncode == 0, said
    return said


@pytest.mark.slow
async def test_its_calls_work_on_a_real_server(serve):
    server = await serve(rate_limits="off")
    await server.stock("spider", "compare-1", "compare-2")
    event = await make(server, await server.client("Host"))
    given = {"SERVER": server.url, "EASY": EASY, "EASY_LINE": EASY_LINE, "EVENT": event.code}
    await run("node", ROOT / "tests/client/javascript.js", env={**os.environ, "GIVEN": json.dumps(given)})


async def test_the_declarations_are_current_and_have_every_call_of_the_python_client(tmp_path):
    await run(TSC, "-p", PACKAGE, "--outDir", tmp_path)
    fresh, kept = (
        {path.name: path.read_text() for path in folder.iterdir()} for folder in (tmp_path, PACKAGE / "types")
    )
    assert fresh == kept, "run `npm run types`"
    for kind, declared in (Client, kept["client.d.ts"] + kept["routes.d.ts"]), (Clubs, kept["clubs.d.ts"]):
        calls = {re.sub(r"_(.)", lambda it: it[1].upper(), name) for name in vars(kind) if name[0] != "_"}
        assert calls - set(re.findall(r"^    (?:get )?(\w+)[(<]", declared, re.MULTILINE)) == set()


@pytest.mark.slow
async def test_packed_and_installed_it_has_types_and_runs_the_examples(server, tmp_path):
    await server.stock("spider", "compare-1")
    (tmp_path / "package.json").write_text("{}")
    await run("npm", "pack", PACKAGE, cwd=tmp_path)
    await run("npm", "install", "--prefer-offline", "--no-audit", next(tmp_path.glob("*.tgz")), cwd=tmp_path)
    for page, says in (PACKAGE / "README.md", ""), (ROOT / "docs/programmers/javascript.md", r"1 Ada [1-9]\d+\n"):
        source = re.search(r"```js\n(.*?)```", page.read_text(), re.DOTALL)[1]
        (tmp_path / "bot.mjs").write_text(source.replace("8080", str(server.port)))
        assert re.fullmatch(says, await run("node", "bot.mjs", cwd=tmp_path))
    (tmp_path / "typed.mts").write_text(TYPED)
    await run(TSC, "--strict", "--noEmit", "--module", "nodenext", "typed.mts", cwd=tmp_path)
