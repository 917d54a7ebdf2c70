"""deploy/nginx.conf in a real nginx, with only its names, ports and paths filled in."""

import contextlib
import ssl
import sys
from urllib.parse import quote

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.client.bots import program, read_until
from tests.ops.stack import DEPLOY
from tests.ops.support import certificate, peer_at, tool
from tests.support.layouts import EASY_LINE
from tests.support.peer import race
from tests.support.server import free_port

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a second loopback address.")

_TEMPORARY = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))


@contextlib.asynccontextmanager
async def nginx(home, port, server, path=""):
    """Yields a TLS context that trusts it."""
    chain, key, _ = certificate(home)
    recipe = (DEPLOY / "nginx.conf").read_text()
    for written, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8080": f"127.0.0.1:{server.port}",
        "/etc/letsencrypt/live/race.example.org/fullchain.pem": chain,
        "/etc/letsencrypt/live/race.example.org/privkey.pem": key,
        "location /": f"location {path}/",
    }.items():
        assert written in recipe
        recipe = recipe.replace(written, str(ours))
    (home / "logs").mkdir()
    main = "daemon off; user root; pid nginx.pid; error_log stderr notice; events {}"
    (home / "nginx.conf").write_text(f"{main} http {{ access_log off; {_TEMPORARY}\n{recipe} }}", "utf-8")
    async with program(tool("nginx"), "-p", home, "-c", "nginx.conf", "-e", "stderr") as process:
        await read_until(process, "start worker process")
        yield ssl.create_default_context(cafile=chain)


@pytest.mark.parametrize("path", ["", "/spill/på-tid"])
async def test_a_race_goes_through_it_with_large_cookies_and_a_client_cannot_choose_its_address(serve, tmp_path, path):
    port, cookie = free_port(), {"cookie": "other=" + "x" * 20000}
    origin = f"https://127.0.0.1:{port}"
    url = origin + quote(path)
    # With no --public-url, the Origin is let in only if the port is still in Host.
    server = await serve(public_url=path and origin + path, connections_per_address=1)
    async with nginx(tmp_path, port, server, path) as trust, contextlib.AsyncExitStack() as stack:
        ada = await peer_at(stack, url, "Ada", ssl=trust, origin=origin, additional_headers=cookie)
        code = await race(ada)
        await ada.play(*EASY_LINE)
        await ada.expect("room", phase="finished")
        async with httpx.AsyncClient(verify=trust, trust_env=False, timeout=30, headers=cookie) as http:
            assert (await http.get(f"{url}/api/rooms/{code}")).json()["ended"] == "done"
            assert (await http.get(f"{url}/metrics")).status_code == 404
            link = await http.post(f"{url}/api/me/link", headers={"authorization": f"Bearer {ada.token}"})
            assert link.json()["url"].startswith(f"{url}/")
            assert f'<base href="{quote(path)}/"' in (await http.get(f"{url}/r/{code}")).text

        # 127.0.0.1 is the trusted proxy, so this client comes from another loopback address.
        elsewhere = {"ssl": trust, "local_addr": ("127.0.0.2", 0)}
        await peer_at(stack, url, "Bo", **elsewhere)
        with pytest.raises(InvalidStatus, match="429"):
            await peer_at(stack, url, "Cy", additional_headers={"x-forwarded-for": "192.0.2.7"}, **elsewhere)
