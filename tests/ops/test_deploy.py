"""The files in deploy/, each checked by the real tool that can."""

import asyncio
import contextlib
import json
import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.client.bots import program, read_until
from tests.ops.stack import DEPLOY, caddy_env, deployed, services
from tests.ops.support import ROOT, peer_at, reads, tool
from tests.support.layouts import EASY_LINE
from tests.support.peer import race
from tests.support.server import Reachable, free_port

pytestmark = [pytest.mark.slow, pytest.mark.timeout(400)]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_compose_publishes_only_caddy_and_keeps_every_write():
    composed = services()
    assert [name for name, service in composed.items() if service.get("ports")] == ["caddy"]
    published = {f"{port['published']}/{port['protocol']}" for port in composed["caddy"]["ports"]}
    assert published == {"80/tcp", "443/tcp", "443/udp"}
    assert "--appendonly yes --appendfsync always" in " ".join(composed["redis"]["command"])
    assert [volume["target"] for volume in composed["redis"]["volumes"]] == ["/data"]
    for name in re.findall(r"(\w+):8080", (DEPLOY / "Caddyfile").read_text()):
        assert (ROOT / composed[name]["build"]["dockerfile"]).is_file()
        assert composed[name]["build"]["context"] == str(ROOT)


def test_caddy_accepts_its_file(tmp_path):
    env = caddy_env(tmp_path, SITE="race.example.org")
    said = run(tool("caddy"), "validate", "--config", DEPLOY / "Caddyfile", env=env)
    assert "Valid configuration" in said and '"warn"' not in said


def test_compose_has_a_fleet_only_on_request(monkeypatch):
    assert "work" not in services()
    monkeypatch.setenv("COMPOSE_PROFILES", "fleet")
    composed = services("fleet.example.org")
    assert composed["work"]["command"] == ["work", "--pool-size", "128"] and composed["work"]["healthcheck"]["disable"]
    assert composed["work"]["environment"] == composed["server1"]["environment"]


@pytest.mark.parametrize("name", ["spider-race.service", "spider-race-work.service"])
def test_systemd_accepts_the_unit(tmp_path, name):
    unit = tmp_path / name
    unit.write_text((DEPLOY / unit.name).read_text().replace("/opt/spider-race/", f"{sys.prefix}/"))
    assert unit.name not in run(tool("systemd-analyze"), "verify", unit)


async def test_a_race_through_caddy_spans_two_servers_and_a_client_cannot_choose_its_address(tmp_path):
    async with deployed(tmp_path, "--connections-per-address", 1) as site, contextlib.AsyncExitStack() as stack:
        origin = site.url.partition("/games")[0]
        ada, bo = [await peer_at(stack, site.url, name, ssl=site.trust, origin=origin) for name in ("Ada", "Bo")]
        code = await race(ada, bo)
        for racer in (ada, bo):
            await racer.play(*EASY_LINE)
        await ada.expect("room", phase="finished")
        for server in site.servers:
            await reads(server.metrics, {"connections": 1, "actions_total": len(EASY_LINE)})

        with pytest.raises(InvalidStatus, match="429"):
            await peer_at(stack, site.url, "Cy", ssl=site.trust, additional_headers={"x-forwarded-for": "192.0.2.7"})
        async with httpx.AsyncClient(verify=site.trust, trust_env=False, timeout=30) as http:
            assert (await http.get(f"{site.url}/api/site")).json()["invite_base"] == f"{site.url}/"
            assert (await http.get(f"{site.url}/api/rooms/{code}")).json()["ended"] == "done"
            assert (await http.get(f"{site.url}/metrics")).status_code == 404


async def test_the_dockerfiles_steps_install_a_server_that_hosts_a_race(tmp_path):
    text = (DEPLOY / "Dockerfile").read_text().replace("\\\n", "")
    text = text.replace("/opt/", f"{tmp_path}/opt/").replace("=/data", f"={tmp_path}/data")
    build, final = (re.findall(r"^([A-Z]+) (.*)", stage, re.MULTILINE) for stage in text.split("\nFROM ")[1:])
    let_in = re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    env = {name: value for name, value in os.environ.items() if name not in ("VIRTUAL_ENV", "PYTHONPATH")}
    env["PATH"] = f"{sys.base_prefix}/bin:{env['PATH']}"
    (source := tmp_path / "src").mkdir()
    for word, rest in build:
        if word == "COPY":
            *names, target = rest.split()
            assert set(names) <= set(let_in)
            for name in names:
                (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / target)
        elif word == "RUN":
            await asyncio.to_thread(run, "sh", "-c", rest.replace("python -m", "python3 -m"), cwd=source, env=env)
    shutil.rmtree(source)
    shutil.rmtree(tmp_path / "opt/uv")

    image, server = dict(final), Reachable(free_port())
    assert int(image["USER"]) > 0
    env |= dict(pair.replace("$PATH", env["PATH"]).split("=") for pair in image["ENV"].split())
    env |= {"SPIDER_RACE_PORT": str(server.port), "SPIDER_RACE_HOST": "127.0.0.1", "SPIDER_RACE_POOL_SIZE": "0"}
    health = json.loads(image["HEALTHCHECK"].partition("CMD ")[2])
    async with program(*json.loads(image["ENTRYPOINT"]), *json.loads(image["CMD"]), env=env, cwd=tmp_path) as process:
        await read_until(process, '"Spider Race is at')
        await asyncio.to_thread(run, *health, env=env)
        assert (await server.get("/static/main.js")).status_code == 200
        ada = await server.client()
        await race(ada, deal=None)
        await ada.play({"type": "deal"})
        await ada.close()
    assert process.returncode == 0
    with pytest.raises(AssertionError, match="refused"):
        await asyncio.to_thread(run, *health, env=env)
