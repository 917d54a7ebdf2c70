"""`--domain`, with a real Caddy. Certificates come from pebble on loopback, and never from a public authority."""

import asyncio
import contextlib
import json
import os
import signal
import socket
import ssl
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from spider_race.cli.https import behind_caddy, with_domain
from spider_race.game.refusal import Refusal
from spider_race.settings import Settings
from tests.client.bots import program, read_until
from tests.ops.support import alive, certificate, children, peer_at, tool
from tests.support.layouts import EASY_LINE
from tests.support.peer import race
from tests.support.server import ServerProcess, free_port
from tests.support.waiting import until

NAME = "race.example.org"


@pytest.fixture
async def authority(tmp_path):
    """Its DNS leads every name to loopback, and its certificates last for 15 s."""
    chain, key, _ = certificate(tmp_path)
    acme, management, dns, dns_management, plain, secure = (free_port() for _ in range(6))
    config = {
        "listenAddress": f"127.0.0.1:{acme}",
        "managementListenAddress": f"127.0.0.1:{management}",
        "certificate": str(chain),
        "privateKey": str(key),
        "httpPort": plain,
        "tlsPort": secure,
        "certificateValidityPeriod": 15,
    }
    (tmp_path / "pebble.json").write_text(json.dumps({"pebble": config}))
    names = [tool("pebble-challtestsrv"), f"-dns01=127.0.0.1:{dns}", f"-management=127.0.0.1:{dns_management}"]
    pebble = [tool("pebble"), "-config", tmp_path / "pebble.json", "-dnsserver", f"127.0.0.1:{dns}"]
    async with (
        program(*names, "-defaultIPv6=", "-http01=", "-https01=", "-tlsalpn01=") as resolver,
        program("env", "PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=0", *pebble) as issuer,
        httpx.AsyncClient(verify=ssl.create_default_context(cafile=chain), trust_env=False, timeout=30) as http,
    ):
        await read_until(resolver, "management server")
        await read_until(issuer, "ACME directory available")

        async def root():
            with contextlib.suppress(httpx.TransportError):
                return (await http.get(f"https://127.0.0.1:{management}/roots/0")).text

        trust = ssl.create_default_context(cadata=await until(root))

        def server(*flags, port=secure, **env):
            own = ("--data-dir", tmp_path / "data", "--acme-url", f"https://127.0.0.1:{acme}/dir")
            env = os.environ | {"SSL_CERT_FILE": str(chain), "PATH": _path_with_caddy()} | env
            return ServerProcess("--domain", f"{NAME}:{port}", *own, *flags, env=env)

        yield SimpleNamespace(server=server, trust=trust, plain=plain, secure=secure)


def _path_with_caddy():
    return f"{os.environ['PATH']}{os.pathsep}{Path(tool('caddy')).parent}"


async def handshake(port, trust, name=NAME):
    """The certificate's serial number and the protocol, or None."""
    trust.set_alpn_protocols(["h2", "http/1.1"])
    try:
        _, writer = await asyncio.open_connection("127.0.0.1", port, ssl=trust, server_hostname=name)
    except OSError:
        return None
    finally:
        trust.set_alpn_protocols(["http/1.1"])
    link = writer.get_extra_info("ssl_object")
    with contextlib.closing(writer):
        return link.getpeercert()["serialNumber"], link.selected_alpn_protocol()


async def logged(server, words):
    async def has_them():
        return words in server.log

    with contextlib.suppress(TimeoutError):
        await until(has_them, 30)
    assert words in server.log, server.log


def caddies(server):
    return children(server, lambda child: child.name() == "caddy")


@pytest.mark.slow
async def test_it_gets_a_certificate_serves_a_race_and_renews(authority, tmp_path):
    port, trust, url = authority.secure, authority.trust, f"https://{NAME}:{authority.secure}"
    async with authority.server("--redirect-port", authority.plain) as server, contextlib.AsyncExitStack() as stack:
        await logged(server, f"{NAME} has a new certificate")
        first, protocol = await until(lambda: handshake(port, trust), 30)
        assert protocol == "h2" and f"Friends can join at {url}/" in server.log
        assert list((tmp_path / "data/certificates").rglob(f"{NAME}.crt"))

        ada = await peer_at(stack, url, "Ada", host="127.0.0.1", ssl=trust, origin=url)
        await race(ada)
        await ada.play(*EASY_LINE)
        await ada.expect("room", phase="finished")
        async with httpx.AsyncClient(trust_env=False, headers={"host": NAME}) as http:
            plain = await http.get(f"http://127.0.0.1:{authority.plain}/daily?suits=2")
        assert plain.headers["location"] == f"{url}/daily?suits=2"

        async def renewed():
            return (found := await handshake(port, trust)) and found[0] != first

        await until(renewed, 60)


@pytest.mark.slow
async def test_a_name_that_leads_elsewhere_and_a_taken_port_are_said_plainly(authority):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        async with authority.server("--redirect-port", taken.getsockname()[1], port=free_port()) as server:
            await logged(server, "the name does not reach this machine")
            assert "Going on without port" in server.log and "another program has it" in server.log


@pytest.mark.slow
async def test_caddy_is_fetched_started_again_and_dies_with_the_server(tmp_path, redis_url, key_prefix):
    port, data = free_port(), tmp_path / "data"
    env = os.environ | {"PATH": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    store = ("--redis-url", redis_url, "--key-prefix", key_prefix, "--accept-data-loss", "--data-dir", data)
    async with ServerProcess("--domain", f"localhost:{port}", *store, env=env) as server:
        assert "Fetching Caddy from conda-forge" in server.log
        trust = ssl.create_default_context(cafile=data / "certificates/pki/authorities/local/root.crt")
        before = await until(lambda: handshake(port, trust, "localhost"), 30)
        async with httpx.AsyncClient(verify=trust, base_url=f"https://localhost:{port}", trust_env=False) as http:
            assert (await http.get("/metrics")).status_code == 404
        caddies(server)[0].kill()
        await logged(server, "Caddy is gone")
        assert await until(lambda: handshake(port, trust, "localhost"), 30) == before
        (caddy,) = caddies(server)
        await server.stop(signal.SIGKILL)

        async def gone():
            return not alive(caddy)

        await until(gone)


@pytest.mark.parametrize("typed", ["Løp.Example.org", " https://løp.example.org/ ", "løp.example.org.:443"])
def test_the_name_is_taken_as_people_type_it(typed):
    assert with_domain(Settings(domain=typed)).public_url == "https://xn--lp-lka.example.org"


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"domain": "192.0.2.7"}, "takes a host name"),
        ({"domain": "example.org/spider"}, "takes a host name"),
        ({"domain": NAME, "tls_cert": Path("cert.pem")}, "leave out --tls-cert"),
        ({"domain": NAME, "public_url": f"https://{NAME}.test/spider"}, "can only add a path"),
    ],
)
def test_a_wrong_setting_is_named(settings, cause):
    with pytest.raises(Refusal, match=cause):
        with_domain(Settings(**settings))


def test_a_port_that_is_taken_or_needs_rights_is_named(tmp_path, monkeypatch):
    def refused(port, cause):
        with pytest.raises(Refusal, match=cause), behind_caddy(Settings(domain=f"localhost:{port}"), "", tmp_path):
            pass

    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused(taken.getsockname()[1], "another program has it")

    def no_rights(address):
        raise PermissionError

    monkeypatch.setattr(socket, "create_server", no_rights)  # The tests may run as root.
    refused(443, "port 443: a port below 1024 needs rights.*sysctl")
