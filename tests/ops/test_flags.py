"""The flags that say where a server is, and what a wrong flag is told."""

import contextlib
import dataclasses
import json
import os
import re
import socket
import ssl
import subprocess
import sys

import httpx
import psutil
import pytest
import typer

from spider_race import cli
from spider_race.cli import serving
from spider_race.game.refusal import Refusal
from spider_race.settings import Settings
from tests.ops.support import MANUAL, certificate, close_code, peer_at, private_pem
from tests.support.layouts import EASY_LINE
from tests.support.peer import race
from tests.support.server import ServerProcess


def test_the_manual_names_every_flag_and_gives_true_defaults():
    page = (MANUAL / "reference/flags.md").read_text()
    defaults = {field.name.replace("_", "-"): str(field.default) for field in dataclasses.fields(Settings)}
    assert set(re.findall(r"`--([a-z-]+)", page)) == set(defaults)
    given = dict(re.findall(r"^\| `--([a-z-]+) (\S+)` \|", page, re.MULTILINE))
    assert given and given == {flag: defaults[flag] for flag in given}


def test_the_manual_lists_every_command():
    commands = typer.main.get_command(cli.app).commands
    parts = (MANUAL / "reference/commands.md").read_text().split("## Admin commands")
    for part, names in zip(parts, (commands, commands["admin"].commands), strict=True):
        first_cells = " ".join(re.findall(r"^\| (.+?) \|.*\n(?!\| ---)", part, re.MULTILINE))
        assert set(re.findall(r"`([a-z-]+)[^`]*`", first_cells)) == set(names)


def test_a_wrong_flag_is_named_before_anything_starts(tmp_path, monkeypatch):
    monkeypatch.setattr(serving.logs, "configure", lambda settings: None)
    chain, key, secret = certificate(tmp_path)
    (other := tmp_path / "other").mkdir()
    (locked := tmp_path / "locked.pem").write_bytes(private_pem(secret, b"password"))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for chosen, cause in [
            ({"tls_cert": tmp_path / "none.pem", "tls_key": key}, "--tls-cert: .*none.pem cannot be read"),
            ({"tls_cert": chain, "tls_key": other}, "--tls-key: .* cannot be read"),
            ({"tls_cert": chain}, "--tls-key its key"),
            ({"tls_key": key}, "--tls-key needs --tls-cert"),
            ({"tls_cert": key, "tls_key": chain}, "must be a certificate chain"),
            ({"tls_cert": chain, "tls_key": certificate(other)[1]}, "not that of the certificate"),
            ({"tls_cert": chain, "tls_key": locked}, "has a password"),
            ({"ranked_needs_jwt": True}, "--ranked-needs-jwt needs --jwt-key"),
            ({"jwt_issuer": "club"}, "--jwt-issuer needs --jwt-key"),
            ({"public_url": "example.org/race"}, "--public-url takes addresses like"),
            ({"metrics_port": taken.getsockname()[1]}, "in use.* --metrics-port"),
            ({"port": taken.getsockname()[1], "workers": 2}, "in use.* --port"),
            ({"port": 70000}, "Cannot listen"),
            ({"workers": 8080}, "--workers is at most"),
        ]:
            with pytest.raises(Refusal, match=cause):
                serving.run(Settings(**{"port": 0, "data_dir": tmp_path / "data", **chosen}), None)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("value", "ports"), [("tcp://10.0.0.5:80", "8080 None"), ("udp://[fd00::5]:80", "8080 None"), ("81", "81 81")]
)
@pytest.mark.slow
def test_the_variables_that_kubernetes_sets_for_a_service_are_not_taken_for_ports(value, ports):
    show = "from spider_race.cli import main, serving; serving.run = lambda s, _: print(s.port, s.metrics_port); main()"
    env = os.environ | {"SPIDER_RACE_PORT": value, "SPIDER_RACE_METRICS_PORT": value}
    done = subprocess.run((sys.executable, "-c", show, "serve"), env=env, capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == (ports, "")


@pytest.mark.slow
def test_with_json_logs_a_refusal_to_start_is_json_too():
    command = (sys.executable, "-m", "spider_race", "serve", "--log-format", "JSON", "--ranked-needs-jwt")
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout, json.loads(done.stderr)["code"]) == (1, "", "bad_setting")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a second loopback address.")
async def test_lan_opens_the_server_to_other_addresses_and_puts_one_in_invites(store_flags):
    async with ServerProcess(*store_flags) as server:
        assert (await server.get("/api/site")).json()["reachable"] is False
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", server.port))
    assert "Add --lan" in server.log

    async with ServerProcess(*store_flags, "--lan") as server, contextlib.AsyncExitStack() as stack:
        url = f"http://127.0.0.2:{server.port}"
        await race(await server.client(), await peer_at(stack, url, "Bo", origin=url))
        site = (await server.get("/api/site")).json()
    assert site["reachable"]
    if site["invite_base"]:  # a machine with no network has no address to give
        own = {it.address for addresses in psutil.net_if_addrs().values() for it in addresses} - {"127.0.0.1"}
        assert site["invite_base"] in {f"http://{address}:{server.port}/" for address in own}
        assert f"Friends can join at {site['invite_base']}" in server.log


@pytest.mark.parametrize("passed_on", ["/games/spider", ""], ids=["the proxy keeps the path", "it strips the path"])
async def test_a_public_url_is_in_invites_and_its_path_and_origin_work(serve, passed_on):
    server = await serve(public_url="https://Example.org/games/spider")
    assert (await server.get(f"{passed_on}/api/site")).json()["invite_base"] == "https://example.org/games/spider/"
    page = (await server.get(f"{passed_on}/r/ACDEFGHJ")).text
    assert '<base href="/games/spider/"' in page
    script = re.search(r'src="(static/[^"]+)"', page)[1]
    assert (await server.get(f"{passed_on}/{script}")).status_code == 200
    async with contextlib.AsyncExitStack() as stack:
        await race(await peer_at(stack, server.url + passed_on, "Ada", origin="https://example.org"))


@pytest.mark.slow
async def test_it_serves_tls_itself_and_outlives_a_client_that_speaks_plain_http(serve, tmp_path):
    chain, key, _ = certificate(tmp_path)
    server, trust = await serve(tls_cert=chain, tls_key=key), ssl.create_default_context(cafile=chain)
    url = f"https://127.0.0.1:{server.port}"
    with pytest.raises(httpx.TransportError):
        await server.get("/healthz")
    async with httpx.AsyncClient(verify=trust, trust_env=False) as http, contextlib.AsyncExitStack() as stack:
        assert (await http.get(f"{url}/readyz")).status_code == 200
        ada = await peer_at(stack, url, "Ada", ssl=trust, origin=url)
        await race(ada)
        await ada.play(*EASY_LINE[:3])
        await server.stop()
        assert await close_code(ada) == 1012
