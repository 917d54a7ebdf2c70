"""Who a client is behind a proxy, and where the site is."""

import contextlib
from urllib.parse import quote

import pytest
from websockets.exceptions import InvalidStatus

from spider_race.net.addresses import Addresses
from spider_race.settings import Settings
from tests.ops.support import peer_at
from tests.support.peer import lobby, race


@pytest.mark.parametrize(
    ("forwarded", "client"),
    [
        ("198.51.100.4:51234", "198.51.100.4"),
        ("192.0.2.9, 198.51.100.4:80, 10.0.0.2:443", "198.51.100.4"),
        ("[2001:db8::1]:443", "2001:db8::/64"),
        ("[2001:db8::1]", "2001:db8::/64"),
        ("2001:db8::1:443", "2001:db8::/64"),
        ("2001:db8:0:0:1:2:3:4:51234", "2001:db8::/64"),
        ("[::ffff:198.51.100.4]:51234", "198.51.100.4"),
        ("::ffff:198.51.100.4:80", "198.51.100.4"),
        ("198.51.100.4, unknown", "10.0.0.1"),
    ],
)
def test_a_gateway_may_give_the_clients_port_too(forwarded, client):
    addresses = Addresses(Settings(trusted_proxies="10.0.0.0/8"), 8080)
    assert addresses.client("10.0.0.1", [forwarded]) == client
    assert addresses.client("203.0.113.1", [forwarded]) == "203.0.113.1"


@pytest.mark.parametrize("given", ["/på tid", "/p%C3%A5%20tid"])
async def test_a_sub_path_may_have_any_letters_and_be_given_with_or_without_escapes(serve, given):
    server, path = await serve(public_url=f"https://example.org{given}"), "/p%C3%A5%20tid"
    assert (await server.get(f"{path}/api/site")).json()["invite_base"] == f"https://example.org{path}/"
    assert f'<base href="{path}/"' in (await server.get(path)).text
    assert (await server.get(f"{path}/static/main.js")).status_code == 200
    async with contextlib.AsyncExitStack() as stack:
        await race(*[await peer_at(stack, server.url + spelt, "Ada") for spelt in (path, path.lower(), "")])


async def test_a_refused_origin_is_told_what_to_set_and_so_is_the_log_once(server, caplog):
    origin = "http://127.0.0.1:8443"  # as behind a proxy that sends another Host
    for _ in range(2):
        with pytest.raises(InvalidStatus, match="403") as refused:
            await server.connect(origin=origin)
    asked = await server.get("/api/site", params={"origin": origin})
    assert (asked.status_code, asked.content) == (403, refused.value.response.body)
    (logged,) = [
        record.getMessage()
        for record in caplog.records
        if record.levelname == "WARNING" and "Host" in record.getMessage()
    ]
    assert asked.json() == {"code": "bad_origin", "message": logged}
    assert all(
        part in logged for part in (origin, f"Host 127.0.0.1:{server.port}", "--public-url", "--allowed-origins")
    )
    assert (await server.get("/api/site", params={"origin": server.url})).status_code == 200


@pytest.mark.parametrize("tail", [".", "),", "!?", "”.", "»", "…", ">", "/."])
async def test_a_link_or_a_code_may_end_a_sentence(serve, tail):
    server = await serve(public_url="https://example.org/spider")
    ada, bo = await server.client(), await server.client("Bo")
    code, escaped = await lobby(ada, seats=2), quote(tail)
    for path in (
        "/spider",
        "/spider/daily",
        "/learn",
        f"/r/{code}",
        f"/api/rooms/{code}",
        f"/api/players/{ada.player}",
    ):
        assert (await server.get(path + escaped)).status_code == 200, path
    assert (await bo.ask("join", code=f"({code}{tail.lstrip('/')}"))["code"] == code


def test_by_default_only_a_proxy_on_this_machine_is_believed():
    addresses = Addresses(Settings(), 8080)
    for peer, believed in (("127.0.0.1", True), ("::1", True), ("::ffff:127.0.0.1", True), ("192.168.1.5", False)):
        assert addresses.client(peer, ["192.0.2.7"]) == ("192.0.2.7" if believed else peer)
        assert addresses.forwarded_scheme(peer, "HTTPS, http") == ("https" if believed else None)
